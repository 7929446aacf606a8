//! The hovered cell: which cell the mouse, the cursor or a finger points at, and when none counts.

use super::helpers::{move_to, recorded_inputs, touch};
use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::tests::helpers::{centre_of, toy_game};
use crate::testing::Scratch;
use crate::view::SCREENS;

const HUD: &str = r#"hud: { "title": (side: "top", text: "Title"), "tip": (side: "pointer", text: "Preview") }"#;
const POKE: &str = r#"actions: { "poke": (keys: "MouseLeft") }"#;

/// Starts a turn-based game on an empty square board, with an item that follows the pointer.
fn field(side: usize, more_fields: &str) -> (Scratch, App) {
    let map = vec![".".repeat(side); side].join(" ");
    toy_game("turns", &map, &format!("{HUD}, {more_fields}"), "fn decide(me, game) {}")
}

/// Draws a frame, and returns its hovered cell.
fn hovered(app: &mut App) -> Option<(i32, i32)> {
    let shows_preview = app.draw().words().contains("Preview");
    let cell = app.game().unwrap().pointing().0;
    assert_eq!(shows_preview, cell.is_some());
    cell.map(|cell| (cell.x, cell.y))
}

#[test]
fn the_mouse_hovers_over_a_cell_but_not_off_the_board_or_under_a_pop_up() {
    let (_data, mut app) = field(5, "");
    assert_eq!(hovered(&mut app), None);
    move_to(&mut app, (1, 3));
    assert_eq!(hovered(&mut app), Some((1, 3)));
    for key in ["H", "P"] {
        app.press(key);
        assert_eq!(hovered(&mut app), None, "{key}");
        app.press(key);
        assert_eq!(hovered(&mut app), Some((1, 3)), "{key}");
    }
    move_to(&mut app, (-1, 3));
    assert_eq!(hovered(&mut app), None);
    move_to(&mut app, (0, 3));
    app.handle(&InputEvent::MouseMove(None));
    assert_eq!((hovered(&mut app), app.tick()), (None, 0));
}

#[test]
fn no_cell_is_hovered_under_the_end_screen() {
    let (_data, mut app) =
        toy_game("turns", ".....", HUD, r#"fn decide(me, game) {} fn end_tick(game) { game.win("Done"); }"#);
    app.press_and_settle("G");
    move_to(&mut app, (0, 0));
    app.assert_shows("Done");
    assert_eq!(hovered(&mut app), None);
}

#[test]
fn the_cursor_hovers_in_a_game_with_a_pointer() {
    let (_data, mut app) = field(5, POKE);
    move_to(&mut app, (1, 3));
    app.press("Up PadRight");
    assert_eq!(hovered(&mut app), Some((2, 2)));
}

#[test]
fn the_hovered_cell_follows_a_board_that_scrolls_and_stops_at_the_hud() {
    let (_data, mut app) = field(60, "window: (hud_over_board: true, fill: true)");
    app.draw();
    app.handle(&InputEvent::Wheel(6));
    move_to(&mut app, (30, 30));
    assert_eq!(hovered(&mut app), Some((30, 30)));
    app.press("L");
    assert!(hovered(&mut app).is_some_and(|(x, y)| x > 30 && y == 30));
    let title = app.position_of("Title");
    assert!(app.layout().cell_at(title).is_some());
    app.point_at("Title");
    assert_eq!(hovered(&mut app), None);
}

#[test]
fn a_tapped_cell_stays_hovered_and_its_preview_lets_the_next_tap_through() {
    let (_data, mut app) = field(7, POKE);
    app.use_screen(SCREENS[0]);
    assert_eq!(hovered(&mut app), None);
    let cell = centre_of(&app, (3, 3));
    touch(&mut app, cell);
    app.run(10);
    assert_eq!(hovered(&mut app), Some((3, 3)));
    let (x, y) = app.position_of("Preview");
    touch(&mut app, (cell.0.max(x), y));
    app.run(10);
    assert_eq!((hovered(&mut app), recorded_inputs(&app)), (Some((3, 2)), "poke@3,3 poke@3,2".to_owned()));
    app.press("G");
    assert_eq!(hovered(&mut app), None);
}

#[test]
fn a_cell_that_the_player_has_never_seen_is_not_hovered() {
    let sight = r#"variables: (seen: (), known: ()), window: (sight: (visible: "seen", remembered: "known"))"#;
    let script = r#"fn decide(me, game) {}
        fn start(game) { game.seen = game.area("wall"); game.known = game.area("ice"); }"#;
    let (_data, mut app) = toy_game("turns", "#~.", &format!("{HUD}, {sight}"), script);
    for (x, is_hovered) in [(0, true), (1, true), (2, false)] {
        move_to(&mut app, (x, 0));
        assert_eq!(hovered(&mut app).is_some(), is_hovered, "{x}");
    }
    app.press("F3");
    assert_eq!(hovered(&mut app), Some((2, 0)));
}
