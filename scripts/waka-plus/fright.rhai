// Superfruit and soda, and the frightened ghosts.

const GHOST_POINTS = 200;

fn collect_fruit(me, game) {
    if me.cell.has("superfruit") {
        frighten(game, "superfruit", game.settings.frightenedLength);
    }
    super::collect_fruit(me, game);
}

fn drink_soda(me, game) {
    me.cell.clear("soda");
    frighten(game, "soda", game.settings.sodaLength);
}

// The ghosts are frightened at once, but `mode` changes with the next tick. A second pick-up replaces the timer.
fn frighten(game, pick_up, length) {
    game.fright = pick_up;
    game.emit(pick_up);
    game.pause_timer("next_phase");
    game.start_timer("begin_fright", 0);
    game.start_timer("end_fright", seconds(length));
}

private fn begin_fright(game) {
    game.mode = "frightened";
}

fn end_fright(game) {
    game.fright = ();
    game.mode = scheduled_mode(game);
    game.resume_timer("next_phase");
}

fn is_frightened(game) {
    game.fright != ()
}

fn choose_way(me, ways, game) {
    if is_frightened(game) { game.pick(ways) } else { super::choose_way(me, ways, game) }
}

fn meet_ghost(me, ghost, game) {
    if is_frightened(game) { eat_ghost(ghost, game) } else { super::meet_ghost(me, ghost, game) }
}

// A benched ghost keeps its place in the order of moves for when it returns.
fn eat_ghost(ghost, game) {
    ghost.bench();
    game.score += GHOST_POINTS;
    game.emit_at("gulp", ghost, GHOST_POINTS);
}

fn send_everyone_home(game) {
    super::send_everyone_home(game);
    for ghost in game.benched("ghost") {
        ghost.reset();
    }
}

fn ghost_look(me, game) {
    if !is_frightened(game) {
        return;
    }
    let is_ending = game.time_left("end_fright") < seconds(2);
    if game.fright == "soda" {
        if is_ending { "faint_flashing" } else { "faint" }
    } else {
        if is_ending { "flashing" } else { "frightened" }
    }
}

// Frightened ghosts have no target.
fn overlay(game) {
    if !is_frightened(game) {
        super::overlay(game);
    }
}
