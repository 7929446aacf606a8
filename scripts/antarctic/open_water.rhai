// How long a chase takes if no other animal gets in the way. The solver and the par both rely on it.

// The chick mostly swims left along its row, so it is met head on: soon, or after another lap of the sea. The result is
// () if the two cannot meet like that.
private fn turns_in_open_water(player, chick, board) {
    let columns = (chick.x - player.x + board.width) % board.width;
    let rows = abs(chick.y - player.y);
    let fewest = ();
    for laps in 0..3 {
        for rows in [rows, board.height - rows] {
            let turns = turns_to_meet(columns + laps * board.width, rows);
            if turns != () && (fewest == () || turns < fewest) {
                fewest = turns;
            }
        }
    }
    fewest
}

// Only an odd number of steps can come down to the winning 1, and the player must reach the chick's row before the
// chick has passed.
private fn turns_to_meet(columns, rows) {
    if (columns + rows) % 2 == 1 && rows <= columns + 1 { (columns + rows + 1) / 2 }
}
