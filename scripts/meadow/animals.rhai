// How sheep and wolves move, eat, breed and die.

// An animal with more than this many meals of energy is well fed.
const WELL_FED = 2;
// Of each kind, so that the richest settings stay playable.
const MOST_ANIMALS = 1500;

fn seek_grass(me, game) {
    for way in game.shuffle(WAYS) {
        if me.cell.next(way).grass >= GROWN {
            return way;
        }
    }
    game.pick(WAYS)
}

fn seek_sheep(me, game) {
    for way in game.shuffle(WAYS) {
        if me.cell.next(way).has("sheep") {
            return way;
        }
    }
    game.pick(WAYS)
}

fn live_as_sheep(me, game) {
    let meal = game.settings.grass_energy;
    if me.cell.grass >= GROWN {
        me.cell.grass = 0;
        me.energy += meal;
    }
    age(me, meal, game.settings.sheep_births, game);
}

fn live_as_wolf(me, game) {
    let meal = game.settings.sheep_energy;
    if me.cell.has("sheep") && game.chance(game.settings.catches) {
        me.cell.entity("sheep").remove();
        me.energy += meal;
    }
    age(me, meal, game.settings.wolf_births, game);
}

// A parent gives half of its energy to its young.
fn age(me, meal, birth_chance, game) {
    me.energy -= 1;
    if me.energy <= 0 {
        me.remove();
    } else if me.energy > WELL_FED * meal && game.chance(birth_chance) && game.count(me.kind) < MOST_ANIMALS {
        let young = game.create(me.kind, me.cell);
        young.energy = me.energy / 2;
        me.energy -= young.energy;
    }
}
