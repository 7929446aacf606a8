// Lets in an animal when a kind is nearly gone: a wolf among the sheep, or a sheep far from the wolves.
fn choose_action(me, game) {
    if game.count("wolf") <= 2 && game.count("sheep") > 0 {
        press_at("wolf", game.pick(game.area("sheep")))
    } else if game.count("sheep") <= 3 {
        press_at("sheep", game.pick(game.board.area - game.area("wolf").grown.grown.grown) ?? game.board.top_left)
    }
}
