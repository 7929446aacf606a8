// The ghosts.

// Of two ways that are equally good, a ghost takes the one that comes first here.
const TIE_ORDER = [UP, LEFT, DOWN, RIGHT];

fn steer_ghost(me, game) {
    let ways = ghost_ways(me);
    if ways.len > 1 { choose_way(me, ways, game) } else { ways.get(0) }
}

// The open ways, leaving out the one behind unless it is the only one.
fn ghost_ways(me) {
    let open = TIE_ORDER.filter(|way| me.can_step(way));
    if open.len > 1 { open.filter(|way| way.opposite != me.heading) } else { open }
}

fn choose_way(me, ways, game) {
    let goal = target(me, game);
    ways.min_by(|way| me.cell.next(way).distance(goal))
}

fn target(me, game) {
    if game.mode == "scatter" { scatter_target(me, game) } else { chase_target(me, game) }
}

fn scatter_target(me, game) {
    me.cell.nearest(game.board.corners)
}

fn chase_target(me, game) {
    game.first("waka").cell
}

// The debug overlay.
fn overlay(game) {
    for ghost in game.all("ghost") {
        mark_line(ghost, target(ghost, game), "white");
    }
}
