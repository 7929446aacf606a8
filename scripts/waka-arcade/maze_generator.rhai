// Makes a new maze on an empty board of 28 by 36 cells.
//
// The maze starts as a grid of corridors with small blocks between them. Corridors are then walled up in a random
// order, which joins the blocks into bars, L's and T's. A corridor stays open if the maze would be worse without it, so
// the maze is playable after every step. All coordinates are those of the left half, which is mirrored.

// The columns and rows of the grid, and the rows of the tunnels. A maze takes one entry of each list. Two tunnels need
// two rows of the grid between them, because the walls beside them would turn a single row into a dead end.
const GRID_COLUMNS = [[1, 4, 9, 12], [1, 5, 9, 12], [1, 6, 9, 12]];
const GRID_ROWS = [[4, 7, 11, 14, 17, 20, 23, 26, 29, 32], [4, 8, 11, 14, 17, 20, 23, 26, 29, 32]];
const TUNNEL_ROWS = [[14], [17], [20], [23], [14, 23], [14, 26], [17, 26]];

// The fixed parts of every maze, as rectangles: [left, top, right, bottom].
const MAZE = [0, 3, 13, 33];
const INSIDE_BORDER = [1, 4, 13, 32];
const HOUSE_AND_RING = [9, 14, 13, 20];
const HOUSE_FLOOR = [11, 16, 13, 18];
const DOOR = [13, 15, 13, 15];
const WAKA_START = [13, 26, 13, 26];
// One superfruit lies in or near each of these.
const SUPERFRUIT_CORNERS = [[1, 5, 2, 9], [1, 28, 2, 31]];

// The most cells that a block may grow to, in each pass over the maze. The first pass joins up the smallest blocks.
const LARGEST_BLOCKS = [16, 30];
// The most cells that a corridor may run without a fork.
const LONGEST_CORRIDOR = 14;
// The chance that one try may wall up a corridor along the border, which leaves a notch in the maze's outline.
const NOTCH_CHANCE = 0.06;

fn generate_maze(game) {
    let tunnels = pick_tunnels(game);
    let without_fruit = tunnels | part(game, HOUSE_AND_RING) | part(game, WAKA_START);
    let corridors = grid_of_corridors(game, tunnels);
    for largest_block in LARGEST_BLOCKS {
        corridors = thin_out(game, corridors, without_fruit, largest_block);
    }

    game.fill("wall", part(game, MAZE) - corridors);
    game.fill("tunnel", tunnels);
    game.fill("fruit", corridors - without_fruit);
    for corner in SUPERFRUIT_CORNERS {
        let cell = game.pick(rectangle(game, corner)).nearest(game.area("fruit").cells);
        game.fill("superfruit", with_mirror_image(game, [cell]));
    }
    game.fill("house", part(game, HOUSE_FLOOR));
    game.fill("door", part(game, DOOR));
    place_starts(game);
}

private fn place_starts(game) {
    game.create("chaser", game.cell(13, 14));
    game.create("ignorant", game.cell(11, 17));
    game.create("ambusher", game.cell(13, 17));
    game.create("whim", game.cell(15, 17));
    game.create("bonus_spot", game.cell(13, 20));
    game.create("waka", game.cell(13, 26));
}

private fn pick_tunnels(game) {
    let tunnels = game.area([]);
    for y in game.pick(TUNNEL_ROWS) {
        tunnels |= part(game, [0, y, 3, y]);
    }
    tunnels
}

// The full grid, except for the ghost house and the two rows of wall above and below each tunnel.
private fn grid_of_corridors(game, tunnels) {
    let grid = game.area([]);
    for x in game.pick(GRID_COLUMNS) {
        grid |= game.board.column(x);
    }
    for y in game.pick(GRID_ROWS) {
        grid |= game.board.row(y);
    }
    grid = with_mirror_image(game, grid & rectangle(game, INSIDE_BORDER));
    for dy in -2..=2 {
        grid -= tunnels.shifted(0, dy);
    }
    (grid - part(game, HOUSE_FLOOR).grown_around) | tunnels
}

// Tries from each cell to wall up the corridor that it lies in, from fork to fork. The cells in `kept` stay open.
private fn thin_out(game, corridors, kept, largest_block) {
    let inside = part(game, INSIDE_BORDER);
    let along_border = inside & (game.board.area - inside).grown;
    for cell in game.shuffle((corridors & rectangle(game, INSIDE_BORDER)).cells) {
        let closed = without_forks(corridors).connected_to(cell);
        let spared = if game.chance(NOTCH_CHANCE) { kept } else { kept | along_border };
        if closed.is_empty || !(closed & spared).is_empty {
            continue;
        }
        let rest = corridors - with_mirror_image(game, closed);
        let block = (inside - rest).connected_to(closed);
        if block.len <= largest_block && forks_often(rest, closed) && has_no_trap(game, rest, closed) {
            corridors = rest;
        }
    }
    corridors
}

// Whether the corridors that pass the two ends of `closed` are short enough.
private fn forks_often(corridors, closed) {
    let stretches = without_forks(corridors);
    (closed.grown & stretches).cells.all(|end| stretches.connected_to(end).len <= LONGEST_CORRIDOR)
}

// A corridor with the same wall on both sides would be a dead end, or the only way out of a pocket.
private fn has_no_trap(game, corridors, closed) {
    let wall = (game.board.area - corridors).connected_to(closed);
    let flanked = (wall.shifted(LEFT) & wall.shifted(RIGHT)) | (wall.shifted(UP) & wall.shifted(DOWN));
    (corridors & flanked).is_empty && corridors.connected_to(corridors.first) == corridors
}

private fn without_forks(corridors) {
    corridors.with_neighbours(corridors, 2)
}

// A rectangle of the left half, together with its mirror image.
private fn part(game, sides) {
    with_mirror_image(game, rectangle(game, sides))
}

private fn rectangle(game, sides) {
    game.board.rectangle(game.cell(sides[0], sides[1]), game.cell(sides[2], sides[3]))
}

private fn with_mirror_image(game, cells) {
    let both = game.area(cells);
    for cell in cells {
        both |= game.cell(game.board.width - 1 - cell.x, cell.y);
    }
    both
}
