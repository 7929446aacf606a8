// What makes a map and its settings playable.

fn validate(game) {
    check_mode_lengths(game);
    check_start(game);
    check_fruit(game);
    if game.count("waka") == 1 {
        check_border(game);
        check_reach(game);
    }
}

fn check_mode_lengths(game) {
    if game.settings.modeLengths.all(|length| length == 0) {
        refuse_setting("modeLengths", "the lengths must add up to more than 0");
    }
}

fn check_start(game) {
    let wakas = game.all("waka");
    if wakas.is_empty {
        refuse("this map has no start for Waka: it needs one `p`");
    } else if wakas.len > 1 {
        refuse(wakas[1], "this map has more than one start for Waka: it needs exactly one `p`");
    }
}

fn check_fruit(game) {
    if game.count("fruit") == 0 {
        refuse("this map has no fruit: it needs at least one `7`");
    }
}

fn check_border(game) {
    let gap = (game.first("waka").reach & game.board.edge).first;
    if gap != () {
        refuse(gap, "this map has no bounding border: Waka could walk to this cell on its edge");
    }
}

fn check_reach(game) {
    let stranded = game.area("fruit") - game.first("waka").reach;
    if !stranded.is_empty {
        warn(stranded, `Waka cannot reach this fruit (${stranded.len} in all), so the game cannot be won`);
    }
}
