// Heads the chick off, or else chases it. It expects every animal to keep swimming left, so it has no tricks.

const COST_OF_CHASE = 10000;
const COST_OF_DANGER = 1000000;
// A long hunt may have fallen into a loop, which a stray step breaks.
const STRAY_ONE_IN = 8;

fn choose_action(me, game) {
    let chick = game.first("penguin");
    // These are the marks that a player sees, so the bot knows that a floe is safe.
    let danger = aid_bite_cells(game) | aid_deadly_cells(game);
    // The pack's own `decide` says where the chick would go next.
    let goal = chick.cell.ahead(decide(chick, game), 1);
    let is_straying = game.tick > game.board.width && game.random(STRAY_ONE_IN) == 0;
    // Shuffling the ways breaks ties at random.
    game.shuffle(WAYS).min_by(|way| {
        let cell = me.cell.next(way);
        if cell == chick.cell {
            -1
        } else if cell in danger {
            COST_OF_DANGER
        } else if is_straying {
            0
        } else {
            turns_to_head_off(cell, goal, danger, game) ?? COST_OF_CHASE + cell.steps_to(goal)
        }
    })
}

// The turns until the player can step onto the chick, or () if that takes more than a lap of the sea.
fn turns_to_head_off(player, chick, danger, game) {
    let within_reach = game.area(player);
    for turns in 0..game.board.width {
        // The player cannot wait, so it must move on to a neighbour.
        within_reach = game.board.area.with_neighbours(within_reach, 1..=4);
        if chick.ahead(LEFT, turns) in within_reach {
            return turns;
        }
        // By then, the dangers have swum left with the animals.
        within_reach -= danger.shifted(-1 - turns, 0);
    }
}
