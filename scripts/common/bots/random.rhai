// Presses any of the game's keys, so it can play every ruleset.
fn choose_action(me, game) {
    game.pick(game.actions)
}
