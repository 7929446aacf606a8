// Where each @KINDS@ goes next.
// For random moves, replace the body with: game.pick(me.open_ways)
fn @FUNCTION@(me, game) {
    super::@FUNCTION@(me, game)
}

