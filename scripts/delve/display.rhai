// The log, the marks of blows and the HUD.

const MOST_MESSAGES = 100;

fn say(message, game) {
    game.messages.push(message);
    game.messages.chop(MOST_MESSAGES);
}

// A monster that moves away leaves no mark on the bare floor.
fn end_tick(game) {
    (game.area("hit") - "monster").clear("hit");
    fill_health_bar(game);
}

// For the bar of `canvas_hud`. It is rounded up, so that the bar is empty only at death.
private fn fill_health_bar(game) {
    let hero = game.first("hero");
    game.bar_filled = (game.bar_length * hero.health + hero.max_health - 1) / hero.max_health;
}

private fn clear_marks(game) {
    game.area("mark").clear("mark");
}

private fn sleeper_look(me, game) {
    if me.state == "asleep" { "asleep" }
}

private fn pack_text(game) {
    let hero = game.first("hero");
    supplies(hero, game).reduce(|text, kind| text + "{icon:" + kind.name + "}" + count_carried(hero, kind) + " ", "")
}

private fn floor_text(game) {
    `${game.depth}/${FLOORS.len}`
}

// For `canvas_hud`.
private fn veering_text(game) {
    if game.first("hero").veering { "VEERING" }
}
