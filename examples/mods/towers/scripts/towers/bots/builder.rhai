// Buys or upgrades an archer where it sees the most road, and calls a wave once the road is clear.
fn choose_action(me, game) {
    if game.tick % 30 != 0 { return; }
    let sites = game.board.area.cells.filter(|cell| price_at(cell, game) != ());
    let best = sites.max_by(|cell| (range_of(game.kind("archer"), cell) & "road").len);
    if price_at(best, game) <= game.gold { press_at("build", best) } else if game.count("creep") == 0 { "next_wave" }
}
