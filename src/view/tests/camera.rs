//! Views of boards that are larger than the window, and of those that are only partly seen.

use super::helpers::{board_on, colour_at, colour_of, items, layout, load_assets, picture, screen, usual_surface};
use crate::pack::Colour;
use crate::play::Play;
use crate::testing::{load, play_words, start_toy, toy};
use crate::view::board::Camera;
use crate::view::raster::{Rect, Surface};
use crate::view::scene::FrameLayout;
use crate::world::Cell;

const RED: Colour = Colour::hex(0xff0000);
const BLUE: Colour = Colour::hex(0x0000ff);

/// One item that is placed by pixel puts a game on its canvas.
const ON_CANVAS: &str = r#"hud: { "blank": (x: 0, text: "") }"#;

fn walker(side: i64, start: (i64, i64), extra_fields: &str) -> Play {
    flexible_walker(side, start, &format!("{ON_CANVAS}, {extra_fields}"))
}

/// A game in which `a` goes right in each turn. The board is ice, with walls in column 0 and `b` in every fifth column.
fn flexible_walker(side: i64, start: (i64, i64), extra_fields: &str) -> Play {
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
    let room = board_on(&play, usual_surface(&play, &assets), Camera::default()).room;
    let left_edges = [0.0, 0.5, 1.0]
        .map(|glide| Camera::default().place(play.game(), &assets, &room, glide).rect(Cell::new(20, 10)).x);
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
    let surface = usual_surface(&play, &load_assets(&play));
    let mut camera = Camera::default();
    let whole = board_on(&play, surface, camera);
    (0..4).for_each(|_| zoom(&mut camera, true, whole.area().centre(), &play, surface));
    let point = (100, 300);
    let cell = board_on(&play, surface, camera).cell_at(point);
    for size in [16.0, 24.0, 32.0] {
        zoom(&mut camera, true, point, &play, surface);
        let board = board_on(&play, surface, camera);
        assert_eq!((board.cell_size(), board.cell_at(point)), (size, cell));
    }
    (0..20).for_each(|_| zoom(&mut camera, false, point, &play, surface));
    assert_eq!(board_on(&play, surface, camera), whole);
}

fn zoom(camera: &mut Camera, zooms_in: bool, pivot: (i32, i32), play: &Play, surface: Surface) {
    camera.zoom(zooms_in, pivot, &board_on(play, surface, *camera), play.game(), &load_assets(play));
}

const FOLLOWED: &str = r#"window: (follow: "a")"#;

#[test]
fn a_phone_follows_the_player_at_any_density_and_zooms_out_to_the_whole_board() {
    let play = flexible_walker(60, (40, 30), FOLLOWED);
    for density in [1.0, 1.25, 2.625, 3.0] {
        let (phone, mut camera) = (screen(390, 664, density), Camera::default());
        let board = board_on(&play, phone, camera);
        assert!((16.0..23.0).contains(&board.cell_size()), "{density}: {}", board.cell_size());
        assert_eq!(board.area(), phone.bounds());
        assert_eq!(board.cell_at(board.area().centre()), Some(Cell::new(40, 30)));
        (0..8).for_each(|_| zoom(&mut camera, false, (0, 0), &play, phone));
        let board = board_on(&play, phone, camera);
        assert!(!board.layout.scrolls() && board.area().width > 350, "{density}");
    }
    assert!(!board_on(&play, screen(1366, 768, 1.0), Camera::default()).layout.scrolls());
}

#[test]
fn a_board_takes_most_of_its_room_with_cells_of_whole_pixels() {
    for (side, fields) in [(7, ""), (20, "/* wrap */"), (41, ""), (300, ""), (2, "window: (fill: true)")] {
        let play = flexible_walker(side, (1, 1), fields);
        for density in [1.0, 1.25, 2.625, 3.0] {
            let board = board_on(&play, screen(1366, 768, density), Camera::default());
            let size = board.layout.cell_size;
            assert!((652..=768).contains(&board.area().height), "{side} at {density}: {:?}", board.area());
            assert!(size < 4.0 || size.fract() == 0.0, "{side} at {density}: {size}");
        }
    }
}

#[test]
fn off_a_canvas_a_view_fills_the_screen_unless_it_scrolls_by_screens() {
    let area = |scroll: &str| {
        let fields = format!(r#"window: (view: (9, 7), follow: "a", scroll: "{scroll}")"#);
        board_on(&flexible_walker(40, (20, 10), &fields), screen(1200, 700, 1.0), Camera::default()).area()
    };
    assert_eq!(area("smooth"), Rect::new(0, 0, 1200, 700));
    assert_eq!(area("screens"), Rect::around((600, 350), 9 * 96, 7 * 96));
}

#[test]
fn a_zoom_keeps_its_meaning_when_the_screen_is_resized() {
    let play = flexible_walker(60, (40, 30), FOLLOWED);
    let (phone, turned, desktop) = (screen(390, 664, 3.0), screen(664, 300, 3.0), screen(1366, 768, 1.0));
    let mut camera = Camera::default();
    zoom(&mut camera, true, (0, 0), &play, phone);
    assert_eq!([phone, turned, desktop].map(|surface| board_on(&play, surface, camera).cell_size()), [24.0; 3]);
    (0..8).for_each(|_| zoom(&mut camera, false, (0, 0), &play, phone));
    assert!(camera.is_zoomed() && !board_on(&play, turned, camera).layout.scrolls());
    zoom(&mut camera, false, (0, 0), &play, desktop);
    assert!(!camera.is_zoomed());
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

#[test]
fn a_close_up_of_the_arcade_shows_waka_and_a_ghost() {
    let play = Play::start(&load("waka-arcade"), 0).result.unwrap();
    let (game, assets) = (play.game(), load_assets(&play));
    for (width, height) in [(630, 250), (400, 220), (330, 160)] {
        let room = FrameLayout::bare(screen(width, height, 1.0)).room;
        let layout = Camera::for_small_picture(game, &assets, &room).place(game, &assets, &room, 1.0).layout;
        let is_in_view = |cell| layout.rect(cell).overlap(room.clip) == layout.rect(cell);
        let in_view = game.state().entities.iter().filter(|entity| is_in_view(entity.cell));
        let kinds = Vec::from_iter(in_view.map(|entity| game.rules().kinds[entity.key.kind].name.as_str()));
        assert!(layout.scrolls() && kinds.contains(&"waka") && kinds.len() > 1, "{width}x{height}: {kinds:?}");
    }
}
