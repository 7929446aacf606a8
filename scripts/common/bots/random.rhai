// Presses any of the game's keys, so it can play every ruleset.
fn choose_action(me, game) {
    let action = game.pick(game.actions);
    let gesture = if action != () { game.gesture_of(action) };
    if gesture == () {
        return action;
    }
    let cell = game.pick(game.board.area);
    if gesture == "drag" {
        press_at(action, cell, game.pick(game.area(cell).grown - cell))
    } else {
        press_at(action, cell)
    }
}
