// What each floor holds, and the way from one to the next.
// `rooms` is the most that it has, for some may not fit.

const FLOORS = [
    #{
        rooms: 5,
        monsters: #{ bat: 3, goblin: 2 },
        items: #{ potion: 1, sword: 1, coins: 3 },
    },
    #{
        rooms: 7,
        monsters: #{ bat: 3, goblin: 3, imp: 1 },
        items: #{ potion: 2, shield: 1, fire_scroll: 1, map_scroll: 1, coins: 4 },
    },
    #{
        rooms: 8,
        monsters: #{ bat: 2, goblin: 3, imp: 2, ogre: 1 },
        items: #{ potion: 2, sword: 1, coins: 5 },
    },
    #{
        rooms: 9,
        monsters: #{ bat: 2, goblin: 4, imp: 3, ogre: 2 },
        items: #{ potion: 3, shield: 1, fire_scroll: 1, map_scroll: 1, coins: 6 },
    },
    #{
        rooms: 11,
        monsters: #{ bat: 2, goblin: 4, imp: 4, ogre: 4 },
        items: #{ potion: 2, sword: 1, fire_scroll: 1, coins: 7 },
    },
];
const HEALTH_PER_FLOOR = 6;

// This runs again on every floor.
fn start(game) {
    if !game.has_map {
        build_floor(FLOORS[game.depth - 1], game);
    }
    game.explored = game.area(());
    look_around(game.first("hero"), game);
    fill_health_bar(game);
    say(greeting(game), game);
}

private fn greeting(game) {
    if game.depth == 1 {
        "You enter the dungeon. The crown lies far below."
    } else if is_last_floor(game) {
        "You reach the last floor, and feel hardier. The crown is near."
    } else {
        `You reach floor ${game.depth}, and feel hardier.`
    }
}

private fn is_last_floor(game) {
    game.depth >= FLOORS.len
}

fn build_floor(plan, game) {
    let rooms = dig_dungeon(plan.rooms, game);
    let hero = place_hero(middle(rooms.shift()), game);
    let farthest = rooms.map(|room| middle(room)).max_by(|cell| hero.walk_length(cell));
    game.create(if is_last_floor(game) { "crown" } else { "stairs" }, farthest);

    // Nothing waits in the hero's own room, nor in sight of it.
    let elsewhere = united(rooms, game) - farthest;
    stock(plan.items, elsewhere, game);
    stock(plan.monsters, elsewhere - hero.visible(SIGHT, "wall"), game);
}

// A hero who came down the stairs waits on the bench.
private fn place_hero(cell, game) {
    let hero = game.benched("hero").get(0) ?? game.create("hero", cell);
    hero.place(cell);
    hero
}

private fn stock(counts, cells, game) {
    for kind in counts.keys() {
        game.scatter(kind, counts[kind], cells);
    }
}

fn descend(me, game) {
    me.max_health += HEALTH_PER_FLOOR;
    me.health += HEALTH_PER_FLOOR;
    game.depth = min(game.depth + 1, FLOORS.len);
    game.emit("descend");
    game.new_board(32 + 4 * game.depth, 22 + 2 * game.depth, me);
}

fn validate(game) {
    if game.has_map && game.count("hero") != 1 {
        refuse("this map needs exactly one '@' for the hero");
    }
}
