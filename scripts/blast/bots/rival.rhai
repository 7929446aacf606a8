// Plays the fox with the robot's own wits. A bot is asked on every tick that it stands still, so it skips most.
fn choose_action(me, game) {
    if me != () && game.tick % 7 == 0 { plan(me, game.first("robot"), game) }
}
