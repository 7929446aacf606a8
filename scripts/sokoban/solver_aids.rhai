// What helps the solver and the hints. None of it changes the game.

// For each number of pushes, the cells from which a lone box needs so many to reach a goal. From a `dead` one it never can.
private fn survey_level(game) {
    if game.board.area.len > 10000 {
        return;
    }
    let floor = game.board.area - "wall";
    let dead = floor - "goal";
    let rings = [];
    let ring = game.area("goal");
    while !ring.is_empty {
        rings.push(ring);
        ring = one_push_from(ring, floor, game) & dead;
        dead -= ring;
    }
    #{
        rings: rings,
        dead: dead,
        on_the_way: floor - dead - "goal",
        no_sideways_push: unpushable(LEFT, dead, game),
        no_upright_push: unpushable(UP, dead, game),
    }
}

// The keeper needs a cell to stand on behind the box.
private fn one_push_from(cells, floor, game) {
    WAYS.reduce(|found, way| found | (cells.shifted(way) & floor.shifted(way.opposite)), game.area(()))
}

// Where a box has a wall on one of two opposite sides, or a dead cell on both.
private fn unpushable(way, dead, game) {
    let walls = game.area("wall");
    walls.shifted(way) | walls.shifted(way.opposite) | (dead.shifted(way) & dead.shifted(way.opposite))
}

fn aid_pushes_to_go(game, survey) {
    let astray = game.area("box");
    let pushes = 0;
    for ring in survey.rings {
        astray -= ring;
        if astray.is_empty {
            break;
        }
        pushes += astray.len;
    }
    pushes
}

// The boxes that can never reach a goal. One is enough to make the level hopeless, and the window marks them all.
fn stuck_boxes(game, survey) {
    let boxes = game.area("box");
    (boxes & survey.dead) | frozen_boxes(boxes, survey)
}

fn aid_has_stuck_box(game, survey) {
    !stuck_boxes(game, survey).is_empty
}

// The boxes that are still on their way to a goal, but that other boxes keep from ever moving.
private fn frozen_boxes(boxes, survey) {
    let held_sideways = survey.no_sideways_push | boxes.shifted(LEFT) | boxes.shifted(RIGHT);
    let held_upright = survey.no_upright_push | boxes.shifted(UP) | boxes.shifted(DOWN);
    let held = boxes & held_sideways & held_upright;
    let frozen = held & survey.on_the_way;
    if frozen.is_empty || held == boxes { frozen } else { frozen_boxes(held, survey) }
}
