// Waka himself.

// The latest arrow key is remembered. One that points backwards turns him around at once.
fn remember_key(me, game) {
    me.wanted = me.pressed_way ?? me.wanted;
    if me.wanted == me.heading.opposite {
        me.heading = me.wanted;
    }
}

// On a cell he takes the remembered way if it is open. Otherwise he keeps going, until a wall stops him.
fn steer_waka(me, game) {
    if me.can_step(me.wanted) { me.wanted } else { me.heading }
}

fn collect_fruit(me, game) {
    game.score += me.cell.kind_on("items").points;
    me.cell.clear("fruit");
    game.fruit = game.count("fruit");
    game.emit("chomp");
    if game.fruit == 0 {
        game.win("Waka collected every fruit");
    }
}

fn meet_ghost(me, ghost, game) {
    lose_life(me, game);
}

// Sending everyone home ends every contact, so two ghosts at once cost one life.
fn lose_life(me, game) {
    game.lives -= 1;
    send_everyone_home(game);
    if game.lives > 0 {
        game.emit("hit");
    } else {
        game.lose("The ghosts caught Waka");
    }
}

fn send_everyone_home(game) {
    for mover in game.all(["waka", "ghost"]) {
        mover.reset();
    }
}
