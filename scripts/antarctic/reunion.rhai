// What the screen after a win says. None of it changes the game.

private fn turns_taken(game) {
    if game.tick == 1 { "1 turn" } else { "{tick} turns" }
}

// Nobody knows the shortest win of a random sea, so its par is for meeting the chick head on in an empty sea.
private fn par_text(game) {
    let player = find_player(game);
    let chick = find_chick(game);
    let wraps = game.board.top_left.offset(-1, -1).on_board;
    if game.has_map || !wraps || player == () || chick == () {
        return;
    }
    let par = turns_in_open_water(player.home, chick.home, game.board);
    if par != () { `Par ${par} in open water` }
}
