// The blinker walks like any ghost, and now and then jumps to somewhere near Waka.

fn start(game) {
    super::start(game);
    game.start_timer("blink", seconds(game.settings.blinkLength));
}

fn blink(game) {
    if game.mode == "chase" {
        for blinker in game.all("blinker") {
            jump(blinker, game);
        }
    }
    game.start_timer("blink", seconds(game.settings.blinkLength));
}

fn jump(blinker, game) {
    let landing = game.pick(landings(game.first("waka")));
    if landing != () {
        blinker.place(landing);
        set_ghost_speed(blinker, game);
    }
}

// Six cells from Waka as the crow flies: near enough to alarm him, and far enough to run from.
fn landings(waka) {
    waka.reach.cells.filter(|cell| cell.distance(waka).round() == 6)
}
