// What the window marks on the sea, and which starts it deals. None of it changes the game.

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

// The animal that the player points at. The player's own penguin has no plans to show.
private fn hovered_animal(game) {
    let animal = game.hovered?.entity("any");
    if animal != () && animal.kind != player_kind(game) { animal }
}

// No hunter is within two steps of either penguin.
fn aid_start_is_clear(game) {
    (aid_bite_cells(game).grown & penguin_kinds(game)).is_empty
}
