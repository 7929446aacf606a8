// Where a @KIND@ goes next. To make it wander, replace the body with: game.pick(me.open_ways)
fn @DECIDE@(me, game) {
    super::@DECIDE@(me, game)
}

