// Blows, by the hero and by monsters. None misses.

// From two less than the strength up to all of it. Armour never stops the last point.
fn roll_damage(strength, armour, game) {
    max(1, strength - game.random(3) - armour)
}

fn attack(me, game, way) {
    me.heading = way;
    harm_monster(me.cell.next(way).entity("monster"), roll_damage(me.strength, 0, game), game);
}

fn harm_monster(monster, damage, game) {
    monster.health -= damage;
    monster.state = "hunting";
    if monster.health > 0 {
        say(`You hit the ${monster.kind} for ${damage}.`, game);
        game.create("hit", monster);
        game.emit("hit");
    } else {
        slay(monster, game);
    }
}

fn slay(monster, game) {
    say(`You slay the ${monster.kind}.`, game);
    // Loot must not replace another thing, least of all the stairs.
    if monster.kind.loot != () && monster.cell.kind_on("things").is_empty {
        game.create(monster.kind.loot, monster);
    }
    monster.remove();
    game.emit("slay");
}

fn strike(me, game) {
    let hero = game.first("hero");
    let damage = roll_damage(me.kind.strength, hero.armour, game);
    me.heading = me.cell.way_towards(hero);
    hero.health = max(0, hero.health - damage);
    fill_health_bar(game);
    say(`The ${me.kind} ${me.kind.attack} you for ${damage}.`, game);
    game.create("wound", hero);
    game.emit("hurt");
    if hero.health == 0 {
        game.lose(`The ${me.kind} killed you on floor ${game.depth}`);
    }
}
