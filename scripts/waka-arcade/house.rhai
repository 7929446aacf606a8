// The ghost house. A ghost's `errand` goes from "waiting" to "leaving" to "roaming", and is "returning" once eaten.

const SECONDS_TO_REVIVE = 2;

// The ghosts that start in the house leave it one after another.
fn line_up_ghosts(game) {
    let waiting = game.all("ghost").filter(|ghost| ghost.cell.has("house"));
    for (ghost, ghosts_before) in waiting {
        wait_in_house(ghost, for_this_round(game, "release") * (ghosts_before + 1));
    }
}

private fn wait_in_house(ghost, length) {
    ghost.errand = "waiting";
    ghost.start_timer("release_ghost", seconds(length));
}

fn release_ghost(me, game) {
    me.errand = "leaving";
}

// `way_to` gives () at the end of a walk, and also if there is no way, so no errand can go on for ever.
fn steer_ghost(me, game) {
    switch me.errand {
        "waiting" => pacing_way(me),
        "leaving" => me.way_to(game.first("waka").reach) ?? act("start_roaming"),
        "returning" => me.way_to(resting_place(me, game)) ?? act("revive_ghost"),
        _ => super::steer_ghost(me, game),
    }
}

// A waiting ghost bobs up and down, or paces from side to side in a house that is only one cell high.
private fn pacing_way(me) {
    let ways = if me.heading == DOWN { [DOWN, UP] } else { [UP, DOWN] };
    ways += if me.heading == RIGHT { [RIGHT, LEFT] } else { [LEFT, RIGHT] };
    ways.find(|way| me.cell.next(way).has("house"))
}

// A ghost sets off from the door to either side, so that no two games are alike.
private fn start_roaming(me, game) {
    me.errand = "roaming";
    let way = game.pick(ghost_ways(me));
    if way != () {
        me.step(way);
    }
}

// A ghost that started outside rests anywhere in the house, or at its start if the maze has no house.
private fn resting_place(me, game) {
    if me.home.has("house") || game.count("house") == 0 { game.area(me.home) } else { game.area("house") }
}

fn revive_ghost(me, game) {
    wait_in_house(me, SECONDS_TO_REVIVE);
    game.emit_at("ghost_revived", me);
}
