// What helps the solver and the hints.

private fn points_to_go(game) {
    game.settings.goal - game.score
}
