// Heads for the nearest fruit while it has a way out that no ghost can cut, and runs when it has not.
// It also plays `waka-plus`.

// Ghosts more steps away than this are ignored.
const SIGHT = 22;
// How many steps ahead it races the ghosts.
const RACE_STEPS = 18;
// It makes do with a step less each time its patience runs out, down to the fewest.
const FEWEST_STEPS = 4;
const SECONDS_OF_PATIENCE = 40;
// A ghost cannot turn back, so the cell behind it is safe for about this many steps.
const STEPS_TO_COME_BACK = 4;
// A fright with fewer ticks left than this is treated as over.
const FRIGHT_MARGIN = 90;
// Only `waka-plus` has this timer.
const FRIGHT_TIMER = "end_fright";

fn choose_action(me, game) {
    let fruit = game.area("fruit");
    let ghosts = game.all("ghost").filter(|ghost| me.cell.steps_to(ghost) <= SIGHT);
    if ghosts.is_empty || ghosts_are_harmless(game) {
        return way_to_fruit(me, fruit, game);
    }
    let floor = game.board.area - "wall";
    let threats = spread_of(ghosts, floor, game);
    let wanted = me.way_to(fruit, threats[1]) ?? me.way_to(fruit);
    if wanted != () && steps_survived(me, wanted, floor, threats, game) >= steps_demanded(game) {
        return wanted;
    }
    me.open_ways.max_by(|way| {
        let steps = steps_survived(me, way, floor, threats, game);
        let tie_break = if steps == RACE_STEPS { game.random(100) } else { room_at(me.cell.next(way), ghosts) };
        100 * steps + tie_break
    })
}

fn room_at(cell, ghosts) {
    cell.steps_to(cell.nearest(ghosts))
}

// Some corners are never quite safe with a pack on his heels, so the longer the game lasts, the less he demands.
fn steps_demanded(game) {
    max(FEWEST_STEPS, RACE_STEPS - game.tick / seconds(SECONDS_OF_PATIENCE))
}

// Fruit right beside him is picked by chance, so that each seed gives another game.
fn way_to_fruit(me, fruit, game) {
    game.pick(WAYS.filter(|way| fruit.contains(me.cell.next(way)))) ?? me.way_to(fruit)
}

fn ghosts_are_harmless(game) {
    game.mode == "frightened" && game.time_left(FRIGHT_TIMER) > FRIGHT_MARGIN
}

// Entry n holds the cells that a ghost could have reached before Waka leaves the cell of his step n + 1.
fn spread_of(ghosts, floor, game) {
    let reached = floor - floor;
    let ahead = floor;
    for ghost in ghosts {
        let here = game.area(ghost.cell);
        let behind = ghost.cell.ahead(ghost.heading, -1);
        let onward = (here.grown & floor) - here - behind;
        reached = reached | here | onward;
        if !onward.is_empty {
            ahead = ahead - behind;
        }
    }
    let spread = [];
    for step in 0..RACE_STEPS {
        reached = reached | (reached.grown & if step < STEPS_TO_COME_BACK { ahead } else { floor });
        spread.push(reached);
    }
    spread
}

// For how many steps Waka can keep ahead of the ghosts after setting off this way.
fn steps_survived(me, way, floor, threats, game) {
    let unvisited = floor - me.cell;
    let front = game.area(me.cell.next(way));
    for (threat, step) in threats {
        front = front - threat;
        if front.is_empty {
            return step;
        }
        unvisited = unvisited - front;
        front = front.grown & unvisited;
    }
    RACE_STEPS
}
