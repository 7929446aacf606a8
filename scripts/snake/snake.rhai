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

fn enter_cell(me, game) {
    // `steer` only reads, so a turn leaves the queue here, once it has been taken.
    if me.turns.get(0) == me.heading {
        me.turns.shift();
    }
    if me.cell.has("apple") {
        eat(me, game);
    }
    slither(me, game);
    grow_apple(me, game);
}

// The tail moves on first, so the head may follow right behind it.
fn slither(me, game) {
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
}

fn crash(me, game) {
    game.lose("You ran into the wall");
}
