// What the window shows of danger and of the chase, and which starts it deals. None of it changes the game.

fn cells_within_a_bite(game) {
    let hunters = game.area(hunters_of(game.kind("player"), game));
    hunters.grown - hunters
}

// Those of every animal that the player neither eats nor seeks.
fn cells_deadly_to_enter(game) {
    let player = game.kind("player");
    game.kinds.filter(|kind| preferences(kind) != () && !kind.is_a(["player", "penguin"]) && !can_eat(player, kind))
}

// Where a step over an edge would come out.
fn cells_across_the_edge(game) {
    let player = game.first("player");
    if player != () {
        player.cell.neighbours.filter(|cell| cell.distance(player) > 1)
    }
}

// The short way round, or () once the hunt is over.
fn steps_to_the_chick(game) {
    let player = game.first("player");
    let chick = game.first("penguin");
    if player != () && chick != () && player.cell != chick.cell { player.cell.steps_to(chick) }
}

// Both move once in a turn, so only an odd number of steps can come down to the winning 1.
fn is_chick_reachable(game) {
    (steps_to_the_chick(game) ?? 0) % 2 == 1
}

fn cell_of_reachable_chick(game) {
    if is_chick_reachable(game) { game.first("penguin") }
}

fn chick_distance_text(game) {
    let steps = steps_to_the_chick(game);
    if steps != () { `STEPS TO THE CHICK: ${steps}, ${if is_chick_reachable(game) { "ODD" } else { "EVEN" }}` }
}

fn chick_reachable_text(game) {
    if is_chick_reachable(game) { "REACHABLE" }
}

fn chick_out_of_step_text(game) {
    if steps_to_the_chick(game) != () && !is_chick_reachable(game) { "OUT OF STEP" }
}

// No hunter is within two steps of either penguin.
fn penguins_start_clear(game) {
    (cells_within_a_bite(game).grown & ["player", "penguin"]).is_empty
}
