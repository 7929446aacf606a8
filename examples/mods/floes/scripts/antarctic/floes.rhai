// Ice floes.

// The animals go first, so a seed places them as it does without this mod.
fn place_animals(game) {
    super::place_animals(game);
    let water = game.board.area - "whale";
    game.scatter("floe", min(game.settings.floes * game.count("whale"), water.len / 4), water);
}

// `blocked_by` alone would stop a whale at a floe. This makes it choose another way.
fn may_enter(me, way, game) {
    me.can_step(way) && super::may_enter(me, way, game)
}
