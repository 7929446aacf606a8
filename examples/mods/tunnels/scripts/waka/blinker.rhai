// The blinker walks like any ghost, and now and then jumps to somewhere near Waka.

// Near enough to alarm him, and far enough to run from.
const LANDING_DISTANCE = 6;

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

// One that is already close has no need to.
fn jump(blinker, game) {
    let waka = game.first("waka");
    let landings = waka.reach.cells.filter(|cell| cell.distance(waka).round() == LANDING_DISTANCE);
    if blinker.cell.distance(waka) > LANDING_DISTANCE && !landings.is_empty {
        blinker.place(game.pick(landings));
        set_ghost_speed(blinker, game);
    }
}
