// Walking by the keys, and pick-ups.

const MOST_RANGE = 8;
const MOST_PACE = 5;

// A tap is kept until the next cell, so none is lost in mid-step.
fn press_keys(me, game) {
    if is_scripted(me, game) {
        return;
    }
    if me.pressed("bomb") {
        drop_bomb(me, game);
    }
    me.tapped = me.pressed_way ?? me.tapped;
    if !me.is_aligned && me.tapped == me.heading.opposite {
        turn_back(me);
    }
}

// At once, unless a bomb has closed the cell that was left behind.
private fn turn_back(me) {
    if me.cell == me.origin || me.can_step(me.tapped) {
        me.origin = me.origin.next(me.heading);
        me.heading = me.tapped;
        me.tapped = ();
    }
}

fn steer_bomber(me, game) {
    if is_scripted(me, game) { steer_by_script(me, game) } else { steer_by_keys(me) }
}

// Turns come before straight on, so that holding two directions slides round corners.
private fn steer_by_keys(me) {
    let ahead = me.heading;
    let held = [ahead.clockwise, ahead.anticlockwise, ahead, ahead.opposite].filter(|way| me.holds(way.name));
    let way = ([me.tapped] + held).find(|way| me.can_step(way)) ?? me.tapped;
    if way != () { act("walk", way) }
}

private fn walk(me, game, way) {
    me.tapped = ();
    me.origin = me.cell;
    me.step(way);
}

fn take_pick_up(me, game) {
    if me.cell.has("range_up") {
        me.range = min(me.range + 1, MOST_RANGE);
    } else {
        me.pace = min(me.pace + 1, MOST_PACE);
        me.speed = 1 + me.pace * 0.25;
    }
    me.cell.clear("pick_up");
    game.emit("pickup");
}
