// Ice floes, which whales and fish cannot enter.

// `blocked_by` alone would stop an animal at a floe. This makes it choose another way.
fn may_enter(me, way, game) {
    me.can_step(way) && super::may_enter(me, way, game)
}

// No whale can bite a penguin that stands on a floe.
fn aid_bite_cells(game) {
    super::aid_bite_cells(game) - "floe"
}
