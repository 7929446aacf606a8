// Makes the lowest line that it can, since that stirs the most gems.
fn choose_action(me, game) {
    let lowest = useful_swaps(game).max_by(|swap| swap.to.y);
    press_at("swap", lowest.from, lowest.to)
}
