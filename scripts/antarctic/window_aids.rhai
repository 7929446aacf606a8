// What the window shows of danger and of the chase, and which starts it deals. None of it changes the game.

// The name, or () for no kinds if a mod has removed that one.
private fn known_name(name, game) {
    for kind in game.kinds {
        if kind.name == name {
            return name;
        }
    }
}

private fn find_player(game) {
    game.first(known_name("player", game))
}

private fn find_chick(game) {
    game.first(known_name("penguin", game))
}

private fn penguin_kinds(game) {
    let names = [];
    for name in ["player", "penguin"] {
        if known_name(name, game) != () {
            names.push(name);
        }
    }
    names
}

// It outlives the player, and so the marks stay under the end screen.
private fn player_kind(game) {
    let name = known_name("player", game);
    if name != () { game.kind(name) }
}

private fn hunting_kinds(game) {
    let prey = player_kind(game);
    if prey != () { game.kinds.filter(|kind| can_eat(kind, prey)) }
}

fn aid_bite_cells(game) {
    let hunters = game.area(hunting_kinds(game));
    hunters.grown - hunters
}

// Those of everything that `player_meets` would lose to. A mod's rock may block the player, and is then harmless.
// `reach` is slow on a large sea, so a sea of animals alone goes without it.
fn aid_deadly_cells(game) {
    let eater = player_kind(game);
    if eater == () {
        return;
    }
    let penguins = penguin_kinds(game);
    let deadly = game.kinds.filter(|kind| !kind.is_tile && !kind.is_a(penguins) && !can_eat(eater, kind));
    let animals = deadly.filter(|kind| kind.eats != ());
    let player = if animals.len < deadly.len { find_player(game) };
    if player == () { animals } else { player.reach & deadly }
}

// Where a step over an edge would come out.
private fn exit_cells(game) {
    let player = find_player(game);
    if player != () {
        player.cell.neighbours.filter(|cell| cell.distance(player) > 1)
    }
}

// The short way round, or () once the hunt is over.
private fn steps_to_chick(game) {
    let player = find_player(game);
    let chick = find_chick(game);
    if player != () && chick != () && player.cell != chick.cell { player.cell.steps_to(chick) }
}

// Both move once in a turn, so only an odd number of steps can come down to the winning 1.
private fn is_reachable(game) {
    (steps_to_chick(game) ?? 0) % 2 == 1
}

private fn reachable_cell(game) {
    if is_reachable(game) { find_chick(game) }
}

private fn reachable_text(game) {
    if is_reachable(game) { "REACHABLE" }
}

private fn out_of_step_text(game) {
    if (steps_to_chick(game) ?? 1) % 2 == 0 { "OUT OF STEP" }
}

// Going the other way round changes odd and even only across an odd number of rows or columns whose ends are joined.
// Rows come first, since the chick mostly keeps to its own.
private fn ways_round(game) {
    let corner = game.cell(0, 0);
    if game.board.height % 2 == 1 && corner.next(UP).y > 0 {
        [UP, DOWN]
    } else if game.board.width % 2 == 1 && corner.next(LEFT).x > 0 {
        [RIGHT, LEFT]
    } else {
        []
    }
}

private fn is_safe_step(player, way, game) {
    let there = player.look(way);
    let is_harmless = there.is_empty || can_eat(player.kind, there);
    is_harmless && player.can_step(way) && !player.cell.next(way).is_next_to(hunting_kinds(game))
}

// Away from the chick, until the other way round is the shorter. It is () while that step is not safe.
private fn way_into_step(game) {
    let player = find_player(game);
    let chick = find_chick(game);
    let way = ways_round(game).max_by(|way| player.cell.next(way).steps_to(chick));
    if way != () && is_safe_step(player, way, game) { way }
}

private fn advice_text(game) {
    let steps = steps_to_chick(game);
    if steps == () {
        return;
    }
    let way = if steps % 2 == 0 { way_into_step(game) };
    if way == () { `STEPS: ${steps}` } else { `STEPS: ${steps}. SWIM ${way.name.to_upper()}` }
}

// No hunter is within two steps of either penguin.
fn aid_start_is_clear(game) {
    (aid_bite_cells(game).grown & penguin_kinds(game)).is_empty
}
