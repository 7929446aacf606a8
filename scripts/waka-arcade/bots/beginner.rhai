// Plays like a newcomer: it goes for the nearest fruit, notices only ghosts that are close, and is often slow to react.

const SIGHT = 5;
// At this share of cells it presses nothing.
const HESITATION = 0.2;

fn choose_action(me, game) {
    if game.chance(HESITATION) {
        return;
    }
    let near = game.all("ghost").filter(|ghost| me.cell.steps_to(ghost) <= SIGHT);
    let hunters = near.filter(|ghost| is_dangerous(ghost));
    if hunters.is_empty {
        let prey = near.filter(|ghost| ghost.is_fleeing);
        return me.way_to(prey) ?? me.way_to(["fruit", "bonus_fruit"]);
    }
    me.way_to("fruit", game.area(hunters).grown.grown - me.cell) ?? me.open_ways.max_by(|way| {
        let cell = me.cell.next(way);
        cell.steps_to(cell.nearest(hunters))
    })
}
