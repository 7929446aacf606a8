// Filling the sea, and what makes a map or settings playable.

fn start(game) {
    if !game.has_map {
        place_penguins(game);
        place_animals(game);
    }
}

fn place_penguins(game) {
    let middle = game.settings.size / 2;
    game.create("player", game.cell(3, 3));
    game.create("penguin", game.cell(middle, middle));
}

fn place_animals(game) {
    game.scatter("whale", game.settings.whales);
    game.scatter("seal", game.settings.seals);
    game.scatter("fish", game.settings.fish);
}

fn validate(game) {
    check_size(game);
    if game.has_map {
        check_map_size(game);
        check_one(game, "player", "@");
        check_one(game, "penguin", "p");
    } else {
        check_room(game);
    }
}

private fn check_size(game) {
    if game.settings.size % 2 == 0 {
        refuse_setting("size", "it must be odd, because on an even board the two penguins can never meet");
    }
}

private fn check_room(game) {
    let settings = game.settings;
    let animals = 2 + settings.whales + settings.seals + settings.fish;
    let cells = settings.size * settings.size;
    if animals > cells {
        refuse_setting("fish", `there are more animals (${animals}) than cells (${cells}); lower whales, seals or fish, or raise size`);
    }
}

private fn check_map_size(game) {
    if game.board.width < 3 || game.board.height < 3 {
        refuse("this map is too small: it needs at least 3 rows and 3 columns");
    }
}

private fn check_one(game, kind, character) {
    let found = game.all(kind);
    if found.is_empty {
        refuse(`this map has no start for the ${kind}: it needs one '${character}'`);
    } else if found.len > 1 {
        refuse(found[1], `this map has more than one start for the ${kind}: it needs exactly one '${character}'`);
    }
}
