// Save this file while the game runs, and the change takes effect at once.

// A decision only reads the game. It returns a direction, or () to stay.
fn walk(me, game) {
    me.pressed_way ?? me.held_ways.get(0)
}

// A hook may change the game. Define `start(game)` or `end_tick(game)`, and the engine calls those too.
fn collect(me, game) {
    me.cell.clear("gem");
    game.gems += 1;
    if game.count("gem") == 0 {
        game.win("You found every gem");
    }
}
