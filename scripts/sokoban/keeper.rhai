// Walking, pushing and winning.

fn steer_keeper(me, game) {
    if me.pressed_way != () { act("walk", me.pressed_way) }
}

// A blocked step turns the keeper, and counts as neither a move nor a push.
fn walk(me, game, way) {
    me.heading = way;
    let box = me.cell.next(way).entity("box");
    if box != () {
        push_box(me, box, way, game);
    } else if me.step(way) {
        game.moves += 1;
        game.emit("step");
    }
}

// The box goes first, since it is the one that can be blocked.
fn push_box(me, box, way, game) {
    if box.step(way) {
        me.step(way);
        game.moves += 1;
        game.pushes += 1;
        game.emit(if is_home(box) { "home" } else { "push" });
        check_solved(game);
    }
}

fn is_home(box) {
    box.cell.has("goal")
}

fn check_solved(game) {
    if game.all("box").all(|box| is_home(box)) {
        game.win("Every box is on a goal");
    }
}

fn box_look(me, game) {
    if is_home(me) { "home" }
}
