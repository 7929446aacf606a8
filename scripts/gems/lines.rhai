// Finding lines of three, and the swaps that would make one.

fn colours(game) {
    game.kinds.filter(|kind| kind.is_a("gem"))
}

fn lined_up(game) {
    let found = game.area(());
    for colour in colours(game) {
        for way in [RIGHT, DOWN] {
            let gems = game.area(colour);
            let middles = gems & between_two(gems, way);
            found |= middles | middles.shifted(way) | middles.shifted(way.opposite);
        }
    }
    found
}

// The cells with one of these gems on each side.
private fn between_two(gems, way) {
    gems.shifted(way) & gems.shifted(way.opposite)
}

// The cells that have two of these gems next in line that way.
private fn before_two(gems, way) {
    (gems & gems.shifted(way.opposite)).shifted(way.opposite)
}

// Those of these gems that complete a line when they move one cell that way.
fn movable(gems, way) {
    let sideways = before_two(gems, way.clockwise) | before_two(gems, way.anticlockwise) | between_two(gems, way.clockwise);
    gems & (before_two(gems, way) | sideways).shifted(way.opposite)
}

fn has_a_move(game) {
    colours(game).some(|colour| WAYS.some(|way| !movable(game.area(colour), way).is_empty))
}
