// How the snake turns, moves and grows.

const MOST_QUEUED_TURNS = 3;

// A turn is to the left or right of the one before it.
fn queue_turn(me, game) {
    let before = me.turns.get(-1) ?? me.heading;
    let way = me.pressed_way;
    if (way == before.clockwise || way == before.anticlockwise) && me.turns.len < MOST_QUEUED_TURNS {
        me.turns.push(way);
    }
}

fn steer(me, game) {
    me.turns.get(0) ?? me.heading
}

// The tail moves on first, so the head may follow right behind it.
fn slither(me, game) {
    if me.turns.get(0) == me.heading {
        me.turns.shift();
    }
    me.body.truncate(me.length - 1);
    if me.cell in me.body {
        game.lose("You bit yourself");
    }
    me.body.insert(0, me.cell);
}

fn eat(me, game) {
    me.cell.clear("apple");
    me.length += 1;
    game.apples += 1;
    game.emit("eat");
    grow_apple(me, game);
}

fn crash(me, game) {
    game.lose("You ran into the wall");
}
