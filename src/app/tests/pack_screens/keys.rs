//! What keys, clicks and taps do on a screen.

use super::helpers::{story, story_in_play};
use crate::app::input::{InputDevice, InputEvent, TouchSurface};
use crate::app::testing::device_key;

#[test]
fn any_key_pad_button_or_click_passes_a_screen_and_does_nothing_else() {
    for key in ["G", "S", "R", "Z", "H", "P", "Enter", "PadA", "PadStart", "MouseLeft", "MouseRight"] {
        let (_data, mut app) = story("turns", "a", "");
        for words in ["FROST", "Entering"] {
            app.assert_shows(words);
            let pressed = device_key(key);
            let is_mouse = pressed.key.is_mouse();
            app.handle(&if is_mouse { InputEvent::MouseDown(pressed, (200, 200)) } else { InputEvent::Press(pressed) });
            // The key stays down, and repeats.
            app.handle(&InputEvent::Repeat(device_key(key)));
            app.run(40);
        }
        app.assert_no_screen_comes();
        assert_eq!((app.tick(), app.title().as_str()), (0, "toy - Gridling"), "{key}");
    }
}

#[test]
fn keys_that_are_held_or_hammered_do_not_skip_a_message_or_play_behind_it() {
    let (_data, mut app) = story_in_play();
    app.handle(&InputEvent::Press(device_key("G")));
    for _ in 0..200 {
        app.handle(&InputEvent::Repeat(device_key("G")));
        app.run(1);
    }
    app.pass_screen("Beware");
    app.run(100);
    assert_eq!(app.tick(), 2);

    let (_data, mut app) = story_in_play();
    app.tap("G G G G G G");
    app.press("G G G");
    app.assert_shows("Beware");
    app.assert_not_shown("Press any key");
    app.pass_screen("Beware");
    app.run(100);
    assert_eq!(app.tick(), 2);
}

#[test]
fn the_keys_for_sound_the_window_and_the_menu_keep_their_meaning() {
    let (_data, mut app) = story("real_time", "a", "");
    app.tap("M F11 Alt");
    app.handle(&InputEvent::Shortcut(device_key("R")));
    assert!(app.context.preferences.muted && app.context.is_fullscreen);
    app.pass_screen("FROST");
    app.tap("Escape");
    app.assert_shows("Resume");
    app.tap("Enter");
    app.pass_screen("Entering");

    let (_data, mut app) = story("turns", "a", "");
    app.tap("Escape");
    assert!(app.game().is_none());
}

#[test]
fn a_screen_stays_when_the_window_loses_the_focus_and_names_the_device_in_use() {
    let (_data, mut app) = story("real_time", "a", "");
    app.tap("X");
    app.handle(&InputEvent::Focus(false));
    app.assert_shows("Entering");
    app.handle(&InputEvent::Focus(true));
    for (device, prompt) in
        [(InputDevice::Pad, "Press any button to continue"), (InputDevice::Touch, "Tap to continue")]
    {
        app.context.device = device;
        app.assert_shows(prompt);
    }
    assert_eq!(app.touch_controls().surface, TouchSurface::InactiveGame);
}

#[test]
fn a_second_press_of_the_key_for_the_next_level_does_not_skip_its_message() {
    let (_data, mut app) = story_in_play();
    app.press("N N");
    app.pass_screen("Entering 2");
}
