// What helps the solver and the hints. None of it changes the game.

// The chick mostly swims left along its row, so it is met head on: soon, or after another lap of the sea.
fn aid_turns_to_go(game) {
    let player = game.first("player").cell;
    let chick = game.first("penguin").cell;
    let width = game.board.width;
    let columns = (chick.x - player.x + width) % width;
    let rows = abs(chick.y - player.y);
    let turns = 3 * (width + game.board.height);
    for laps in 0..3 {
        for rows in [rows, game.board.height - rows] {
            turns = min(turns, turns_to_meet(columns + laps * width, rows) ?? turns);
        }
    }
    turns
}

// Only an odd number of steps can come down to the winning 1, and the player must reach the row before the chick has passed.
private fn turns_to_meet(columns, rows) {
    if (columns + rows) % 2 == 1 && rows <= columns + 1 { (columns + rows + 1) / 2 }
}

// The player must step, and every step would be its last.
fn aid_is_hemmed_in(game) {
    game.first("player").cell.neighbours.all(|cell| cell.has(["whale", "seal"]))
}
