// What the HUD and the screens say about the sea. None of it changes the game.

// A phone may show only a part of a sea that has more cells than this along a side.
const LARGE_SEA_CELLS = 19;

// A player's own map may be a single sea, with no title.
private fn has_many_seas(game) {
    game.levels > 1
}

private fn sea_number(game) {
    if has_many_seas(game) { "SEA {level} OF {levels}" }
}

private fn sea_title(game) {
    if has_many_seas(game) { "{level_title}" } else { "Save the chick" }
}

private fn is_large_sea(game) {
    max(game.board.width, game.board.height) > LARGE_SEA_CELLS
}

private fn has_met_par(game) {
    game.tick <= game.level_data.par
}
