// What only the panels of `hud` show. It has a file of its own, so that a mod's copy of another script cannot lack it.

// One entry to a line, so that a narrow panel never breaks one in the middle.
private fn food_chain_lines(game) {
    let text = food_chain(game) ?? "";
    text.trim();
    text.replace("    ", "\n");
    text
}

private fn has_deadly_seals(game) {
    let seal = game.first(known_name("seal", game));
    let player = player_kind(game);
    seal != () && player != () && !can_eat(player, seal.kind)
}
