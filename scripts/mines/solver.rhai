// What helps the solver. It has no need of flags.

private fn covers_and_flags(game) {
    game.count(["cover", "flag"])
}
