const TOP_RANK = 3;

fn start(game) { game.gold = game.level_data.gold; }

fn press(game) {
    for tool in ["archer", "cannon", "frost"] {
        if game.pressed(tool) { game.tool = tool; }
    }
    if game.pressed("build") { build(game.pointer, game); }
    if game.pressed("next_wave") && is_wave_ready(game) {
        game.wave += 1;
        game.to_come = 5 + game.wave;
        send_creep(game);
    }
}

// A click on free grass builds a tower, and a click on a tower upgrades it.
fn build(cell, game) {
    let price = price_at(cell, game);
    if price == () { return; }
    if price > game.gold { return game.emit_at("too_dear", cell); }
    game.gold -= price;
    game.emit("built");
    let tower = cell.entity("tower");
    if tower == () { game.create(game.tool, cell).start_timer("fire", 1); } else { tower.rank += 1; }
}

// The price of a click on this cell, or () if nothing can be built there.
fn price_at(cell, game) {
    let tower = cell.entity("tower");
    if tower == () && !cell.has(["road", "tree"]) { return game.kind(game.tool).cost; }
    if tower?.rank < TOP_RANK { tower.kind.cost * tower.rank }
}
fn range_of(kind, cell) { cell.visible(kind.range, "tree") }

// A tower shoots at the creep in its range that is nearest to the keep.
fn fire(me, game) {
    let range = range_of(me.kind, me.cell);
    let target = game.all("creep").filter(|creep| creep in range).min_by(|creep| creep.walk_length("keep"));
    if target == () { return me.start_timer("fire", 3); }
    me.start_timer("fire", me.kind.reload);
    me.aim = target.cell;
    game.emit_between(me.kind.name, me, target);
    let blast = if me.is_a("cannon") { 1 } else { 0 };
    for creep in game.all("creep").filter(|creep| creep.cell.distance(target) <= blast) { hit(creep, me, game); }
}

fn hit(creep, tower, game) {
    if tower.is_a("frost") { chill(creep); }
    creep.health -= tower.kind.damage * [1, 2, 5][tower.rank - 1];
    if creep.health > 0 { return; }
    let bounty = if creep.is_a("ogre") { 25 } else { 5 };
    game.gold += bounty;
    game.slain += 1;
    game.emit_at("bounty", creep.cell, `+${bounty}`);
    creep.remove();
}

fn chill(creep) { creep.is_cold = true; creep.speed = 0.25; creep.start_timer("thaw", 80); }
fn thaw(me, game) { me.is_cold = false; me.speed = (); }
fn march(me, game) { me.way_to("keep") }
fn is_wave_ready(game) { game.to_come == 0 && game.wave < game.level_data.waves }

// Each wave is longer and tougher than the one before. From the third on, an ogre comes last.
fn send_creep(game) {
    game.to_come -= 1;
    let kind = if game.wave > 2 && game.to_come == 0 { "ogre" } else if game.wave % 2 == 0 { "bat" } else { "slime" };
    let creep = game.create(kind, game.area("cave").first);
    creep.full = creep.kind.armour * (4 + game.wave * game.wave * 5 / 4);
    creep.health = creep.full;
    if game.to_come > 0 { game.start_timer("send_creep", 45); }
}

fn breach(me, game) {
    me.remove();
    game.lives -= 1;
    game.emit("breach");
    if game.lives == 0 { game.lose("The keep has fallen"); }
}

fn end_tick(game) {
    game.score = 100 * game.lives + game.gold;
    if game.wave == game.level_data.waves && game.to_come + game.count("creep") == 0 { game.win("The road is safe"); }
}

// The window shows the tower that a click would build, its range, and the price of an upgrade.
fn hovered_site(game) { if game.hovered?.has(["road", "tree", "tower"]) == false { game.hovered } }
fn hovered_range(game) {
    let tower = game.hovered?.entity("tower");
    if tower != () || hovered_site(game) != () { range_of(tower?.kind ?? game.kind(game.tool), game.hovered) }
}
fn hovered_upgrade(game) {
    if game.hovered.entity("tower")?.rank < TOP_RANK { `Upgrade for ${price_at(game.hovered, game)}` }
}
