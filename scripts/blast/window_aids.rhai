// What the window adds to the picture.

// A bomber is as large as a bomb, and would hide the one that it has just dropped.
private fn hidden_bomb_cells(game) {
    game.area("bomb") & "bomber"
}
