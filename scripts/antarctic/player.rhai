// The player's penguin.

// It steps wherever the key says, even next to a whale.
fn steer_player(me, game) {
    me.pressed_way
}

// An ending here stops the round, so nobody else moves.
fn player_meets(me, other, game) {
    if other.is_a("penguin") {
        game.win("You found the lost penguin");
    } else if can_eat(me.kind, other.kind) {
        eat(me, other, game);
        game.emit("gulp");
    } else {
        me.remove();
        game.emit_at("lost", other, `{icon:${me.kind}} swam into {icon:${other.kind}}`);
        game.lose(`You swam into a ${other.kind}`);
    }
}
