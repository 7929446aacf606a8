// Builds archers where they see the most road, upgrades each in turn, and calls a wave once the road is clear.
fn choose_action(me, game) {
    if can_upgrade(game) { return "upgrade"; }
    if game.gold >= game.kind("archer").cost && (game.chosen?.rank ?? 3) == 3 {
        let sites = game.board.area.cells.filter(|cell| is_free(cell));
        return press_at("build", sites.max_by(|cell| (range_of(game.kind("archer"), cell) & "road").len));
    }
    if can_call(game) && game.count("creep") == 0 { "call" }
}
