// What the HUD says about the chase. None of it changes the game.
//
// The advice names no direction. It leaves that to the hints, which know what every animal will do.

// A whale that is this near may soon leave the chick nowhere to go.
const CORNERING_STEPS = 5;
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

// The chase is stuck if the player has just followed the chick, the chick has slipped away from beside it, and nothing
// is about to corner the chick.
private fn is_out_of_step(game) {
    if steps_to_chick(game) != 2 {
        return false;
    }
    let player = find_player(game);
    let chick = find_chick(game);
    let has_slipped_away = chick.cell.ahead(chick.heading, -1).steps_to(player) == 1;
    has_slipped_away && player.heading == chick.heading && has_open_water(chick, game)
}

private fn has_open_water(chick, game) {
    let hunters = game.kinds.filter(|kind| can_eat(kind, chick.kind));
    let is_hunted = game.all(hunters).some(|hunter| hunter.cell.steps_to(chick) <= CORNERING_STEPS);
    let escapes = chick.open_ways.filter(|way| chick.look(way).is_empty || can_eat(chick.kind, chick.look(way)));
    !is_hunted && escapes.len > 1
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
    if !is_out_of_step(game) {
        return;
    }
    if can_go_round(game) {
        "Corner it, or go round the sea the other way."
    } else {
        "It gets away unless you corner it."
    }
}

// While the penguins are in step, the item `chick_reachable` takes the place of this line.
private fn goal_text(game) {
    let steps = steps_to_chick(game);
    if steps == () || is_reachable(game) {
        return;
    }
    let player = find_player(game);
    let is_swimming_away = player.cell.ahead(player.heading, -1).steps_to(find_chick(game)) < steps;
    if is_swimming_away && can_go_round(game) {
        "Green corners will mark {icon:penguin} once you can catch it."
    } else {
        "Swim {icon:player} onto {icon:penguin} before a whale eats one of you."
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
    let goal = if has_deadly_seals(game) { "Reach the chick. Touching a seal loses." } else { "Reach the chick." };
    stuck_advice(game) ?? goal
}
