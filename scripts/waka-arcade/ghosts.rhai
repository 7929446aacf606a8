// How the roaming ghosts hunt.

const AMBUSH_STEPS = 4;

// A roaming ghost keeps out of the house, and turns back only at a dead end.
fn ghost_ways(me) {
    let ways = super::ghost_ways(me).filter(|way| !me.cell.next(way).has(["door", "house"]));
    if ways.is_empty && me.can_step(me.heading?.opposite) { [me.heading.opposite] } else { ways }
}

// In the early rounds a ghost now and then takes a wrong turn.
fn choose_way(me, ways, game) {
    if me.is_fleeing || game.random(100) < for_this_round(game, "wrong_turns") {
        return game.pick(ways);
    }
    let goal = target(me, game);
    ways.min_by(|way| me.cell.next(way).distance(goal))
}

fn turn_ghosts_around(game) {
    for ghost in game.all("ghost") {
        if ghost.errand == "roaming" {
            ghost.heading = ghost.heading?.opposite;
        }
    }
}

// The chaser gets angry when little fruit is left, and furious at half of that. It keeps calm while a ghost
// waits in the house, which gives Waka a breather at the start of each life.
private fn anger_chaser(game) {
    let percent_left = 100.0 * game.fruit / game.fruit_at_start;
    let limit = for_this_round(game, "anger");
    let stage = if percent_left <= limit / 2.0 { 2 } else if percent_left <= limit { 1 } else { 0 };
    if stage > game.anger_stage && game.count("chaser") > 0 && !is_anyone_waiting(game) {
        game.anger_stage = stage;
        game.emit("chaser_angry");
    }
}

private fn is_anyone_waiting(game) {
    game.all("ghost").some(|ghost| ghost.errand == "waiting")
}

// An angry chaser no longer scatters.
fn scatter_target(me, game) {
    if me.is_a("chaser") && game.anger_stage > 0 { chase_target(me, game) } else { super::scatter_target(me, game) }
}

// The ambusher looks along Waka's corridor, so its target crosses the edge of the board only through a tunnel.
fn ambusher_target(me, game) {
    let waka = game.first("waka");
    let corridor = waka.cell.ray(waka.heading, "wall");
    corridor.truncate(AMBUSH_STEPS);
    corridor.get(-1) ?? waka.cell
}

// The whim aims as far beyond Waka as the chaser is short of him, but stops at the edge, where `offset` would wrap.
fn whim_target(me, game) {
    let waka = game.first("waka").cell;
    let chaser = game.first("chaser")?.cell ?? waka;
    let column = 2 * waka.x - chaser.x;
    game.cell(column.max(0).min(game.board.width - 1), 2 * waka.y - chaser.y)
}

// Only the ghosts that hunt have a target.
fn overlay(game) {
    for ghost in game.all("ghost").filter(|ghost| ghost.errand == "roaming" && !ghost.is_fleeing) {
        mark_line(ghost, target(ghost, game), "white");
    }
}
