// The start of each maze, and the schedule of scatter and chase.

fn start(game) {
    if game.board.number == 1 {
        game.lives = game.settings.lives;
    }
    game.fruit = game.count("fruit");
    begin_phase(game, 0);
}

// `phase` is a place in `modeLengths`. Entries of no length are skipped, and after the last comes the first.
fn begin_phase(game, phase) {
    let lengths = game.settings.modeLengths;
    while lengths[phase % lengths.len] == 0 {
        phase += 1;
    }
    game.phase = phase % lengths.len;
    game.mode = scheduled_mode(game);
    game.start_timer("next_phase", seconds(lengths[game.phase]));
}

fn next_phase(game) {
    begin_phase(game, game.phase + 1);
}

fn scheduled_mode(game) {
    if game.phase % 2 == 0 { "scatter" } else { "chase" }
}
