// What the window adds to the picture.

// A bomber is as large as a bomb, and would hide the one that it has just dropped.
fn cells_of_hidden_bombs(game) {
    game.area("bomb") & "bomber"
}
