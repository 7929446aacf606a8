//! The help pop-up, and the key hints of each device.

use crate::app::input::{InputDevice, InputEvent};
use crate::app::tests::helpers::{bundled_game, toy_game};
use crate::view::SCREENS;

#[test]
fn the_help_scrolls_to_its_end_by_key_wheel_and_finger() {
    let (_data, mut app) = bundled_game("antarctic", "");
    app.use_screen((448, 400, false));
    app.tap("H");
    for event in [InputEvent::Wheel(-100), InputEvent::Scroll(5_000)] {
        app.assert_shows("You wear the red scarf");
        app.assert_not_shown("Seed 0");
        app.handle(&event);
        app.assert_shows("Seed 0");
        app.assert_not_shown("You wear the red scarf");
        app.tap("Home");
    }
    app.tap(&["Down"; 40].join(" "));
    app.assert_shows("Seed 0");
    assert_eq!(app.tick(), 0);
}

#[test]
fn a_tap_closes_the_help_on_its_button_but_not_on_its_text() {
    let (_data, mut app) = bundled_game("mines", "");
    app.use_screen(SCREENS[0]);
    app.tap("H");
    app.assert_shows("Tap Dig");
    app.click_on("Long press");
    app.assert_shows("Long press Flag");
    app.click_on("Close");
    app.assert_not_shown("Long press");
    assert_eq!(app.tick(), 0);
}

#[test]
fn a_pad_gets_only_the_names_of_its_own_buttons() {
    let (_data, mut app) = bundled_game("sokoban", "");
    app.assert_shows("Arrows move Z undo P pause");
    app.context.device = InputDevice::Pad;
    app.assert_shows("D-pad move L undo Start pause X hint Y help Select menu");
    app.tap("PadY");
    app.assert_shows("Pause Start");
    for keyboard_word in ["Esc", "Enter", "Ctrl", "Wheel", "click", "Restart"] {
        app.assert_not_shown(keyboard_word);
    }
    app.tap("PadB");
    app.assert_not_shown("Pause Start");
}

#[test]
fn a_narrow_window_drops_the_last_hints_but_keeps_the_help_and_the_menu() {
    let (_data, mut app) = toy_game("turns", "a", "", "fn decide(me, game) {}");
    app.assert_shows("R restart H help Esc menu");
    app.use_screen((256, 256, false));
    app.assert_shows("G go H help Esc menu");
    app.click_on("help");
    app.assert_shows("Controls");
}
