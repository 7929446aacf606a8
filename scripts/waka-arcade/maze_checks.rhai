// What makes a maze playable. These checks add to those of Waka Waka, and replace two of them.

fn validate(game) {
    check_round_table(game);
    // A board without a map is still empty here, because `start` generates its maze.
    if !game.has_map {
        return;
    }
    super::validate(game);
    check_next_mazes(game);
    check_doors(game);
    if game.count("waka") == 1 {
        check_houses(game);
        check_shut_in(game);
    }
}

fn check_fruit(game) {
    if game.count("fruit") == 0 {
        refuse("this maze has no fruit: it needs at least one `.`");
    }
}

// The only gaps in the border are tunnels, which are open at both the left edge and the right edge.
fn check_border(game) {
    let board = game.board;
    let reach = game.first("waka").reach;
    let gaps = reach & (board.row(0) | board.row(board.height - 1));
    if !gaps.is_empty {
        let way_out = gaps.cells.min_by(|cell| game.first("waka").cell.steps_to(cell));
        refuse(way_out, "Waka could walk out of the maze to this cell: close the gap in the border with `#`");
        return;
    }
    let blind_ends = (reach & board.column(0)) - reach.shifted(RIGHT);
    blind_ends |= (reach & board.column(board.width - 1)) - reach.shifted(LEFT);
    if !blind_ends.is_empty {
        refuse(blind_ends, "this tunnel's other end is blocked: open this row at the other edge, or close this end");
    }
}

private fn check_doors(game) {
    let doors = game.area("door");
    let stray_doors = doors - doors.connected_to(game.area("house").grown);
    if !stray_doors.is_empty {
        warn(stray_doors, "this door leads to no ghost house, so it acts as a wall: put `h` behind it");
    }
}

// Ghosts that leave or return to a house pass through anything but walls.
private fn check_houses(game) {
    let sealed = game.area("house") - (game.board.area - "wall").connected_to(game.first("waka"));
    if !(sealed & "ghost").is_empty {
        refuse(sealed & "ghost", "this ghost cannot get out of its house: join the house to the maze with `=`");
    } else if !sealed.is_empty {
        warn(sealed, "no ghost can get into this house: join it to the maze with `=`");
    }
}

private fn check_shut_in(game) {
    let out_of_reach = game.board.area - game.first("waka").reach;
    let idle_ghosts = (out_of_reach & "ghost") - "house";
    if !idle_ghosts.is_empty {
        warn(idle_ghosts, "this ghost can never reach Waka: only a ghost that starts on `h` leaves through a door");
    }
    if !(out_of_reach & "bonus_spot").is_empty {
        warn(out_of_reach & "bonus_spot", "Waka cannot reach this spot, so its bonus fruit cannot be collected");
    }
}
