// Fish breed, until there are as many as the `fish` setting says.

fn end_tick(game) {
    super::end_tick(game);
    let period = game.settings.breeding;
    game.is_spawning = period > 0 && game.tick % period == 0 && has_room_for_fish(game);
}

fn has_room_for_fish(game) {
    game.count("fish") < game.settings.fish
}

// A fish with a mate beside it stays, and its young takes the cell that it would have swum to.
fn decide(me, game) {
    let way = super::decide(me, game);
    if way != () && may_breed(me, game) { act("breed", way) } else { way }
}

fn may_breed(me, game) {
    me.is_a("fish") && game.is_spawning && me.cell.is_next_to("fish")
}

fn breed(me, game, way) {
    game.create("fish", me.cell.next(way));
    game.is_spawning = has_room_for_fish(game);
}

// The window shades these.
fn aid_bite_cells(game) {
    super::aid_bite_cells(game) - "floe"
}
