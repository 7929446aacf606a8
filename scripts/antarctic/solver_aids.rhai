// What helps the solver and the hints. None of it changes the game.

fn aid_turns_to_go(game) {
    let turns = turns_in_open_water(game.first("player").cell, game.first("penguin").cell, game.board);
    turns ?? 3 * (game.board.width + game.board.height)
}

// The player must step, and every step would be its last.
fn aid_is_hemmed_in(game) {
    game.first("player").cell.neighbours.all(|cell| cell.has(["whale", "seal"]))
}
