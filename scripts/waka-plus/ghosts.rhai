// Where each kind of ghost is headed. A plain `ghost` keeps the ways of `waka`.

fn target(me, game) {
    game.board.clamp(super::target(me, game))
}

fn scatter_target(me, game) {
    if me.is_a("chaser") { game.board.top_left }
    else if me.is_a("ambusher") { game.board.top_right }
    else if me.is_a("ignorant") { game.board.bottom_left }
    else if me.is_a("whim") { game.board.bottom_right }
    else { super::scatter_target(me, game) }
}

fn chase_target(me, game) {
    if me.is_a("ambusher") { ambusher_target(me, game) }
    else if me.is_a("ignorant") { ignorant_target(me, game) }
    else if me.is_a("whim") { whim_target(me, game) }
    else { super::chase_target(me, game) }
}

fn ambusher_target(me, game) {
    let waka = game.first("waka");
    waka.cell.ahead(waka.heading, 4)
}

fn ignorant_target(me, game) {
    let waka = game.first("waka");
    if me.cell.distance(waka) > 8 { waka.cell } else { game.board.bottom_left }
}

// As far beyond the cell two ahead of Waka as the chaser is short of it.
fn whim_target(me, game) {
    let waka = game.first("waka");
    let chaser = game.first("chaser");
    if chaser == () {
        return waka.cell;
    }
    let pivot = waka.cell.ahead(waka.heading, 2);
    pivot.offset(pivot.x - chaser.cell.x, pivot.y - chaser.cell.y)
}
