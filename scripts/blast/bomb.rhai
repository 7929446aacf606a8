// Bombs, blasts and crates.

const FUSE_TICKS = 150;
const FLAME_TICKS = 30;

fn can_drop(me, game) {
    !me.cell.has("bomb") && game.all("bomb").filter(|bomb| bomb.owner == me).len < game.settings.bombs
}

fn drop_bomb(me, game) {
    if can_drop(me, game) {
        let bomb = game.create("bomb", me);
        bomb.owner = me;
        bomb.range = me.range;
        bomb.start_timer("explode", FUSE_TICKS);
        game.emit("drop");
    }
}

// The cross around a bomb, or around a bomber who is thinking of one. An arm ends before a wall, or on a crate.
fn blast_cells(source) {
    let cells = [source.cell];
    for way in WAYS {
        for steps in 1..=source.range {
            let cell = source.cell.ahead(way, steps);
            if !cell.on_board || cell.has("wall") { break; }
            cells.push(cell);
            if cell.has("crate") { break; }
        }
    }
    cells
}

fn explode(me, game) {
    let cells = blast_cells(me);
    me.remove();
    for cell in cells {
        burn(cell, game);
    }
    game.emit("boom");
}

// A timer of 0 that a timer's hook starts runs in the same tick, so a whole chain goes off at once.
fn burn(cell, game) {
    cell.entity("bomb")?.start_timer("explode", 0);
    cell.clear(["flame", "pick_up"]);
    game.create("flame", cell).start_timer("burn_out", FLAME_TICKS);
}

// A crate stands until its flame dies, so it stops every blast of a chain and shields what it holds.
fn burn_out(me, game) {
    if me.cell.has("crate") {
        open_crate(me.cell, game);
    }
    me.remove();
}

fn open_crate(cell, game) {
    cell.clear("crate");
    if game.random(100) < game.settings.pick_ups {
        game.create(game.pick(["range_up", "speed_up"]), cell);
    }
}

// The flames, and the cells that these bombs will burn.
private fn danger_from(bombs, game) {
    bombs.reduce(|area, bomb| area | blast_cells(bomb), game.area("flame"))
}

// The debug overlay.
fn overlay(game) {
    mark_cell(danger_from(game.all("bomb"), game), "#ff5d4d");
}
