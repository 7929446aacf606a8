// Takes only ways on which it can outrun the ghosts, and among those the shortest to a fleeing ghost, a bonus or fruit.

// How many steps ahead it races the ghosts.
const RACE_STEPS = 12;
// It gives the ghosts this much of a start, since they may be between two cells.
const SAFETY_STEPS = 0.3;
// Ghosts seldom turn back, so the cell behind one is safe for about this many steps.
const STEPS_TO_COME_BACK = 10;
// On the way to a goal, it goes round the cells that a ghost could reach during this many steps.
const DETOUR_STEPS = 3;
// It goes this many steps out of its way for a fleeing ghost or a bonus.
const HUNTING_RANGE = 14;
const BONUS_RANGE = 30;
// It leaves a superfruit for later unless a ghost is this near.
const AMBUSH_RANGE = 8;
// It keeps away from fleeing ghosts in the last ticks of a fright.
const FRIGHT_MARGIN = 45;

fn choose_action(me, game) {
    let hunters = game.all("ghost").filter(|ghost| is_threat(ghost, game));
    let corridors = me.reach;
    let danger = danger_by_step(me, hunters, corridors, game);
    // The ways are shuffled, so that ties go differently in each game.
    let races = game.shuffle(me.open_ways).map(|way| #{ way: way, lead: race(me, way, corridors, danger, game) });
    let best_lead = races.max_by(|race| race.lead)?.lead;
    let ways = races.filter(|race| race.lead == best_lead).map(|race| race.way);
    let wanted = if best_lead == RACE_STEPS { goals(me, hunters, game) } else { game.area("superfruit") };
    let clear_corridors = corridors - danger[DETOUR_STEPS];
    way_towards(me, ways, wanted, clear_corridors) ?? ways.find(|way| way != me.heading.opposite) ?? ways.get(0)
}

// Eyes and waiting ghosts are no threat.
fn is_threat(ghost, game) {
    if ghost.is_fleeing { game.time_left("end_fright") < FRIGHT_MARGIN } else { is_dangerous(ghost) }
}

fn goals(me, hunters, game) {
    let prey = game.all("ghost").filter(|ghost| ghost.is_fleeing && ghost.errand == "roaming" && ghost !in hunters);
    if is_within(me, prey, HUNTING_RANGE) {
        return game.area(prey);
    }
    if is_within(me, game.all("bonus_fruit"), BONUS_RANGE) {
        return game.area("bonus_fruit");
    }
    let plain_fruit = game.area("fruit") - "superfruit";
    if plain_fruit.is_empty || is_within(me, hunters, AMBUSH_RANGE) { game.area("fruit") } else { plain_fruit }
}

fn is_within(me, entities, steps) {
    (me.walk_length(entities) ?? steps + 1) <= steps
}

// For each of Waka's next steps, the cells where a ghost could be by then.
fn danger_by_step(me, hunters, corridors, game) {
    let pace = 1.0 * (hunters.max_by(|ghost| ghost.speed)?.speed ?? 0) / me.speed;
    let backs = game.area(hunters.map(|ghost| ghost.cell.ahead(ghost.heading, -1)));
    let floor = corridors | "door" | "house";
    let danger = game.area(hunters);
    let ghost_steps = 0;
    let by_step = [];
    for step in 1..=RACE_STEPS {
        while ghost_steps < step * pace + SAFETY_STEPS {
            let open = if ghost_steps < STEPS_TO_COME_BACK { floor - backs } else { floor };
            // A ghost in a tunnel misses every other step.
            danger |= danger.grown & if ghost_steps % 2 == 0 { open } else { open - "tunnel" };
            ghost_steps += 1;
        }
        by_step.push(danger);
    }
    by_step
}

// For how many steps Waka stays out of danger after setting off this way. Reaching a superfruit wins the race.
fn race(me, way, corridors, danger, game) {
    let visited = game.area(me);
    let front = game.area(me.cell.next(way));
    for step in 0..RACE_STEPS {
        front -= danger[step];
        if front.is_empty {
            return step;
        }
        if !(front & "superfruit").is_empty {
            break;
        }
        visited |= front;
        front = (front.grown & corridors) - visited;
    }
    RACE_STEPS
}

// Floods the maze from the goals, and returns the first of `ways` that the flood reaches, if any.
fn way_towards(me, ways, goals, corridors) {
    let open = corridors - me.cell;
    let front = goals & open;
    while !front.is_empty {
        let way = ways.find(|way| me.cell.next(way) in front);
        if way != () {
            return way;
        }
        open -= front;
        front = front.grown & open;
    }
}
