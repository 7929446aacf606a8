//! The pause menu: how each device uses it, what Esc closes, and the way to the timeline and the settings.

use crate::app::app::App;
use crate::app::input::InputDevice;
use crate::app::testing::SETTLE_FRAMES;
use crate::app::tests::helpers::{bundled_game, toy_game};
use crate::pack::Command;
use crate::view::SCREENS;

const TWO_LEVELS: &str = "#@--$.#  #@-$.#";

fn focus(app: &App) -> Option<Command> {
    app.game().unwrap().pause_menu_focus()
}

#[test]
fn esc_opens_and_closes_the_menu_under_both_clocks_and_quit_leaves() {
    for ruleset in ["snake", "antarctic"] {
        let (_data, mut app) = bundled_game(ruleset, "");
        app.press_and_settle("Down Escape");
        let tick = app.tick();
        app.assert_shows("Resume P Restart R How to play H Settings Timeline Quit");
        ["Tick", "step", "inspect"].into_iter().for_each(|word| app.assert_not_shown(word));
        app.press("Down Down S Up W");
        assert_eq!((focus(&app), app.tick()), (Some(Command::Restart), tick), "{ruleset}");
        app.press("Escape");
        assert_eq!(focus(&app), None);
        app.press("Escape Up Enter");
        assert!(app.game().is_none(), "{ruleset}");
    }
}

#[test]
fn esc_closes_the_help_the_inspector_and_the_timeline_in_turn() {
    let (_data, mut app) = bundled_game("sokoban", TWO_LEVELS);
    app.press("Right Right P , Tab H");
    for (shown, closed) in
        [("at (", "Show this help"), ("step back", "at ("), ("PAUSED", "step back"), ("move", "PAUSED")]
    {
        app.assert_shows(closed);
        app.press("Escape");
        app.assert_shows(shown);
        app.assert_not_shown(closed);
    }
}

#[test]
fn esc_leaves_an_ended_game_at_once() {
    let (_data, mut app) = bundled_game("sokoban", "#@$.#");
    app.press_and_settle("Right");
    app.press("Escape");
    assert!(app.game().is_none());
}

#[test]
fn the_mouse_moves_the_highlight() {
    let (_data, mut app) = bundled_game("sokoban", TWO_LEVELS);
    app.press("P");
    app.point_at("Settings");
    assert_eq!(focus(&app), Some(Command::Settings));
    app.press("Down");
    let with_resting_mouse = app.picture().pixels;
    app.context.mouse = None;
    assert!(app.picture().pixels == with_resting_mouse, "only one button may be highlighted");
}

#[test]
fn a_pad_reaches_the_timeline_steps_inspects_and_comes_back() {
    let patch = r#"actions: { "left": (keys: "PadLeft"), "go": (keys: "PadA"), "stop": (keys: "PadB") }"#;
    let (_data, mut app) = toy_game("real_time", "a.b", patch, "fn decide(me, game) {}");
    app.context.device = InputDevice::Pad;
    app.run(20);
    app.press("PadStart");
    app.assert_shows("↑/↓ choose A select B resume");
    app.press("PadUp PadUp PadA PadLeft PadLeft PadRight");
    assert_eq!(app.tick(), 19);
    for (key, entity) in [("PadDown", "a #0"), ("PadDown", "b #1"), ("PadUp", "a #0")] {
        app.press(key);
        app.assert_shows(entity);
    }
    app.press("PadB PadB");
    assert_eq!(focus(&app), Some(Command::Pause));
    app.press("PadB");
    assert_eq!(app.tick(), 29);
}

#[test]
fn a_finger_reaches_the_timeline_and_comes_back() {
    let (_data, mut app) = bundled_game("sokoban", TWO_LEVELS);
    app.use_screen(SCREENS[0]);
    app.press("Right P");
    app.assert_not_shown("‹");
    app.click_on("Timeline");
    app.click_on("‹");
    assert_eq!(app.tick(), 0);
    app.click_on("Back");
    app.assert_shows("PAUSED");
}

#[test]
fn the_settings_open_over_the_game_which_stays_paused() {
    let (_data, mut app) = bundled_game("snake", "");
    app.run(SETTLE_FRAMES);
    app.press("Escape");
    let tick = app.tick();
    app.click_on("Settings");
    app.click_on("Shaking and flashing");
    app.press_and_settle("Escape");
    assert!(!app.context.preferences.shake_and_flash);
    assert_eq!((focus(&app), app.tick()), (Some(Command::Settings), tick));
}

#[test]
fn the_title_has_the_seed_only_with_the_debug_overlay() {
    let (_data, mut app) = bundled_game("snake", "");
    assert_eq!(app.title(), "Snake - Gridling");
    app.tap("F3");
    assert_eq!(app.title(), "Snake (seed 0) - Gridling");
}

#[test]
fn life_does_not_claim_to_run_while_it_is_paused() {
    let (_data, mut app) = bundled_game("life", "");
    app.press("P");
    app.assert_shows("PAUSED");
    app.assert_shows("AUTO");
    app.assert_not_shown("RUNNING");
}
