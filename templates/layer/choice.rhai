// Which of the open `ways` each @KINDS@ takes at a junction.
// For random moves, replace the body with: game.pick(ways)
fn @FUNCTION@(me, ways, game) {
    super::@FUNCTION@(me, ways, game)
}

