// A mover only occupies its next cell from half-way through the step. Until then it keeps a claim there, so that no
// other sets off for the same cell. The digger and the creatures ignore each other's claims: they are meant to collide.

// `blocked_by` is asked again as the step begins, when a mover's own claim, or a new blast, must no longer stop it.
fn can_enter(me, way) {
    me.can_step(way) && !me.cell.next(way).has(me.kind.respects)
}

fn set_off(me, game, way) {
    me.step(way);
    me.target = me.cell.next(way);
    game.create(me.kind.claim, me.target);
}

private fn end_claim(me, game) {
    if me.target != () {
        me.target.clear(me.kind.claim);
        me.target = ();
    }
}

// A claim that outlived its owner would block the cell for good.
fn destroy(mover, game) {
    end_claim(mover, game);
    mover.remove();
}
