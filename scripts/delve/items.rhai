// Taking things, and using the supplies in the pack.

const POTION_HEALING = 16;
const FIRE_DAMAGE = 12;
const CROWN_WORTH = 500;

private fn take_supply(me, game) {
    let kind = me.cell.kind_on("things");
    me.pack.push(kind.name);
    pick_up(me, `You take a ${kind.label.to_lower()}.`, game);
    game.emit("take");
}

private fn take_sword(me, game) {
    me.strength += 1;
    pick_up(me, "You find a keener sword.", game);
    game.emit("equip");
}

private fn take_shield(me, game) {
    me.armour += 1;
    pick_up(me, "You find a stouter shield.", game);
    game.emit("equip");
}

private fn take_coins(me, game) {
    let worth = 5 * game.depth + game.random(5);
    game.gold += worth;
    pick_up(me, `You pocket ${worth} gold.`, game);
    game.emit("gold");
}

private fn take_crown(me, game) {
    game.gold += CROWN_WORTH;
    pick_up(me, "You lift the crown!", game);
    game.win("You found the crown");
}

private fn pick_up(hero, message, game) {
    hero.cell.clear(["item", "crown"]);
    say(message, game);
}

// Each kind once, and always in the same order.
fn supplies(hero, game) {
    game.kinds.filter(|kind| kind.name in hero.pack)
}

private fn count_carried(hero, kind) {
    hero.pack.filter(|name| name == kind.name).len
}

private fn open_pack(me, game) {
    let options = supplies(me, game).map(|kind| `${kind.label} (${count_carried(me, kind)})`);
    if options.is_empty {
        say("Your pack is empty.", game);
    } else {
        game.offer("Use what?", options + ["Never mind"], "choose_supply", options.len);
    }
    spare_turn(me, game);
}

// The tick runs on after the answer, so using a supply takes a turn.
private fn choose_supply(game, place) {
    let hero = game.first("hero");
    let kind = supplies(hero, game).get(place);
    if kind == () {
        spare_turn(hero, game);
    } else {
        hero.pack.remove(hero.pack.index_of(kind.name));
        use_supply(hero, kind, game);
    }
}

fn use_supply(hero, kind, game) {
    switch kind {
        "potion" => drink_potion(hero, game),
        "fire_scroll" => read_fire_scroll(game),
        "map_scroll" => read_map_scroll(hero, game),
    }
}

private fn drink_potion(hero, game) {
    let gain = min(POTION_HEALING, hero.max_health - hero.health);
    hero.health += gain;
    say(`The potion heals you by ${gain}.`, game);
    game.emit("drink");
}

private fn read_fire_scroll(game) {
    say("Flames sweep over every monster in sight.", game);
    game.emit("fire");
    for monster in monsters_in_sight(game) {
        harm_monster(monster, FIRE_DAMAGE, game);
    }
}

private fn read_map_scroll(hero, game) {
    game.explored |= hero.reach.grown_around;
    say("The whole floor takes shape in your mind.", game);
    game.emit("reveal");
}
