// Beetles and moths, and the blast in which anything alive ends.

const BLAST_TICKS = 24;

// The side on which it keeps the wall when it heads that way.
private fn wall_side(me, way) {
    if me.kind.hand == "left" { way.anticlockwise } else { way.clockwise }
}

// One that began with no wall at its side would only go round in circles.
private fn find_wall(me) {
    me.heading = WAYS.find(|way| !me.can_step(wall_side(me, way))) ?? me.heading;
}

fn follow_wall(me, game) {
    let side = wall_side(me, me.heading);
    let way = [side, me.heading, side.opposite, me.heading.opposite].find(|way| can_enter(me, way));
    if way != () { act("set_off", way) }
}

private fn get_bitten(me, creature, game) {
    explode(me, game);
}

// A blast clears three cells by three, but for bedrock, pegs and the exit.
fn explode(victim, game) {
    let leaves = victim.kind.leaves;
    for cell in game.area(victim.cell).grown_around {
        cell.clear(["earth", "brittle"]);
        if !cell.has(["wall", "exit"]) {
            burn(cell, leaves, game);
        }
    }
    game.emit("boom");
}

private fn burn(cell, leaves, game) {
    for mover in cell.entities("mover") {
        if mover.is_a("digger") {
            lose_life(game);
        }
        destroy(mover, game);
    }
    let blast = game.create("blast", cell);
    blast.leaves = leaves;
    blast.start_timer("burn_out", BLAST_TICKS);
}

// A mover that was already on its way in keeps the cell.
private fn burn_out(me, game) {
    if me.leaves != () && !me.cell.has(["mover", "claim"]) {
        game.create(me.leaves, me.cell);
    }
    me.remove();
}
