//! Keys: how presses wait and repeat, the keypad, Ctrl, and two people at one keyboard.

use crate::app::app::App;
use crate::app::input::{DeviceKey, InputEvent};
use crate::app::testing::{SETTLE_FRAMES, device_key, game};
use crate::app::tests::helpers::{bundled_game, toy_game};
use crate::pack::Key;
use crate::testing::{Scratch, bundled, pixels, variable};

/// Starts Blast for two people at one keyboard.
fn duel() -> (Scratch, App) {
    let mut options = bundled("blast");
    options.choices.preset = Some("duel".to_owned());
    let data = Scratch::with(&[]);
    let mut app = game(&data, options, "1.......2");
    app.run(SETTLE_FRAMES);
    (data, app)
}

#[track_caller]
fn assert_wins(app: &mut App, fox: u32, robot: u32) {
    app.assert_shows(&format!("FOX WINS {fox}"));
    app.assert_shows(&format!("ROBOT WINS {robot}"));
}

fn blow_self_up(app: &mut App, bomb_key: &str) {
    app.run(SETTLE_FRAMES);
    app.tap(bomb_key);
    app.run(3 * SETTLE_FRAMES);
}

#[test]
fn command_keys_do_nothing_in_a_duel_until_it_is_paused() {
    let (_data, mut app) = duel();
    app.assert_shows("Fox: Arrows Space bomb Robot: W/A/S/D F bomb");
    let before = app.tick();
    app.press("R F2 Z X C Backspace Home End , . [ ] Enter");
    assert_eq!(app.tick(), before + 130);
    app.press("Escape");
    app.assert_shows("PAUSED");
    app.press("R");
    assert_eq!(app.tick(), 0);
}

#[test]
fn each_round_of_a_duel_counts_once_despite_rewinds_and_restarts() {
    let (_data, mut app) = duel();
    blow_self_up(&mut app, "F");
    app.assert_shows("Rounds: 1 - 0");
    app.tap("Enter");
    blow_self_up(&mut app, "Space");
    app.assert_shows("Rounds: 1 - 1");
    app.press("P ,");
    assert_wins(&mut app, 1, 0);
    app.press(". R P Z");
    assert_wins(&mut app, 1, 1);
    app.press_and_settle("Enter");
    app.press("Left");
    app.leave_game();
    app.press("Enter Enter");
    assert_wins(&mut app, 1, 1);
}

#[test]
fn the_ready_message_takes_no_ticks_and_a_key_pressed_during_it_counts() {
    let (_data, mut app) = bundled_game("waka", "");
    app.tap("Up Right");
    app.run(89);
    app.assert_shows("READY!");
    app.run(11);
    assert_eq!((app.tick(), pixels(&app.play(), "waka")[0].0 % 16), (10, 10));
}

#[test]
fn presses_wait_for_a_glide_and_a_held_key_repeats() {
    let (_data, mut app) = bundled_game("antarctic", "@...... ....... ....... ......p");
    app.tap("Right");
    app.run(1);
    app.tap("Down Right");
    app.run(SETTLE_FRAMES);
    assert_eq!((app.tick(), pixels(&app.play(), "player")), (3, vec![(32, 16)]));
    app.hold("Left", 10);
    assert_eq!(app.tick(), 4);
    app.hold("Right", 30);
    assert_eq!(app.tick(), 8);
}

#[test]
fn a_keypad_key_acts_as_its_digit_unless_it_has_its_own_binding() {
    let patch = r#"actions: { "go": (keys: ["4", "6"]), "stop": (keys: "Numpad4") }, on_press: "note""#;
    let script =
        r#"fn decide(me, game) {} fn note(game) { game.log += if game.pressed("go") { "go " } else { "stop " }; }"#;
    let (_data, mut app) = toy_game("turns", "b", patch, script);
    for digit in ["4", "6"] {
        let key = DeviceKey { physical: Key::named(&format!("Numpad{digit}")).ok(), ..device_key(digit) };
        app.handle(&InputEvent::Press(key.clone()));
        app.handle(&InputEvent::Release(key));
    }
    app.press_and_settle("4");
    assert_eq!(variable(&app.play(), "log"), "stop go go ");
}

#[test]
fn control_with_a_letter_does_nothing_except_undo_and_quit() {
    let (_data, mut app) = bundled_game("sokoban", "#@---$.#");
    app.press("Right Right");
    for name in ["R", "D", "Z", "Q"] {
        app.handle(&InputEvent::Shortcut(device_key(name)));
        app.handle(&InputEvent::Release(device_key(name)));
        app.run(10);
    }
    assert_eq!((app.tick(), app.wants_to_quit), (1, true));
}

#[test]
fn a_game_that_binds_control_also_gets_the_keys_pressed_with_it() {
    let data = Scratch::with(&[("rulesets/sokoban.patch.ron", r#"(actions: { "run": (keys: "Control") })"#)]);
    let mut app = game(&data, data.load_options("sokoban"), "#@---$.#");
    app.handle(&InputEvent::Shortcut(device_key("D")));
    app.run(1);
    assert_eq!(pixels(&app.play(), "keeper"), [(32, 0)]);
}
