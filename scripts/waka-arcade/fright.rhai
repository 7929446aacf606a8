// Frights, and eating ghosts. Each ghost has its own `is_fleeing`, because a revived ghost is brave again.

const CHAIN_POINTS = [200, 400, 800, 1600];

// Each round allows a share of the pick-up's full length.
fn frighten(game, pick_up, length) {
    super::frighten(game, pick_up, length * for_this_round(game, "fright") / 100.0);
    game.gulp_chain = 0;
    turn_ghosts_around(game);
    for ghost in game.all("ghost") {
        ghost.is_fleeing = ghost.errand != "returning";
    }
}

fn end_fright(game) {
    super::end_fright(game);
    for ghost in game.all("ghost") {
        ghost.is_fleeing = false;
    }
}

fn meet_ghost(me, ghost, game) {
    if ghost.is_fleeing {
        eat_ghost(ghost, game);
    } else if is_dangerous(ghost) {
        catch_waka(game);
    }
}

// Eyes are harmless, and so is a ghost that is still recovering in a maze with no house.
fn is_dangerous(ghost) {
    !ghost.is_fleeing && ghost.errand in ["leaving", "roaming"]
}

fn eat_ghost(ghost, game) {
    let points = CHAIN_POINTS.get(game.gulp_chain) ?? CHAIN_POINTS[-1];
    game.gulp_chain += 1;
    game.score += points;
    game.emit_at("gulp", ghost.cell, points);
    ghost.is_fleeing = false;
    ghost.errand = "returning";
    ghost.stop_timer("release_ghost");
}

fn ghost_look(me, game) {
    if me.errand == "returning" { "eyes" } else if me.is_fleeing { super::ghost_look(me, game) }
}
