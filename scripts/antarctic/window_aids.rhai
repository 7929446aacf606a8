// What the window shows of danger and of the chase, and which starts it deals. None of it changes the game.
// The names begin with `aid_`, so that they meet none that a mod already has.

// With the kinds that are like it. A mod may have removed it.
fn aid_kinds(name, game) {
    if game.kinds.some(|kind| kind.name == name) { game.kinds.filter(|kind| kind.is_a(name)) } else { [] }
}

fn aid_first(name, game) {
    game.first(aid_kinds(name, game))
}

fn aid_bite_cells(game) {
    let prey = aid_kinds("player", game).get(0);
    let hunters = game.area(if prey != () { hunters_of(prey, game) });
    hunters.grown - hunters
}

// Those of everything that `player_meets` would lose to.
fn aid_deadly_cells(game) {
    let player = aid_kinds("player", game).get(0);
    let penguins = aid_kinds("player", game) + aid_kinds("penguin", game);
    game.kinds.filter(|kind| player != () && !kind.is_tile && !kind.is_a(penguins) && !can_eat(player, kind))
}

// Where a step over an edge would come out.
fn aid_exit_cells(game) {
    let player = aid_first("player", game);
    if player != () {
        player.cell.neighbours.filter(|cell| cell.distance(player) > 1)
    }
}

// The short way round, or () once the hunt is over.
fn aid_steps_to_chick(game) {
    let player = aid_first("player", game);
    let chick = aid_first("penguin", game);
    if player != () && chick != () && player.cell != chick.cell { player.cell.steps_to(chick) }
}

// Both move once in a turn, so only an odd number of steps can come down to the winning 1.
fn aid_is_reachable(game) {
    (aid_steps_to_chick(game) ?? 0) % 2 == 1
}

fn aid_reachable_cell(game) {
    if aid_is_reachable(game) { aid_first("penguin", game) }
}

fn aid_reachable_text(game) {
    if aid_is_reachable(game) { "REACHABLE" }
}

fn aid_out_of_step_text(game) {
    if aid_steps_to_chick(game) != () && !aid_is_reachable(game) { "OUT OF STEP" }
}

// Away from the chick, until the other way round is the shorter. That changes odd and even only across an odd number
// of rows or columns. Rows come first, since the chick mostly keeps to its own.
fn aid_way_into_step(game) {
    let player = aid_first("player", game).cell;
    let chick = aid_first("penguin", game).cell;
    let board = game.board;
    let ways = if board.height % 2 == 1 { [UP, DOWN] } else if board.width % 2 == 1 { [RIGHT, LEFT] } else { [] };
    ways.max_by(|way| player.next(way).steps_to(chick))
}

fn aid_advice_text(game) {
    let steps = aid_steps_to_chick(game);
    if steps == () {
        return;
    }
    let way = if !aid_is_reachable(game) { aid_way_into_step(game) };
    if way == () { `STEPS: ${steps}` } else { `STEPS: ${steps}. SWIM ${way.name.to_upper()}` }
}

// No hunter is within two steps of either penguin.
fn aid_start_is_clear(game) {
    let penguins = aid_kinds("player", game) + aid_kinds("penguin", game);
    (aid_bite_cells(game).grown & penguins).is_empty
}
