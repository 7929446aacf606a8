// Takes only ways on which it can outrun the ghosts, and among those the shortest to a fleeing ghost, a bonus or fruit.

// How many steps ahead it races the ghosts.
const RACE_STEPS = 14;
// Ghosts seldom turn back, so the cell behind one is safe for about this many steps.
const STEPS_TO_COME_BACK = 5;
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
    let danger = danger_by_step(hunters, corridors, game);
    // The ways are shuffled, so that ties go differently in each game.
    let races = game.shuffle(me.open_ways).map(|way| #{ way: way, lead: race(me, way, corridors, danger, game) });
    let best_lead = races.max_by(|race| race.lead)?.lead;
    let ways = races.filter(|race| race.lead == best_lead).map(|race| race.way);
    if best_lead == RACE_STEPS {
        way_towards(me, ways, goals(me, hunters, game), corridors)
    } else {
        way_towards(me, ways, game.area("superfruit"), corridors)
    }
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

// For each of Waka's next steps, the cells where a ghost could be by then. Ghosts cross tunnels at half speed.
fn danger_by_step(hunters, corridors, game) {
    let backs = game.area(hunters.map(|ghost| ghost.cell.ahead(ghost.heading, -1)));
    let floor = corridors | "door" | "house";
    let danger = game.area(hunters);
    danger |= danger.grown & (floor - backs);
    let by_step = [];
    for step in 0..RACE_STEPS {
        let open = if step < STEPS_TO_COME_BACK { floor - backs } else { floor };
        danger |= danger.grown & if step % 2 == 0 { open } else { open - "tunnel" };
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

// Floods the maze from the goals, and returns the first of `ways` that the flood reaches.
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
    ways.get(0)
}
