//! Pointing at cells with the mouse or the keyboard cursor: clicks, drags, painting, and walking to a clicked cell.

use super::helpers::{move_to, recorded_inputs};
use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{SETTLE_FRAMES, device_key};
use crate::app::tests::helpers::{bundled_game, centre_of, toy_game};
use crate::testing::{pixels, variable};
use crate::view::board_text;

const MINEFIELD: &str = "*#*#* ##### *#*#*";
/// A board of Gems on which swapping the first two gems of the middle row makes a line of rubies.
const GEMS: &str = "ertas resta arsep";

fn drag(app: &mut App, button: &str, cells: &[(i32, i32)]) {
    app.handle(&InputEvent::MouseDown(device_key(button), centre_of(app, cells[0])));
    for &cell in cells {
        move_to(app, cell);
        app.run(1);
    }
    app.handle(&InputEvent::Release(device_key(button)));
}

fn board(app: &App) -> String {
    board_text(app.play().game().world(), app.play().game().rules()).join(" ")
}

#[test]
fn a_click_is_one_turn_however_long_it_lasts_and_none_off_the_board() {
    let (_data, mut app) = bundled_game("mines", MINEFIELD);
    drag(&mut app, "MouseRight", &[(0, 0); SETTLE_FRAMES]);
    drag(&mut app, "MouseLeft", &[(1, 0), (2, 0)]);
    drag(&mut app, "MouseLeft", &[(-1, 0)]);
    app.run(SETTLE_FRAMES);
    assert_eq!(recorded_inputs(&app), "flag@0,0 dig@1,0");
}

#[test]
fn hovering_is_drawn_but_is_not_an_input() {
    let (_data, mut app) = bundled_game("mines", MINEFIELD);
    app.handle(&InputEvent::MouseMove(None));
    let plain = app.draw();
    move_to(&mut app, (1, 1));
    let first = app.draw();
    move_to(&mut app, (2, 1));
    assert!(!first.looks_like(&plain) && !app.draw().looks_like(&first));
    app.run(SETTLE_FRAMES);
    assert_eq!(app.tick(), 0);
}

#[test]
fn keys_and_a_pad_play_a_pointer_game_through_the_cursor() {
    for keys in ["Up F Left Space", "I F J Space", "PadUp PadB PadLeft PadA"] {
        let (_data, mut app) = bundled_game("mines", MINEFIELD);
        app.press(keys);
        assert_eq!(board(&app), "*.F#* ##### *#*#*", "{keys}");
        app.hold("Right", SETTLE_FRAMES);
        app.press("Left Space");
        assert_eq!(board(&app), "*.F.* ##### *#*#*");
    }
}

#[test]
fn a_drag_may_be_one_sweep_or_two_presses() {
    let by_sweeping = |app: &mut App| drag(app, "MouseLeft", &[(0, 1), (1, 1)]);
    let by_clicking = |app: &mut App| {
        for cell in [(3, 0), (3, 0), (0, 1), (-1, 0), (1, 1)] {
            app.click(centre_of(app, cell));
        }
    };
    let by_keys = |app: &mut App| app.press("Left Left Space Right Space");
    for gesture in [by_sweeping, by_clicking, by_keys] {
        let (_data, mut app) = bundled_game("gems", GEMS);
        gesture(&mut app);
        app.run(SETTLE_FRAMES);
        assert_eq!(recorded_inputs(&app), "swap@0,1..1,1");
    }
}

#[test]
fn painting_leaves_no_gaps_and_stays_on_the_board() {
    let (_data, mut app) = bundled_game("life", "..... ..... .....");
    drag(&mut app, "MouseLeft", &[(0, 0), (9, 0), (4, 2)]);
    move_to(&mut app, (0, 2));
    app.run(SETTLE_FRAMES);
    assert_eq!(board(&app), "OOOOO ....O ....O");
}

#[test]
fn a_click_walks_around_boxes_and_pushes_only_an_adjacent_one() {
    let (_data, mut app) = bundled_game("sokoban", "####### #@$--.# #---#-# #######");
    let mut click = |x, y| {
        app.click(centre_of(&app, (x, y)));
        app.run(SETTLE_FRAMES);
        let (x, y) = pixels(&app.play(), "keeper")[0];
        (x / 16, y / 16, variable(&app.play(), "moves"), variable(&app.play(), "pushes"))
    };
    let expected = |x, y, moves: &str, pushes: &str| (x, y, moves.to_owned(), pushes.to_owned());
    assert_eq!(click(5, 2), expected(5, 2, "7", "0"));
    assert_eq!(click(2, 1), expected(5, 2, "7", "0"));
    assert_eq!(click(4, 2), expected(5, 2, "7", "0"));
    assert_eq!(click(1, 1), expected(1, 1, "14", "0"));
    assert_eq!(click(2, 1), expected(2, 1, "15", "1"));
}

#[test]
fn a_key_ends_a_walk() {
    let (_data, mut app) = bundled_game("sokoban", "#@---------$.#");
    app.click(centre_of(&app, (9, 0)));
    app.run(6);
    app.press_and_settle("Z");
    assert_eq!(variable(&app.play(), "moves"), "1");
}

#[test]
fn a_new_board_cancels_a_stroke_or_a_queued_click() {
    for clock in ["turns", "real_time"] {
        let patch = r#"on_press: "press", actions: { "poke": (keys: "MouseLeft", pointer: "paint") }"#;
        let script = "fn decide(me, game) {} fn press(game) { if game.board.number == 1 { game.new_board(2, 1) } }";
        let (_data, mut app) = toy_game(clock, "........", patch, script);
        let far = centre_of(&app, (7, 0));
        app.click(far);
        app.handle(&InputEvent::MouseDown(device_key("MouseLeft"), far));
        app.run(30);
        app.handle(&InputEvent::MouseMove(Some(centre_of(&app, (0, 0)))));
        app.run(30);
        let before = app.tick();
        app.press("G");
        assert!(app.tick() > before && !app.draw().words().contains("error"), "{clock}");
        assert_eq!(app.play().game().state().grid_size.width, 2);
    }
}

#[test]
fn a_key_hint_that_lies_over_the_board_takes_the_click() {
    let patch = r#"actions: { "poke": (keys: "MouseLeft") }, hud: { "title": (x: 4, y: 4, text: "Title") },
        window: (hud_over_board: true)"#;
    let (_data, mut app) = toy_game("turns", &vec![".".repeat(40); 40].join(" "), patch, "fn decide(me, game) {}");
    app.use_screen((480, 480, false));
    app.handle(&InputEvent::Wheel(6));
    let hint = app.position_of("menu");
    assert!(app.layout().cell_at(hint).is_some());
    app.click(hint);
    app.assert_shows("PAUSED");
}

#[test]
fn the_second_click_of_a_double_click_does_not_reach_a_hotspot_that_has_gone() {
    let (_data, mut app) = bundled_game("mines", MINEFIELD);
    let hint = app.position_of("pause");
    app.click(hint);
    app.click(hint);
    assert!(app.title().contains("paused"));
}
