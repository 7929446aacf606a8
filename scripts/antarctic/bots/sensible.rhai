// Swims to meet the lost penguin, and never ends a step where it would die or a hunter could bite.

const COST_OF_COLUMN = 10;
// Less than a column, so that it swims around an oncoming hunter instead of fleeing before it.
const COST_OF_ROW = 9;
const COST_OF_HUNTER_NEARBY = 1000000;
const COST_OF_CERTAIN_LOSS = 2000000;
// A long hunt may have fallen into a loop, which a stray step breaks.
const STRAY_ONE_IN = 8;

fn choose_action(me, game) {
    let penguin = game.first("penguin");
    let winning = WAYS.find(|way| me.cell.next(way) == penguin.cell);
    if winning != () {
        return winning;
    }
    let hunters = hunters_of(me.kind, game);
    // Swimming into anything else that the player cannot eat loses too.
    let deadly = game.kinds.filter(|kind| !kind.is_tile && !kind.is_a(["player", "penguin"]) && !can_eat(me.kind, kind));
    if game.tick > 2 * game.board.width && game.random(STRAY_ONE_IN) == 0 {
        return WAYS.min_by(|way| danger(destination(me, way), deadly, hunters) + game.random(100));
    }
    // The pack's own `decide` says where the penguin would go next.
    let goal = penguin.cell.ahead(decide(penguin, game), 1);
    WAYS.min_by(|way| {
        let cell = destination(me, way);
        danger(cell, deadly, hunters) + cost_of_journey(cell, goal, game.board)
    })
}

// A mod may add something that blocks the player, who then stays where it is.
fn destination(me, way) {
    if me.can_step(way) { me.cell.next(way) } else { me.cell }
}

fn danger(cell, deadly, hunters) {
    if cell.has(deadly) { COST_OF_CERTAIN_LOSS }
    else if cell.is_next_to(hunters) { COST_OF_HUNTER_NEARBY }
    else { 0 }
}

// The cheapest way around the wrapping sea that can end in a meeting. The penguin mostly swims left, as fast as the
// player, so he must reach its row before it has passed him. And while both move, the number of steps between them
// stays odd or even, and only an odd number can come down to the winning 1.
fn cost_of_journey(from, to, board) {
    if from.steps_to(to) == 1 {
        return 0;
    }
    let right = (to.x - from.x + board.width) % board.width;
    let down = (to.y - from.y + board.height) % board.height;
    let cheapest = COST_OF_HUNTER_NEARBY;
    for columns in [right, right + board.width, right + 2 * board.width] {
        for rows in [down, board.height - down] {
            if columns > rows && (columns + rows) % 2 == 1 {
                cheapest = min(cheapest, columns * COST_OF_COLUMN + rows * COST_OF_ROW);
            }
        }
    }
    cheapest
}
