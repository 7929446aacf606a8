// Save this file while the game runs, and the change takes effect at once.

// A decision only reads the game. It returns a direction, or () to stay.
fn walk(me, game) {
    me.pressed_way ?? me.held_ways.get(0)
}

// A hook may change the game. The ruleset names this one for entering a cell with a gem.
fn collect(me, game) {
    me.cell.clear("gem");
    game.gems += 1;
    game.emit_at("gem", me.cell);
    if game.count("gem") == 0 {
        game.win("You found every gem");
    }
}

// The engine calls `start` when a level begins, and `end_tick` after each turn.
fn start(game) {
    game.last_cell = game.first("hero").cell;
}

fn end_tick(game) {
    let here = game.first("hero").cell;
    if here != game.last_cell {
        game.emit("step");
        if game.last_cell.has("crack") {
            game.fill("pit", game.last_cell);
            game.emit("crumble");
        }
        game.last_cell = here;
    }
}

// `check` and the level editor show what is wrong with a level.
fn validate(game) {
    if game.count("hero") != 1 || game.count("gem") == 0 {
        refuse("A level needs one hero and at least one gem");
    }
}
