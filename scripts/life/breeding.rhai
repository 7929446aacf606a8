// One generation after another, by the rule in the settings.

fn breed(game) {
    let live = game.area("live");
    let empty = game.board.area - live;
    let next = live.with_around(live, game.survives) | empty.with_around(live, game.born);
    (live - next).clear("live");
    game.fill("live", next - live);
    game.generation += 1;
}

fn end_tick(game) {
    let is_drawing = game.holds("draw") || game.holds("erase");
    if game.running && !is_drawing && game.tick % game.settings.ticks_each == 0 {
        breed(game);
    }
}

fn start(game) {
    let halves = halves_of_rule(game);
    game.born = counts_in(halves[0]);
    game.survives = counts_in(halves[1]);
    if !game.has_map {
        sow(game);
        game.running = game.count("live") > 0;
    }
}

private fn halves_of_rule(game) {
    game.settings.rule.to_upper().split("/")
}

// "S23" gives [2, 3].
private fn counts_in(half) {
    [0, 1, 2, 3, 4, 5, 6, 7, 8].filter(|count| `${count}` in half)
}

private fn is_half_of_a_rule(half, letter) {
    half.starts_with(letter) && half.len == 1 + counts_in(half).len
}

fn validate(game) {
    let halves = halves_of_rule(game);
    if halves.len != 2 || !is_half_of_a_rule(halves[0], "B") || !is_half_of_a_rule(halves[1], "S") {
        refuse_setting("rule", "write it like B3/S23: the counts from 0 to 8 for being born, and those for surviving");
    }
}
