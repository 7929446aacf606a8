// Finding lines of three, and the swaps that would make one.

fn colours(game) {
    game.kinds.filter(|kind| kind.is_a("gem"))
}

fn lined_up(game) {
    let found = game.area(());
    for colour in colours(game) {
        found |= in_lines(game.area(colour));
    }
    found
}

// Those of these gems that are in a line of three or more.
private fn in_lines(gems) {
    in_lines_along(gems, RIGHT) | in_lines_along(gems, DOWN)
}

private fn in_lines_along(gems, way) {
    let middles = gems & between_two(gems, way);
    middles | middles.shifted(way) | middles.shifted(way.opposite)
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
