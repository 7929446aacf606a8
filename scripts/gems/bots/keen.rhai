// Makes the lowest line that it can, since that stirs the most gems.
fn choose_action(me, game) {
    let swaps = [];
    for colour in colours(game) {
        for way in WAYS {
            swaps += movable(game.area(colour), way).cells.map(|cell| [cell, cell.next(way)]);
        }
    }
    let lowest = swaps.max_by(|cells| cells[1].y);
    press_at("swap", lowest[0], lowest[1])
}
