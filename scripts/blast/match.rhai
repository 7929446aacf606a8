// The start and the end of a match.

fn validate(game) {
    check_one(game, "fox", "1");
    check_one(game, "robot", "2");
}

private fn check_one(game, kind, character) {
    if game.count(kind) != 1 {
        refuse(`this map needs exactly one '${character}', where the ${kind} starts`);
    }
}

fn start(game) {
    game.start_timer("time_up", seconds(game.settings.time));
}

// The verdict waits for the flames to die, since they may yet catch the other one.
fn knock_out(me, flame, game) {
    me.remove();
    game.start_timer("judge", FLAME_TICKS);
}

private fn time_up(game) {
    judge(game);
}

fn judge(game) {
    switch [game.count("fox"), game.count("robot")] {
        [1, 0] => game.win("The fox is the last one standing"),
        [0, 1] => game.lose("The robot is the last one standing"),
        [0, 0] => game.draw("The flames caught them both"),
        _ => game.draw("Time ran out"),
    }
}

private fn clock_text(game) {
    let left = ((game.time_left("time_up") ?? 0) + 59) / 60;
    `${left / 60}:${left % 60 / 10}${left % 10}`
}
