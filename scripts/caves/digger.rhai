// The keys, and what the digger does with them.

const MOST_WAITING_TAPS = 3;

// The first step after a press is slower, so that even a lazy tap is over before a second step could begin.
const TAP_SPEED = 1.375;
const RUN_SPEED = 2;
const PUSH_SPEED = 1;

// A press waits for the next cell, so none is lost in mid-step.
fn press_keys(me, game) {
    let way = me.pressed_way;
    if me.pressed("retry") {
        me.start_timer("give_up", seconds(1));
    } else if way != () && me.holds("reach") {
        reach_into(me.cell.next(way), game);
    } else if way != () && me.taps.len < MOST_WAITING_TAPS {
        me.taps.push(way);
        me.latest = way;
    }
}

// The key must be held, so that a slip of the finger costs no life.
private fn give_up(me, game) {
    if me.holds("retry") {
        explode(me, game);
    }
}

fn steer_digger(me, game) {
    if me.cell.has("open_exit") {
        act("escape")
    } else if !me.taps.is_empty() {
        act("take_tap")
    } else if held_way(me) != () {
        act("advance", held_way(me), RUN_SPEED)
    } else if me.pose != "standing" {
        act("stand")
    }
}

// Of two keys that are down, the later one wins.
private fn held_way(me) {
    if !me.holds("reach") {
        if me.latest in me.held_ways { me.latest } else { me.held_ways.get(0) }
    }
}

private fn take_tap(me, game) {
    let way = me.taps.shift();
    advance(me, game, way, TAP_SPEED);
}

private fn advance(me, game, way, speed) {
    let ahead = me.cell.next(way);
    take_gem(ahead, game);
    if can_enter(me, way) && !ahead.has("rock") {
        me.pose = "walking";
        me.speed = speed;
        set_off(me, game, way);
    } else if can_push(ahead.entity("rock"), way) {
        push(me, ahead.entity("rock"), way, game);
    } else {
        stand(me, game);
    }
}

private fn stand(me, game) {
    me.pose = "standing";
}

// Only along the ground: a rock that is over a hole drops into it.
fn can_push(rock, way) {
    rock != () && way.dy == 0 && rock.is_aligned && can_enter(rock, way) && !can_enter(rock, DOWN)
}

private fn push(me, rock, way, game) {
    come_loose(rock, game);
    rock.speed = PUSH_SPEED;
    set_off(rock, game, way);
    // This drops the part of a pixel left over from the last step, which would put the digger ahead of the rock.
    me.place(me);
    me.pose = "pushing";
    me.speed = PUSH_SPEED;
    // `step` would refuse while the rock is still in the cell, so the digger is not `blocked_by` rocks.
    set_off(me, game, way);
    game.emit("push");
}

private fn reach_into(cell, game) {
    dig(cell, game);
    take_gem(cell, game);
}

private fn dig_here(me, game) {
    dig(me.cell, game);
}

fn dig(cell, game) {
    if cell.has("earth") {
        cell.clear("earth");
        game.emit("dig");
    }
}
