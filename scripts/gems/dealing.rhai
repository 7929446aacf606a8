// Filling the board.

fn start(game) {
    game.moves_left = game.settings.moves;
    if !game.has_map || !has_a_move(game) {
        deal(game);
    }
}

// A fresh board has no line, and at least one move.
fn deal(game) {
    let unfit = game.board.area;
    while !unfit.is_empty {
        unfit.clear("gem");
        add_gems(unfit, game);
        unfit = if has_a_move(game) { lined_up(game) } else { game.board.area };
    }
    game.emit("shuffle");
}

fn add_gems(cells, game) {
    let choice = colours(game).extract(0, game.settings.colours);
    for cell in cells {
        game.create(game.pick(choice), cell);
    }
}

fn validate(game) {
    if game.board.width < 3 || game.board.height < 3 {
        refuse("this map is too small: it needs at least 3 rows and 3 columns");
    } else if !lined_up(game).is_empty {
        refuse(lined_up(game).first, "this map has three in a line already");
    }
}
