// Fights what comes near, takes every item that it has seen, and explores each floor before it goes down.
// It asks only about explored cells and monsters in sight.
fn choose_action(me, game) {
    let wanted = wanted_supply(me, game);
    if !game.offered().is_empty {
        answer(place_in_pack(wanted, me, game))
    } else if wanted != () {
        "pack"
    } else {
        way_to_fight(me, game) ?? way_to_explore(me, game) ?? "wait"
    }
}

fn wanted_supply(me, game) {
    let danger = hunters(game).reduce(|sum, monster| sum + monster.health, 0);
    if "potion" in me.pack && me.health <= me.max_health - POTION_HEALING && me.health <= 16 {
        "potion"
    } else if "fire_scroll" in me.pack && danger >= 20 {
        "fire_scroll"
    } else if "map_scroll" in me.pack && danger == 0 && seen("goal", game).is_empty {
        "map_scroll"
    }
}

// With nothing wanted, this is the last option, which closes the pack.
fn place_in_pack(wanted, me, game) {
    let place = supplies(me, game).index_of(|kind| kind.name == wanted);
    if place >= 0 { place } else { game.offered().len - 1 }
}

fn hunters(game) {
    monsters_in_sight(game).filter(|monster| monster.state == "hunting")
}

// Other monsters come by themselves, but an imp keeps throwing from where it is.
fn way_to_fight(me, game) {
    let weakest = monsters_in_sight(game).filter(|monster| is_beside(me, monster)).min_by(|monster| monster.health);
    if weakest != () {
        return me.cell.way_towards(weakest);
    }
    let imps = hunters(game).filter(|monster| monster.is_a("imp") && me.cell.steps_to(monster) <= THROWING_RANGE);
    if !imps.is_empty { me.way_to(imps, unknown(game) | seen("goal", game)) }
}

fn way_to_explore(me, game) {
    let goal = seen("goal", game);
    let frontier = (game.explored - "wall") & unknown(game).grown_around;
    let crown = me.way_to(seen("crown", game), unknown(game));
    crown
        ?? me.way_to(seen("item", game), unknown(game) | goal)
        ?? me.way_to(frontier - goal, unknown(game) | goal)
        ?? me.way_to(goal, unknown(game))
}

fn seen(kinds, game) {
    game.explored & kinds
}

fn unknown(game) {
    game.board.area - game.explored
}
