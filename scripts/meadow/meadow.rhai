// The grass, the start and end of a game, and the player's part.

const GROWN = 100;

fn start(game) {
    game.spare = game.settings.spare_animals;
    if !game.has_map {
        for cell in game.board.area {
            cell.grass = game.random(GROWN + 1);
        }
        game.scatter("sheep", game.settings.sheep);
        game.scatter("wolf", game.settings.wolves);
    }
}

fn end_tick(game) {
    grow_grass(game);
    if game.count("sheep") == 0 {
        game.lose("The sheep died out");
    } else if game.count("wolf") == 0 {
        game.lose("The wolves died out");
    } else if game.tick >= game.settings.turns {
        game.win("Sheep and wolves both lasted");
    }
}

fn grow_grass(game) {
    game.board.area.having("grass", 0..GROWN).add("grass", game.settings.growth);
}

fn let_in(game) {
    let kind = if game.pressed("sheep") { "sheep" } else { "wolf" };
    if game.spare > 0 {
        game.spare -= 1;
        game.create(kind, game.pointer);
        game.emit(kind);
    }
}

fn validate(game) {
    let cells = game.board.area.len;
    if !game.has_map && game.settings.sheep > cells {
        refuse_setting("sheep", `the meadow has room for ${cells}`);
    } else if !game.has_map && game.settings.wolves > cells {
        refuse_setting("wolves", `the meadow has room for ${cells}`);
    }
}
