// What the HUD says about the chase. None of it changes the game.
//
// The advice never names a direction, so it cannot disagree with a hint, which knows what every animal will do.

const ARROWS = #{ left: "←", up: "↑", right: "→", down: "↓" };

// The short way round, or () once the hunt is over.
private fn steps_to_chick(game) {
    let player = find_player(game);
    let chick = find_chick(game);
    if player != () && chick != () && player.cell != chick.cell { player.cell.steps_to(chick) }
}

// Both penguins move once in a turn, so only an odd number of steps can come down to the winning 1.
private fn is_reachable(game) {
    (steps_to_chick(game) ?? 0) % 2 == 1
}

private fn reachable_cell(game) {
    if is_reachable(game) { find_chick(game) }
}

// The chase is stuck if the chick has just slipped away from beside the player, and has the room to do so again.
private fn is_out_of_step(game) {
    if steps_to_chick(game) != 2 {
        return false;
    }
    let chick = find_chick(game);
    let came_from = chick.cell.ahead(chick.heading, -1);
    came_from.steps_to(find_player(game)) == 1 && count_escapes(chick, game) > 1
}

private fn count_escapes(chick, game) {
    let hunters = game.kinds.filter(|kind| can_eat(kind, chick.kind));
    let open = chick.open_ways.filter(|way| chick.look(way).is_empty || can_eat(chick.kind, chick.look(way)));
    open.filter(|way| !chick.cell.next(way).is_next_to(hunters)).len
}

private fn shows_goal(game) {
    !is_out_of_step(game)
}

// The other way round turns even into odd only across an odd number of rows or columns whose ends are joined.
private fn can_go_round(game) {
    let corner = game.board.top_left;
    let joins_odd_rows = game.board.height % 2 == 1 && corner.next(UP).on_board;
    let joins_odd_columns = game.board.width % 2 == 1 && corner.next(LEFT).on_board;
    joins_odd_rows || joins_odd_columns
}

private fn stuck_advice(game) {
    if can_go_round(game) { "Corner it, or go round the sea the other way." } else { "It gets away unless you corner it." }
}

// While the penguins are in step, the item `chick_reachable` takes the place of this line.
private fn goal_text(game) {
    if !is_reachable(game) && find_player(game) != () && find_chick(game) != () {
        "{icon:player} must swim onto {icon:penguin} before a whale eats either."
    }
}

// A phone shows only a part of the sea, so the chick is often out of view.
private fn arrows_to_chick(game) {
    let steps = steps_to_chick(game);
    if steps == () {
        return "-";
    }
    let here = find_player(game).cell;
    let chick = find_chick(game);
    let nearer = WAYS.filter(|way| here.next(way).steps_to(chick) < steps);
    nearer.reduce(|text, way| text + ARROWS[way.name], "")
}

// The texts of `canvas_hud`, which has little room.

private fn reachable_text(game) {
    if is_reachable(game) { "IN STEP" }
}

private fn out_of_step_text(game) {
    if is_out_of_step(game) { "OUT OF STEP" }
}

private fn short_advice_text(game) {
    if is_out_of_step(game) { stuck_advice(game) } else { "Reach the chick. Touching a seal loses." }
}
