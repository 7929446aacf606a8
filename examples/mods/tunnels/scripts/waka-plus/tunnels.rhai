// `ahead` and `offset` wrap with the board, which would send these two ghosts to the wrong side of the maze.

fn ambusher_target(me, game) {
    let waka = game.first("waka");
    unwrapped(super::ambusher_target(me, game), waka.cell.x + 4 * waka.heading.dx, game)
}

fn whim_target(me, game) {
    let waka = game.first("waka");
    let chaser = game.first("chaser");
    let target = super::whim_target(me, game);
    if chaser == () { target } else { unwrapped(target, 2 * (waka.cell.x + 2 * waka.heading.dx) - chaser.cell.x, game) }
}

// The target moved to column `x`, or as near to it as the board goes.
fn unwrapped(target, x, game) {
    game.cell(x.max(0).min(game.board.width - 1), target.y)
}
