// What the window shows of danger and of the chase, and which starts it deals. None of it changes the game.
// The names begin with `aid_`, so that they meet none that a mod already has.

fn aid_bite_cells(game) {
    let hunters = game.area(hunters_of(game.kind("player"), game));
    hunters.grown - hunters
}

// Those of everything that `player_meets` would lose to.
fn aid_deadly_cells(game) {
    let player = game.kind("player");
    game.kinds.filter(|kind| !kind.is_tile && !kind.is_a(["player", "penguin"]) && !can_eat(player, kind))
}

// Where a step over an edge would come out.
fn aid_exit_cells(game) {
    let player = game.first("player");
    if player != () {
        player.cell.neighbours.filter(|cell| cell.distance(player) > 1)
    }
}

// The short way round, or () once the hunt is over.
fn aid_steps_to_chick(game) {
    let player = game.first("player");
    let chick = game.first("penguin");
    if player != () && chick != () && player.cell != chick.cell { player.cell.steps_to(chick) }
}

// Both move once in a turn, so only an odd number of steps can come down to the winning 1.
fn aid_is_reachable(game) {
    (aid_steps_to_chick(game) ?? 0) % 2 == 1
}

fn aid_reachable_cell(game) {
    if aid_is_reachable(game) { game.first("penguin") }
}

fn aid_reachable_text(game) {
    if aid_is_reachable(game) { "REACHABLE" }
}

fn aid_out_of_step_text(game) {
    if (aid_steps_to_chick(game) ?? 1) % 2 == 0 { "OUT OF STEP" }
}

// Away from the chick, until the other way round is the shorter. That changes odd and even only across an odd number
// of rows or columns. Rows come first, since the chick mostly keeps to its own.
fn aid_way_into_step(game) {
    let player = game.first("player").cell;
    let chick = game.first("penguin").cell;
    let board = game.board;
    let ways = if board.height % 2 == 1 { [UP, DOWN] } else if board.width % 2 == 1 { [RIGHT, LEFT] } else { [] };
    ways.max_by(|way| player.next(way).steps_to(chick))
}

fn aid_advice_text(game) {
    let steps = aid_steps_to_chick(game);
    if steps == () {
        return;
    }
    let way = if steps % 2 == 0 { aid_way_into_step(game) };
    if way == () { `STEPS: ${steps}` } else { `STEPS: ${steps}. SWIM ${way.name.to_upper()}` }
}

// No hunter is within two steps of either penguin.
fn aid_start_is_clear(game) {
    (aid_bite_cells(game).grown & ["player", "penguin"]).is_empty
}
