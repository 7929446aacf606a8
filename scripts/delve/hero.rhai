// The hero's keys, and what the hero sees.

const SIGHT = 7;
// A pad has no diagonals, so "veer" turns the next direction into one.
const VEERED = #{ up: UP_RIGHT, right: DOWN_RIGHT, down: DOWN_LEFT, left: UP_LEFT };

private fn steer_hero(me, game) {
    let way = me.pressed_way;
    if me.pressed("pack") {
        act("open_pack")
    } else if me.pressed("veer") {
        act("toggle_veering")
    } else if way != () && me.veering {
        act("veer", way)
    } else if way != () && me.cell.next(way).has("monster") {
        act("attack", way)
    } else {
        way
    }
}

private fn toggle_veering(me, game) {
    me.veering = !me.veering;
    spare_turn(me, game);
}

private fn veer(me, game, pressed) {
    let way = VEERED.get(pressed.name) ?? pressed;
    me.veering = false;
    if me.cell.next(way).has("monster") {
        attack(me, game, way);
    } else if !me.step(way) {
        spare_turn(me, game);
    }
}

// The hero acts first, so the monsters lose their turn.
private fn spare_turn(me, game) {
    game.stop_tick();
}

private fn arrive(me, game) {
    game.emit("step");
    look_around(me, game);
}

fn look_around(hero, game) {
    game.in_sight = hero.visible(SIGHT, "wall");
    game.explored |= game.in_sight;
}

fn monsters_in_sight(game) {
    game.all("monster").filter(|monster| monster.cell in game.in_sight)
}
