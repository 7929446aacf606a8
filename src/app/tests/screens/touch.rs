//! What a player who has only a touch screen can see and reach.

use crate::app::app::App;
use crate::app::input::{InputEvent, TouchEffect};
use crate::app::testing::SETTLE_FRAMES;
use crate::app::tests::helpers::{bundled_game, toy_game};
use crate::view::SCREENS;

const PHONES: [(i32, i32, bool); 4] = [SCREENS[0], SCREENS[1], (390, 430, true), (320, 568, true)];

/// Taps the page's button that has this label.
#[track_caller]
fn tap_page_button(app: &mut App, label: &str) {
    let controls = app.touch_controls();
    let button = controls.commands.into_iter().chain(controls.actions).find(|button| button.label == label).unwrap();
    let TouchEffect::Key(key) = button.effect else { panic!("{label} presses no key") };
    app.handle(&InputEvent::Press(key.clone()));
    app.handle(&InputEvent::Release(key));
    app.run(2 * SETTLE_FRAMES);
}

/// Taps a text in the picture, and runs no frames.
#[track_caller]
fn tap_text(app: &mut App, words: &str) {
    let point = app.position_of(words);
    app.click(point);
}

#[test]
fn a_restart_and_the_menu_can_be_reached_from_a_pause_an_ending_and_a_failed_tick() {
    let script = r#"fn decide(me, game) {}
        fn end_tick(game) { if game.pressed("go") { game.win("Done") } if game.pressed("stop") { throw "broken" } }"#;
    let cases = [("Pause", "Restart", "Quit"), ("Go", "Play again", "Menu"), ("Stop", "Restart", "Menu")];
    for (button, restart, leave) in cases {
        for screen in PHONES {
            let (_data, mut app) = toy_game("real_time", "a..", "", script);
            app.use_screen(screen);
            app.run(5);
            tap_page_button(&mut app, button);
            app.assert_fits(&format!("touch-{button}"));
            tap_text(&mut app, restart);
            assert_eq!(app.tick(), 0, "{button} on {screen:?}");
            tap_page_button(&mut app, button);
            tap_text(&mut app, leave);
            assert!(app.game().is_none(), "{button} on {screen:?}");
        }
    }
}

#[test]
fn a_won_level_can_be_tried_again_or_left_for_the_level_picker() {
    let level = "##### #@$.# #####";
    for screen in PHONES {
        let (_data, mut app) = bundled_game("sokoban", &format!("{level}  {level}"));
        app.use_screen(screen);
        app.press_and_settle("Right");
        app.assert_fits("touch-won-level");
        tap_text(&mut app, "Restart");
        assert_eq!((app.tick(), app.play().game().level()), (0, 1));
        app.press_and_settle("Right");
        tap_text(&mut app, "Levels");
        assert!(app.game().is_none());
    }
}

#[test]
fn the_pause_panel_leaves_the_hud_of_a_puzzle_in_view() {
    let (_data, mut app) = bundled_game("sokoban", "");
    app.use_screen(SCREENS[0]);
    app.press("Right");
    tap_page_button(&mut app, "Pause");
    app.assert_fits("touch-puzzle-pause");
    let (panel, hud) = app.game().unwrap().panel_and_hud();
    assert!(hud.iter().all(|item| item.overlap(panel.unwrap()).is_empty()), "{panel:?} over {hud:?}");
}

#[test]
fn an_end_screen_and_a_real_time_pause_leave_the_hud_in_view_beside_a_pages_buttons() {
    for screen in [(390, 512, true), (628, 390, true)] {
        for (ruleset, keys) in [("sokoban", "Right Right Right"), ("snake", "P")] {
            let (_data, mut app) = bundled_game(ruleset, "");
            app.use_screen(screen);
            app.press_and_settle(keys);
            app.assert_fits(&format!("touch-{ruleset}-panel"));
            let (panel, hud) = app.game().unwrap().panel_and_hud();
            let is_clear = hud.iter().all(|item| item.overlap(panel.unwrap()).is_empty());
            assert!(is_clear, "{ruleset} on {screen:?}: {panel:?} over {hud:?}");
        }
    }
}

#[test]
fn the_cursor_shows_only_under_a_finger() {
    let (_data, mut app) = bundled_game("mines", "");
    app.use_screen((300, 300, true));
    let untouched = app.picture().pixels;
    app.handle(&InputEvent::MouseMove(None));
    assert!(app.picture().pixels == untouched);
}

#[test]
fn a_step_back_shows_the_turn_and_not_the_tick() {
    let (_data, mut app) = toy_game("turns", "a..", "", "fn decide(me, game) {}");
    app.use_screen(SCREENS[0]);
    app.press("G G ,");
    app.assert_shows("Turn 1");
    app.assert_not_shown("Tick");
}

#[test]
fn the_help_has_a_long_press_only_if_the_first_tool_clicks() {
    for (gesture, has_long_press) in [("click", true), ("paint", false)] {
        let patch =
            format!(r#"actions: {{ "go": (keys: "MouseLeft", pointer: "{gesture}"), "stop": (pointer: "click") }}"#);
        let (_data, mut app) = toy_game("turns", "a..", &patch, "fn decide(me, game) {}");
        app.use_screen(SCREENS[0]);
        app.tap("H");
        assert_eq!(app.draw().words().contains("Long press"), has_long_press);
    }
}
