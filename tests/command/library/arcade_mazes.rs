//! The shapes of Waka Waka Arcade's drawn and generated mazes, checked from their cells alone.

use std::collections::BTreeSet;

use gridling::{Game, Options};

type Cell = (i32, i32);
type Cells = BTreeSet<Cell>;

const DRAWN_MAZES: [&str; 4] = ["rounds", "brickworks", "cathedral", "citadel"];
const WIDTH: i32 = 28;
const SEEDS: u64 = 200;

fn cells_with(game: &Game, kind: &str) -> Cells {
    game.cells_with(kind).unwrap().into_iter().collect()
}

/// The four cells next to a cell. The board wraps from side to side.
fn neighbours((x, y): Cell) -> [Cell; 4] {
    [((x + 1) % WIDTH, y), ((x + WIDTH - 1) % WIDTH, y), (x, y - 1), (x, y + 1)]
}

/// The cells that a walk from `start` can reach without entering one of `blocked`.
fn reach(start: Cell, blocked: &Cells) -> Cells {
    let (mut seen, mut waiting) = (Cells::from([start]), vec![start]);
    while let Some(cell) = waiting.pop() {
        assert!((3..34).contains(&cell.1), "the border has a gap");
        waiting.extend(neighbours(cell).into_iter().filter(|next| !blocked.contains(next) && seen.insert(*next)));
    }
    seen
}

/// Asserts all that the manual says of every bundled maze.
fn assert_is_good_maze(game: &Game) {
    assert_eq!(game.size(), (WIDTH, 36));
    for kind in ["wall", "door", "house", "tunnel", "fruit", "superfruit"] {
        let cells = cells_with(game, kind);
        assert!(cells.iter().all(|&(x, y)| cells.contains(&(WIDTH - 1 - x, y))), "{kind} is not symmetrical:\n{game}");
    }
    let the_only = |kind: &str| {
        let cells = game.cells_with(kind).unwrap();
        assert_eq!(cells.len(), 1, "there must be one {kind}:\n{game}");
        cells[0]
    };
    let [walls, doors, house, tunnels] = ["wall", "door", "house", "tunnel"].map(|kind| cells_with(game, kind));
    let corridors = reach(the_only("waka"), &(&walls | &doors));
    assert!(corridors.is_disjoint(&house), "the house is open:\n{game}");
    assert!(house.is_subset(&reach(the_only("waka"), &walls)), "the house has no way out:\n{game}");
    assert_eq!(walls.len() + doors.len() + house.len() + corridors.len(), 28 * 31, "not connected:\n{game}");

    for &(x, y) in &corridors {
        let exits = neighbours((x, y)).into_iter().filter(|next| corridors.contains(next)).count();
        assert!(exits >= 2, "({x}, {y}) is a dead end:\n{game}");
        let square = [((x + 1) % WIDTH, y), (x, y + 1), ((x + 1) % WIDTH, y + 1)];
        assert!(!square.iter().all(|cell| corridors.contains(cell)), "({x}, {y}) begins an open square:\n{game}");
    }

    let mouths: Cells = corridors.iter().copied().filter(|&(x, _)| x == 0).collect();
    assert!((1..=2).contains(&mouths.len()) && mouths.is_subset(&tunnels), "wrong tunnels:\n{game}");
    let fruit = cells_with(game, "fruit");
    assert!(fruit.is_subset(&corridors) && (200..=300).contains(&fruit.len()), "wrong fruit:\n{game}");
    assert_eq!(cells_with(game, "superfruit").len(), 4, "{game}");
    assert!(corridors.contains(&the_only("bonus_spot")), "{game}");
    let (x, y) = the_only("chaser");
    assert!(corridors.contains(&(x, y)) && doors.contains(&(x, y + 1)), "the chaser is not at the door:\n{game}");
    assert!(["ambusher", "ignorant", "whim"].into_iter().all(|kind| house.contains(&the_only(kind))), "{game}");
}

#[test]
fn drawn_mazes_are_symmetrical_and_connected_without_dead_ends() {
    for name in DRAWN_MAZES {
        assert_is_good_maze(&Options::new("waka-arcade").map(name).load().unwrap().start(0).unwrap());
    }
}

#[test]
fn generated_mazes_are_symmetrical_and_connected_without_dead_ends_and_all_differ() {
    let pack = Options::new("waka-arcade").set("firstRound", DRAWN_MAZES.len() + 1).load().unwrap();
    let mut layouts: Vec<Cells> = Vec::new();
    for seed in 0..SEEDS {
        let game = pack.start(seed).unwrap();
        assert_is_good_maze(&game);
        layouts.push(cells_with(&game, "wall"));
    }
    assert_eq!(BTreeSet::from_iter(&layouts).len(), layouts.len(), "two seeds give the same maze");
    let changed_cells: usize = layouts.windows(2).map(|pair| (&pair[0] ^ &pair[1]).len()).sum();
    assert!(changed_cells / layouts.len() > 100, "the mazes are too much alike");
}
