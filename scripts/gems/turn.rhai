// A turn, stage by stage: the swap, then bursts and falls until the board is still.

const POINTS_PER_GEM = 10;

// A drag may overshoot or stray by a cell. A second click further off is a change of mind.
fn try_swap(game) {
    let from = game.dragged_from;
    if from.steps_to(game.pointer) !in 1..=2 {
        return;
    }
    game.move = #{ from: from, way: from.way_towards(game.pointer) };
    game.chain = 0;
    swap(game.move);
    game.emit("swap");
    if lined_up(game).is_empty {
        game.again("swap_back");
    } else {
        game.moves_left -= 1;
        game.again("burst");
    }
}

private fn swap(move) {
    let neighbour = move.from.next(move.way).entity("gem");
    move.from.entity("gem").step(move.way);
    neighbour.step(move.way.opposite);
}

fn swap_back(game) {
    swap(game.move);
    game.emit("refuse");
}

fn burst(game) {
    let cells = lined_up(game);
    game.chain += 1;
    game.score += cells.len * POINTS_PER_GEM * game.chain;
    cells.clear("gem");
    game.fill("spark", cells);
    game.emit(if game.chain == 1 { "match" } else { "chain" });
    game.again("fall");
}

// New gems come in at the top, and every gem with a gap somewhere below it drops one cell.
fn fall(game) {
    game.board.area.clear("spark");
    add_gems(game.board.row(0) - "gem", game);
    let gaps = game.board.area - "gem";
    for gem in game.all("gem").filter(|gem| !(gaps & gem.cell.ray(DOWN)).is_empty) {
        gem.step(DOWN);
    }
    if game.count("gem") < game.board.area.len {
        game.again("fall");
    } else if !lined_up(game).is_empty {
        game.again("burst");
    } else if game.moves_left == 0 {
        judge(game);
    } else if !has_a_move(game) {
        game.emit("stuck");
        game.again("deal");
    }
}

fn judge(game) {
    if game.score >= game.settings.goal {
        game.win("You reached the goal");
    } else {
        game.lose("You fell short of the goal");
    }
}
