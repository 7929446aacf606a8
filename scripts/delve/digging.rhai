// Rooms and corridors. A room is an area.

const ROOM_TRIES = 200;

// Returns the rooms. Each is joined to an earlier one, so all are connected.
fn dig_dungeon(count, game) {
    let rooms = plan_rooms(count, game);
    let joined = [];
    // One corridor more than is needed often makes a loop, round which to escape.
    let corridors = corridor(middle(rooms[0]), middle(rooms[-1]), game);
    for centre in rooms.map(|room| middle(room)) {
        corridors |= corridor(centre, centre.nearest(joined) ?? centre, game);
        joined.push(centre);
    }
    let indoors = united(rooms, game);
    game.fill("wall", game.board.area);
    game.fill("cobbles", corridors);
    game.fill("flagstone", indoors);
    decorate(indoors, game);
    rooms
}

private fn plan_rooms(count, game) {
    let rooms = [];
    let free = game.board.area - game.board.edge.grown;
    for attempt in 0..ROOM_TRIES {
        let room = random_room(game.pick(free), game);
        if (room - free).is_empty {
            rooms.push(room);
            free -= room.grown_around.grown_around.grown_around;
        }
        if rooms.len == count {
            break;
        }
    }
    rooms
}

// From 5 by 4 cells to 8 by 6.
private fn random_room(corner, game) {
    game.board.rectangle(corner, corner.offset(4 + game.random(4), 3 + game.random(3)))
}

// Along a row, and then along a column.
private fn corridor(from, to, game) {
    let bend = game.cell(to.x, from.y);
    game.board.rectangle(from, bend) | game.board.rectangle(bend, to)
}

private fn middle(room) {
    let last = room.cells.pop();
    room.first.offset((last.x - room.first.x) / 2, (last.y - room.first.y) / 2)
}

private fn united(areas, game) {
    areas.reduce(|all, area| all | area, game.area(()))
}

// None of this affects the rules.
private fn decorate(indoors, game) {
    let walls = game.area("wall");
    game.fill("shadow", walls.shifted(DOWN) - walls);
    sprinkle("torch", walls & indoors.shifted(UP), 5, game);
    sprinkle("crack", indoors, 12, game);
    sprinkle("moss", indoors, 14, game);
    sprinkle("bones", indoors, 60, game);
}

private fn sprinkle(kind, cells, one_in, game) {
    game.scatter(kind, cells.len / one_in, cells);
}
