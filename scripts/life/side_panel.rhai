// What only the panel of `hud` shows. It has a file of its own, so that a mod's copy of another script cannot lack it.

// It names the mode, which is still true while the game is paused or waits to start.
private fn run_mode_text(game) {
    if game.running { "AUTO" } else { "MANUAL" }
}
