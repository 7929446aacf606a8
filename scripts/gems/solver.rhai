// What helps the solver and the hints.

private fn points_to_go(game) {
    game.settings.goal - game.score
}

// The hint is the swap that bursts the most gems. Of equal ones it is the lowest, since that stirs the most gems.
fn best_swap(game) {
    let best = useful_swaps(game).max_by(|swap| gems_burst_by(swap, game) * game.board.height + swap.to.y);
    if best != () { press_at("swap", best.from, best.to) }
}

// Every swap that makes a line, as the cell that a gem comes `from` and the cell that it goes `to`.
fn useful_swaps(game) {
    let swaps = [];
    for colour in colours(game) {
        for way in WAYS {
            swaps += movable(game.area(colour), way).cells.map(|cell| #{ from: cell, to: cell.next(way) });
        }
    }
    swaps
}

// Both gems of a swap may make a line. A cascade is not counted, since it depends on gems that are not yet in view.
private fn gems_burst_by(swap, game) {
    gems_lined_up_by(swap.from, swap.to, game) + gems_lined_up_by(swap.to, swap.from, game)
}

private fn gems_lined_up_by(from, to, game) {
    let alike = game.area(from.entity("gem").kind);
    in_lines((alike - from) | to).len
}
