// How fast everyone moves, in pixels a tick.

const PACING_SPEED = 0.5;
const EYES_SPEED = 4;
// These multiply the round's speed for ghosts.
const IN_DOORWAY = 0.6;
const IN_TUNNEL = 0.5;
const WHILE_FLEEING = 0.6;
const BY_ANGER_STAGE = [1, 1.08, 1.16];

private fn set_speeds(game) {
    let waka = game.first("waka");
    waka.speed = for_this_round(game, "waka_speed") * game.settings.speed;
    let usual = for_this_round(game, "ghost_speed");
    for ghost in game.all("ghost") {
        ghost.speed = ghost_speed(ghost, usual, game) * game.settings.speed;
    }
}

fn ghost_speed(me, usual, game) {
    if me.errand == "waiting" { PACING_SPEED }
    else if me.errand == "returning" { EYES_SPEED }
    else if me.errand == "leaving" { usual * IN_DOORWAY }
    else if me.cell.has("tunnel") { usual * IN_TUNNEL }
    else if me.is_fleeing { usual * WHILE_FLEEING }
    else if me.is_a("chaser") { usual * BY_ANGER_STAGE[game.anger_stage] }
    else { usual }
}
