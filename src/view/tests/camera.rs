//! Views of boards that are larger than the window, and of those that are only partly seen.

use super::helpers::{colour_at, colour_of, items, layout, load_assets, picture};
use crate::pack::Colour;
use crate::play::Play;
use crate::testing::{play_words, start_toy, toy};
use crate::view::board::Camera;
use crate::view::raster::Rect;
use crate::world::Cell;

const RED: Colour = Colour::hex(0xff0000);
const BLUE: Colour = Colour::hex(0x0000ff);

/// A game in which `a` goes right in each turn. The board is ice, with walls in column 0 and `b` in every fifth column.
fn walker(side: i64, start: (i64, i64), extra_fields: &str) -> Play {
    let wraps = extra_fields.contains("wrap");
    let patch = format!(
        r#"map: (file: None), board: (width: {side}, height: {side}, wrap_x: {wraps}, wrap_y: {wraps}),
        kinds: {{ "a": (blocked_by: [], look: (tint: "red")), "b": (look: (tint: "green", scale: 0.2)),
            "ice": (look: (tint: "white")), "wall": (look: (tint: "blue")) }}, {extra_fields}"#
    );
    let script = format!(
        r#"fn decide(me, game) {{ RIGHT }}
        fn start(game) {{
            game.fill("ice", game.board.area);
            game.fill("wall", game.board.column(0));
            let crowd = game.board.column(0);
            for x in range(5, game.board.width, 5) {{ crowd |= game.board.column(x); }}
            game.fill("b", crowd);
            game.create("a", game.cell{start:?});
        }}"#
    );
    start_toy(&toy("turns", "", &patch, &script))
}

const VIEW: &str = r#"window: (view: (9, 7), follow: "a")"#;

fn corner_cells(play: &Play) -> [(i32, i32); 2] {
    let layout = layout(play);
    let Rect { x, y, width, height } = layout.board;
    [(x, y), (x + width - 1, y + height - 1)].map(|point| layout.cell_at(point).map(|cell| (cell.x, cell.y)).unwrap())
}

#[test]
fn the_view_keeps_its_entity_in_the_middle_and_stops_at_the_edges() {
    assert_eq!(corner_cells(&walker(40, (20, 10), VIEW)), [(16, 7), (24, 13)]);
    assert_eq!(corner_cells(&walker(40, (1, 38), VIEW)), [(0, 33), (8, 39)]);
    let mut play = walker(40, (20, 10), VIEW);
    play_words(&mut play, "go");
    let assets = load_assets(&play);
    let left_edges =
        [0.0, 0.5, 1.0].map(|glide| Camera::default().layout(play.game(), &assets, glide).rect(Cell::new(20, 10)).x);
    assert_eq!(left_edges, [216, 192, 168]);
}

#[test]
fn a_view_by_screens_jumps_when_its_entity_leaves_it() {
    let mut play = walker(40, (16, 10), r#"window: (view: (9, 7), follow: "a", scroll: "screens")"#);
    for expected in [[(9, 7), (17, 13)], [(18, 7), (26, 13)]] {
        play_words(&mut play, "go");
        assert_eq!(corner_cells(&play), expected);
    }
}

#[test]
fn on_a_board_that_wraps_the_view_goes_on_across_the_edge() {
    let mut play = walker(40, (38, 1), &format!("{VIEW} /* wrap */"));
    for x in [39, 0, 1] {
        play_words(&mut play, "go");
        assert_eq!(corner_cells(&play), [((x + 36) % 40, 38), ((x + 4) % 40, 4)]);
        assert_eq!(colour_at(&play, layout(&play).board.centre()), RED);
        let wall = layout(&play).rect(Cell::new(0, 39));
        assert_eq!(colour_at(&play, (wall.x, wall.y)), BLUE);
        assert_eq!(colour_of(&play, 0, 39), Colour::hex(0x008000));
    }
}

#[test]
fn a_huge_board_draws_no_more_than_a_small_one_with_the_same_view() {
    assert_eq!(items(&walker(1000, (520, 500), VIEW), 1.0, false), items(&walker(40, (20, 20), VIEW), 1.0, false));
}

#[test]
fn nothing_spills_out_of_the_view() {
    let mut play = walker(40, (20, 10), VIEW);
    play_words(&mut play, "go");
    let board = layout(&play).board;
    assert_eq!(board, Rect::new(24, 80, 432, 336));
    assert_eq!([(23, 100), (456, 100), (100, 79), (100, 416)].map(|point| colour_at(&play, point)), [Colour::BLACK; 4]);
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_and_comes_back_to_the_whole_board() {
    let play = walker(121, (60, 60), "");
    let (game, assets) = (play.game(), load_assets(&play));
    let mut camera = Camera::default();
    let whole = camera.layout(game, &assets, 1.0);
    (0..4).for_each(|_| camera.zoom(true, whole.board.centre(), game, &assets));
    let point = (100, 300);
    let cell = camera.layout(game, &assets, 1.0).cell_at(point);
    for size in [16.0, 24.0, 32.0] {
        camera.zoom(true, point, game, &assets);
        let layout = camera.layout(game, &assets, 1.0);
        assert_eq!((layout.cell_size, layout.cell_at(point)), (size, cell));
    }
    (0..20).for_each(|_| camera.zoom(false, point, game, &assets));
    assert_eq!(camera.layout(game, &assets, 1.0), whole);
}

#[test]
fn a_small_board_can_fill_its_window() {
    assert_eq!(["", "window: (fill: true)"].map(|patch| layout(&walker(5, (1, 1), patch)).board.height), [240, 430]);
}

#[test]
fn unseen_cells_are_hidden_and_remembered_ones_dimmed_without_their_entities() {
    let patch = r#"variables: (seen: (), known: ()), window: (sight: (visible: "seen", remembered: "known", dimming: 0.5)),
        kinds: { "ice": (look: (tint: "white")), "b": (look: (tint: "red")) }"#;
    let script = r#"fn decide(me, game) {}
        fn start(game) {
            game.fill("ice", game.board.area);
            game.seen = game.area([game.cell(0, 0), game.cell(1, 0)]);
            game.known = game.seen | [game.cell(2, 0), game.cell(3, 0)];
        }"#;
    let play = start_toy(&toy("turns", ".b.b.b", patch, script));
    let grey = Colour::hex(0x808080);
    let colours = [0, 1, 2, 3, 4, 5].map(|x| colour_of(&play, x, 0));
    assert_eq!(colours, [Colour::WHITE, RED, grey, grey, Colour::BLACK, Colour::BLACK]);
}

#[test]
fn sight_in_a_variable_that_holds_no_area_is_a_located_error() {
    let patch = r#"variables: (seen: ()), window: (sight: (visible: "seen"))"#;
    let script = "fn decide(me, game) {} fn start(game) { game.seen = [game.cell(0, 0)]; }";
    let play = start_toy(&toy("turns", "a", patch, script));
    let message = picture(&play).err().unwrap().render(200);
    assert!(message.contains("needs an area or () in `seen`, which holds [(0, 0)]"));
    assert!(message.contains("toy.patch.ron:1:"));
}
