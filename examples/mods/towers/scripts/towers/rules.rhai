fn start(game) { game.gold = game.level_data.gold; }

fn press(game) {
    for tool in ["archer", "cannon", "frost"] { if game.pressed(tool) { game.tool = tool; } }
    if game.pressed("build") { build_or_choose(game.pointer, game.kind(game.tool), game); }
    if game.pressed("upgrade") && can_upgrade(game) { raise(game.chosen, game.chosen.worth, game); }
    if game.pressed("sell") && game.chosen != () { sell(game.chosen, game); }
    if game.pressed("call") && can_call(game) { call_wave(game); }
}

// Towers have three ranks. An upgrade costs as much as the tower has cost so far.
fn is_free(cell) { cell.has("grass") && !cell.has(["tower", "tree"]) }
fn can_upgrade(game) { game.chosen?.rank < 3 && game.gold >= game.chosen.worth }
fn refund(tower) { tower.worth * 2 / 3 }
fn range_of(kind, cell) { cell.visible(kind.range, "tree") }

fn build_or_choose(cell, kind, game) {
    game.chosen = cell.entity("tower");
    if !is_free(cell) { return; }
    if game.gold < kind.cost { return game.emit_at("too_dear", cell); }
    game.chosen = game.create(kind, cell);
    raise(game.chosen, kind.cost, game);
}

fn raise(tower, price, game) {
    game.gold -= price;
    tower.worth += price;
    tower.rank += 1;
    tower.start_timer("fire", 15);
    game.emit("built");
}

fn sell(tower, game) {
    earn(refund(tower), tower.cell, game);
    tower.remove();
    game.chosen = ();
}

fn earn(gold, cell, game) { game.gold += gold; game.emit_at("paid", cell, `+${gold}`); }

// A tower shoots at the creep in its range that has come furthest. The shot hurts when it lands, 12 ticks later.
fn fire(me, game) {
    let range = range_of(me.kind, me.cell);
    me.target = game.all("creep").filter(|creep| creep in range).max_by(|creep| creep.walked);
    if me.target == () { return me.start_timer("fire", 3); }
    game.emit_between(me.kind.name, me, me.target);
    me.start_timer("land", 12);
    me.start_timer("fire", me.kind.reload);
}

fn land(me, game) {
    if me.target?.in_play != true { return; }
    if me.is_a("cannon") { game.emit_at("boom", me.target); }
    for creep in game.all("creep").filter(|creep| creep.cell.distance(me.target) <= me.kind.splash) {
        if me.is_a("frost") { creep.speed = 0.25; creep.is_cold = true; creep.start_timer("thaw", 80); }
        creep.health -= me.kind.damage * [1, 2, 5][me.rank - 1];
        if creep.health <= 0 { game.slain += 1; earn(creep.kind.bounty, creep.cell, game); creep.remove(); }
    }
}

// Creeps come in waves, and each wave is longer and tougher than the one before.
fn can_call(game) { game.to_come == 0 && game.wave < game.level_data.waves }
fn call_wave(game) { game.wave += 1; game.to_come = 5 + game.wave; game.emit("wave"); send_creep(game); }
fn march(me, game) { me.way_to("keep") }
fn count_step(me, game) { me.walked += 1; }
fn thaw(me, game) { me.speed = (); me.is_cold = false; }

fn send_creep(game) {
    game.to_come -= 1;
    let kind = if game.wave > 2 && game.to_come == 0 { "ogre" } else if game.wave % 2 == 0 { "bat" } else { "slime" };
    let creep = game.create(kind, game.area("cave").first);
    creep.max_health = creep.kind.toughness * (4 + game.wave * game.wave * 5 / 4);
    creep.health = creep.max_health;
    if game.to_come > 0 { game.start_timer("send_creep", 45); }
}

fn breach(me, game) { game.lives -= 1; game.emit("breach"); me.remove(); }

fn end_tick(game) {
    game.score = 100 * game.lives + game.gold;
    if game.lives <= 0 { game.lose("The keep has fallen"); }
    if game.wave == game.level_data.waves && game.to_come + game.count("creep") == 0 { game.win("The road is safe"); }
}

// The window shows the range of a tower to be built under the pointer, or else of the tower there or the chosen one.
fn building_site(game) { if game.hovered != () && is_free(game.hovered) { game.hovered } }
fn chosen_tower(game) { game.chosen }
fn upgrade_label(game) { if game.chosen?.rank < 3 { `Upgrade ${game.chosen.worth}` } else { "Upgrade" } }
fn sell_label(game) { if game.chosen == () { "Sell" } else { `Sell ${refund(game.chosen)}` } }
fn shown_range(game) {
    let tower = game.hovered?.entity("tower") ?? game.chosen;
    if building_site(game) != () { range_of(game.kind(game.tool), game.hovered) } else if tower != () { range_of(tower.kind, tower.cell) }
}
