// Waka: forgiving turns, his fruit, and being caught.

// A key that comes late still takes the turn, as long as Waka has not left the cell of the junction.
fn remember_key(me, game) {
    super::remember_key(me, game);
    let is_sideways = me.pressed_way in [me.heading.clockwise, me.heading.anticlockwise];
    if is_sideways && me.cell == me.last_centre && me.can_step(me.pressed_way) {
        me.place(me.cell);
    }
}

private fn track_waka(me) {
    if me.is_aligned {
        me.last_centre = me.cell;
    }
    if !me.held_ways.is_empty && me.wanted !in me.held_ways && !has_turn_to_take(me) {
        // A key that is still down takes over, such as one that was held while the game said READY.
        me.wanted = me.held_ways[0];
    }
}

// Whether the remembered key is for a turn that Waka may yet come to.
private fn has_turn_to_take(me) {
    let is_stuck = me.is_aligned && !me.can_step(me.heading) && !me.can_step(me.wanted);
    me.wanted != () && me.wanted != me.heading && !is_stuck
}

fn collect_fruit(me, game) {
    super::collect_fruit(me, game);
    if game.fruit == 0 {
        finish_round(game);
    } else {
        offer_bonus_if_due(game);
    }
}

// The game stands still for a moment, so that the player sees what went wrong. The life is lost in the next tick.
fn catch_waka(game) {
    game.emit("waka_caught");
    game.start_timer("fall", 0);
    game.stop_tick();
}

private fn fall(game) {
    award_extra_life(game);
    lose_life(game.first("waka"), game);
    game.stop_tick();
}

// Each life begins like the round, except that eaten fruit stays eaten.
fn send_everyone_home(game) {
    super::send_everyone_home(game);
    game.stop_timer("end_fright");
    end_fright(game);
    begin_phase(game, 0);
    game.board.area.clear("bonus_fruit");
    game.anger_stage = 0;
    game.siren_event = ();
    line_up_ghosts(game);
    set_speeds(game);
}
