// How every animal but the player moves and eats.

fn can_eat(hunter, prey) {
    prey.is_a(hunter.eats)
}

fn preferences(kind) {
    kind.prefers
}

// A mod can choose for each animal here, or at random.
fn ways_to_try(me, game) {
    preferences(me.kind)
}

fn hunters_of(prey, game) {
    game.kinds.filter(|kind| can_eat(kind, prey))
}

fn menu_of(hunter, game) {
    game.kinds.filter(|kind| can_eat(hunter, kind))
}

// The first allowed cell with food, or else the first allowed cell, or else stay.
fn decide(me, game) {
    let ways = ways_to_try(me, game);
    let menu = menu_of(me.kind, game);
    let meal = if !menu.is_empty { ways.find(|way| has_food(me, way, menu) && may_enter(me, way, game)) };
    meal ?? ways.find(|way| may_enter(me, way, game))
}

fn has_food(me, way, menu) {
    me.cell.next(way).has(menu)
}

fn may_enter(me, way, game) {
    let there = me.look(way);
    (there.is_empty || can_eat(me.kind, there)) && is_safe(me, me.cell.next(way), game)
}

fn is_safe(me, cell, game) {
    !cell.is_next_to(hunters_of(me.kind, game))
}

fn meet(me, other, game) {
    if can_eat(me.kind, other.kind) {
        eat(me, other, game);
    }
}

fn eat(me, prey, game) {
    prey.remove();
    if prey.is_a(["player", "penguin"]) {
        let victim = if prey.is_a("player") { "you" } else { "the lost penguin" };
        game.fate = game.fate ?? `A ${me.kind} ate ${victim}`;
        game.emit_at("bite", me, `{icon:${me.kind}} ate {icon:${prey.kind}}`);
    }
}

// The round is played to its end before the game is lost.
fn end_tick(game) {
    game.emit("step");
    if game.fate != () {
        game.lose(game.fate);
    }
}
