// The HUD's line for a game that goes from maze to maze, as on the map `tour`.

private fn tour_progress(game) {
    if game.levels > 1 { "MAZE {level} OF {levels}" }
}
