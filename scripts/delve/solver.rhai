// What helps the solver: going down, and staying well on the way.

private fn way_to_go(game) {
    let hero = game.first("hero");
    let floors = FLOORS.len - game.depth;
    let steps = hero.walk_length(["stairs", "crown"]) ?? 0;
    1000 * floors + steps + 3 * (hero.max_health - hero.health)
}
