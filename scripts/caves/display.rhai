// Looks and HUD texts, none of which affects the game.

private fn digger_look(me, game) {
    switch me.pose {
        "pushing" => "pushing",
        "walking" => switch me.heading { "up" => "climbing", "down" => "descending", _ => "walking" },
    }
}

private fn boulder_look(me, game) {
    if me.state == "shaking" {
        "shaking"
    } else if me.state == "loose" && !me.is_aligned {
        "rolling"
    }
}

private fn blast_look(me, game) {
    let left = me.time_left("burn_out");
    if left < BLAST_TICKS / 3 {
        "smoke"
    } else if left < BLAST_TICKS * 2 / 3 {
        "fading"
    }
}

// The exit is often out of view, so the label points to it once it is open.
private fn gems_label(game) {
    let exit = game.area("open_exit").first;
    let way = if exit != () { game.first("digger")?.cell?.way_towards(exit) };
    if way == () { "GEMS" } else { `EXIT OPEN: GO ${way.name.to_upper()}` }
}

// Two items share the clock's place, so that it can turn red.
private fn ample_time(game) {
    if game.time > HURRY_SECONDS { "{time}" }
}

private fn short_time(game) {
    if game.time <= HURRY_SECONDS { "{time}" }
}
