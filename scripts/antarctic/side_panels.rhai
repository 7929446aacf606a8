// What only the panels of `hud` show. It has a file of its own, so that a mod's copy of another script cannot lack it.

// One entry to a line, so that a narrow panel never breaks one in the middle.
private fn food_chain_lines(game) {
    let text = food_chain(game) ?? "";
    text.trim();
    text.replace("    ", "\n");
    text
}

private fn is_out_of_step(game) {
    (steps_to_chick(game) ?? 1) % 2 == 0
}

const ARROWS = #{ left: "←", up: "↑", right: "→", down: "↓" };

// A phone shows only a part of the sea, so the chick is often out of view.
private fn arrows_to_chick(game) {
    let steps = steps_to_chick(game);
    if steps == () {
        return "-";
    }
    let here = find_player(game).cell;
    let chick = find_chick(game);
    let nearer = WAYS.filter(|way| here.next(way).steps_to(chick) < steps);
    nearer.reduce(|text, way| text + ARROWS[way.name], "")
}
