// The robot, when nobody is at its keys.

// With nothing to do it looks again only after this long, which is also its reaction time.
const REST_TICKS = 15;
const LONGEST_ESCAPE = 5;

fn is_scripted(me, game) {
    me.is_a("robot") && game.settings.players == 1
}

private fn steer_by_script(me, game) {
    if me.is_resting {
        return;
    }
    let choice = plan(me, game.first("fox"), game);
    if type_of(choice) == "Way" { choice } else if choice == "bomb" { act("drop_bomb") } else { act("rest") }
}

private fn rest(me, game) {
    me.is_resting = true;
    me.start_timer("wake", REST_TICKS);
}

private fn wake(me, game) {
    me.is_resting = false;
}

// A direction, "bomb", or () to wait.
fn plan(me, foe, game) {
    let danger = danger_from(game.all("bomb"), game);
    if danger.contains(me) { flee(me, danger, game) }
    else if foe == () { () }
    else if should_bomb(me, foe, danger, game) { "bomb" }
    else { me.way_to("pick_up", danger) ?? me.way_to(foe, danger) ?? dig_towards(me, foe, danger, game) }
}

// It crosses the line of another bomb only when there is no other way out.
private fn flee(me, danger, game) {
    let safe = game.board.area - danger;
    let others = game.all("bomb").filter(|bomb| me.cell !in blast_cells(bomb));
    me.way_to(safe, danger_from(others, game)) ?? me.way_to(safe, "flame")
}

// Only for the foe or a crate that no bomb has claimed, and only with shelter close by.
private fn should_bomb(me, foe, danger, game) {
    let blast = game.area(blast_cells(me));
    if !can_drop(me, game) || (blast & (game.area("crate") - danger | foe)).is_empty {
        return false;
    }
    let escape = me.walk_length(game.board.area - danger - blast, danger);
    escape != () && escape <= LONGEST_ESCAPE
}

// Heads for the crate nearest to the foe. With no bomb to wait for it wanders, so that it is never stuck.
private fn dig_towards(me, foe, danger, game) {
    let spots = (game.area("crate") - danger).grown & me.reach;
    me.way_to(foe.cell.nearest((spots - danger).cells), danger) ?? if danger.is_empty { game.pick(me.open_ways) }
}
