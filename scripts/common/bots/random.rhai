// Presses any of the game's keys, so it can play every ruleset.
fn choose_action(me, game) {
    if game.has_pointer {
        let action = game.pick(game.actions);
        let cell = game.pick(game.board.area);
        switch game.gesture_of(action) {
            "drag" => press_at(action, cell, game.pick(game.area(cell).grown - cell)),
            "click" | "paint" => press_at(action, cell),
            _ => action,
        }
    } else {
        game.pick(game.actions)
    }
}
