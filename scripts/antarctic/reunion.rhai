// What the screen after a win says. None of it changes the game.

// The turns that it takes to meet the chick head on if nothing is in the way, or () for a map, which has no par.
fn par_turns(game) {
    let player = find_player(game);
    let chick = find_chick(game);
    if !game.has_map && player != () && chick != () { turns_in_open_water(player.home, chick.home, game.board) }
}

private fn turns_and_par(game) {
    let turns = if game.tick == 1 { "1 turn" } else { `${game.tick} turns` };
    let par = par_turns(game);
    if par == () { turns } else { `${turns}   ·   par ${par}` }
}
