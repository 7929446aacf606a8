// Laying out the field, and the numbers above it.

// The first dig keeps its cell and the eight around it free of mines.
const SAFE_CELLS = 9;

fn start(game) {
    if game.has_map {
        count_mines(game);
    } else {
        game.fill("cover", game.board.area);
    }
}

fn lay_mines(first_dig, game) {
    game.scatter("mine", game.settings.mines, game.board.area - first_dig.grown_around);
    count_mines(game);
}

// The cells with one mine around them get a 1, and so on.
fn count_mines(game) {
    for count in 1..=8 {
        game.board.area.with_around("mine", count).assign("near", count);
    }
}

fn validate(game) {
    let room = game.board.area.len - SAFE_CELLS;
    if game.has_map && game.count("mine") == 0 {
        refuse("this map has no mine: it needs at least one '*'");
    } else if !game.has_map && game.settings.mines > room {
        refuse_setting("mines", `this field has room for ${room} mines`);
    }
}

private fn all_mines(game) {
    if game.has_map { game.count("mine") } else { game.settings.mines }
}

private fn mines_left(game) {
    `${all_mines(game) - game.count("flag")}`
}

private fn cells_to_dig(game) {
    `${game.board.area.len - game.count("open") - all_mines(game)}`
}
