// How rocks and gems fall and roll. Decisions only ask about nearby cells, so the engine reuses them all over the cave.

// The warning that a boulder gives before it moves.
const SHAKE_TICKS = 14;
const CREATURE_POINTS = 50;

fn obey_gravity(me, game) {
    switch me.state {
        "resting" => if way_down(me) != () { act("shake") },
        "loose" => tumble_on(me),
        "falling" => fall_on(me),
    }
}

// Straight down, or else off the side of something round.
fn way_down(me) {
    if can_enter(me, DOWN) {
        DOWN
    } else if me.cell.next(DOWN).has("round") {
        [LEFT, RIGHT].find(|side| can_roll(me, side))
    }
}

private fn can_roll(me, side) {
    can_enter(me, side) && !me.cell.next(side).next(DOWN).has(["terrain", "wall", "mover", "claim", "blast"])
}

private fn tumble_on(me) {
    let way = way_down(me);
    if way != () { act("tumble", way) } else { act("settle") }
}

// Behind another falling boulder, or over a claim, it waits to see what it will hit.
private fn fall_on(me) {
    let below = me.cell.next(DOWN);
    if below.has("alive") {
        act("crush")
    } else if can_enter(me, DOWN) {
        act("tumble", DOWN)
    } else if !below.has("claim") && below.entity("boulder")?.state != "falling" {
        act("land")
    }
}

private fn shake(me, game) {
    me.state = "shaking";
    me.start_timer("come_loose", SHAKE_TICKS);
}

private fn come_loose(me, game) {
    me.stop_timer("come_loose");
    me.state = "loose";
}

private fn tumble(me, game, way) {
    me.state = if way == DOWN { "falling" } else { "loose" };
    me.speed = ();
    set_off(me, game, way);
}

// It stays loose, to roll on at once if it can.
private fn land(me, game) {
    me.state = "loose";
    game.emit(me.kind.landing);
}

private fn settle(me, game) {
    me.state = "resting";
}

fn crush(me, game) {
    let victim = me.cell.next(DOWN).entity("alive");
    if victim.is_a("creature") {
        game.score += CREATURE_POINTS;
    }
    explode(victim, game);
}
