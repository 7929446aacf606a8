// What the player can do.

fn obey(game) {
    if game.pressed("draw") {
        game.fill("live", game.stroke);
        game.emit("draw");
    } else if game.pressed("erase") {
        game.stroke.clear("live");
        game.emit("erase");
    } else if game.pressed("run") {
        game.running = !game.running;
        game.emit(if game.running { "run" } else { "stop" });
    } else if game.pressed("step") {
        game.running = false;
        breed(game);
    } else if game.pressed("sow") {
        sow(game);
        game.emit("sow");
    } else if game.pressed("wipe") {
        wipe(game);
        game.running = false;
        game.emit("wipe");
    }
}

fn sow(game) {
    wipe(game);
    game.scatter("live", (game.settings.density * game.board.area.len).round());
}

fn wipe(game) {
    game.board.area.clear("live");
    game.generation = 0;
}

private fn state_text(game) {
    if game.running { "AUTO" } else { "MANUAL" }
}
