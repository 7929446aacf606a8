// Monsters sleep or wander until they see the hero, and then hunt, each kind in its own way.

const WAKING_RANGE = 4;
const THROWING_RANGE = 4;
const FLEEING_HEALTH = 3;

fn steer_monster(me, game) {
    let hero = game.first("hero");
    if me.tired {
        act("rest")
    } else if me.state == "hunting" {
        hunt(me, hero, game)
    } else if notices(me, hero, game) {
        act("begin_hunt")
    } else if me.state == "wandering" {
        wander(me, game)
    }
}

// Sight is symmetric: whatever the hero sees can see the hero.
private fn sees_hero(me, game) {
    me.cell in game.in_sight
}

fn notices(me, hero, game) {
    sees_hero(me, game) && (me.state != "asleep" || me.cell.steps_to(hero) <= WAKING_RANGE)
}

// This takes the monster's turn, so the hero always has a warning.
private fn begin_hunt(me, game) {
    me.state = "hunting";
    say(`The ${me.kind} notices you.`, game);
    game.emit("notice");
}

private fn rest(me, game) {
    me.tired = false;
}

private fn wander(me, game) {
    if me.can_step(me.heading) && game.chance(0.7) { me.heading } else { game.pick(me.open_ways) }
}

fn hunt(me, hero, game) {
    switch me.kind {
        "bat" => hunt_as_bat(me, hero, game),
        "goblin" => hunt_as_goblin(me, hero),
        "imp" => hunt_as_imp(me, hero, game),
        "ogre" => hunt_as_ogre(me, hero),
        _ => chase(me, hero),
    }
}

fn chase(me, hero) {
    if is_beside(me, hero) { act("strike") } else { approach(me, hero) }
}

fn is_beside(me, other) {
    me.cell.steps_to(other) == 1
}

// When other monsters block every walk, it presses on towards the hero.
private fn approach(me, hero) {
    me.way_to(hero) ?? me.cell.way_towards(hero)
}

private fn hunt_as_bat(me, hero, game) {
    if game.chance(0.35) { game.pick(me.open_ways) } else { chase(me, hero) }
}

// A badly hurt goblin runs, and fights only when it is cornered.
private fn hunt_as_goblin(me, hero) {
    if me.health > FLEEING_HEALTH {
        return chase(me, hero);
    }
    way_to_flee(me, hero) ?? if is_beside(me, hero) { act("strike") }
}

private fn way_to_flee(me, hero) {
    me.open_ways.find(|way| me.cell.next(way).steps_to(hero) > me.cell.steps_to(hero))
}

private fn hunt_as_imp(me, hero, game) {
    let in_range = sees_hero(me, game) && me.cell.steps_to(hero) <= THROWING_RANGE;
    if in_range { act("strike_and_tire") } else { approach(me, hero) }
}

private fn hunt_as_ogre(me, hero) {
    if is_beside(me, hero) { act("strike_and_tire") } else { act("step_and_tire", approach(me, hero)) }
}

private fn strike_and_tire(me, game) {
    me.tired = true;
    strike(me, game);
}

private fn step_and_tire(me, game, way) {
    me.tired = true;
    me.step(way);
}
