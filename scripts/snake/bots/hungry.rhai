// Takes the shortest way to the apple round its own body, or else any free cell.
fn choose_action(me, game) {
    let behind = game.area(me.body) - me.cell;
    me.way_to("apple", behind) ?? me.open_ways.find(|way| me.cell.next(way) !in behind)
}
