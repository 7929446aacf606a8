// Tunnels lead off one side of the maze and onto the other.

// A speed of () is the kind's own.
fn set_ghost_speed(me, game) {
    me.speed = if me.cell.has("tunnel") { game.settings.speed / 2.0 } else { () };
}

// A tunnel is the one gap that the border may have.
fn check_border(game) {
    let gaps = game.first("waka").reach & game.board.edge;
    if (gaps & "tunnel").is_empty {
        super::check_border(game);
    } else if !(gaps - "tunnel").is_empty {
        refuse((gaps - "tunnel").first, "this map has a gap in its border that is no tunnel: write `t` here, or a wall");
    }
}
