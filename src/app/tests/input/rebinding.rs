//! The pages that change keys: by each device, for one game or all, with clashes, resets and a damaged file.

use serde_json::{Value, json};

use crate::app::app::App;
use crate::app::input::{InputDevice, InputEvent, KeyBindings};
use crate::app::testing::{device_key, game, menu};
use crate::testing::{Scratch, bundled};
use crate::view::SCREENS;

const CORRIDOR: &str = "#---@--$.#";

fn sokoban_with(settings: &str) -> (Scratch, App) {
    let data = Scratch::with(&[("settings.json", settings)]);
    let app = game(&data, bundled("sokoban"), CORRIDOR);
    (data, app)
}

/// Goes from a game through its pause menu to the page of controls, with the keyboard.
fn open_controls(app: &mut App) {
    app.press("Escape Up Up Up Enter End Enter");
    app.assert_shows("Keys for");
}

/// Opens the page of controls for all games, from a game.
fn open_controls_of_all_games(app: &mut App) {
    open_controls(app);
    app.tap("Home");
    while !app.draw().words().contains("All games") {
        app.tap("Left");
    }
}

fn open_keys_of(app: &mut App, label: &str) {
    app.select_row(label);
    app.tap("Enter");
}

fn stored(data: &Scratch) -> Value {
    serde_json::from_str(&std::fs::read_to_string(data.path().join("settings.json")).unwrap()).unwrap()
}

#[test]
fn the_mouse_changes_a_key_for_one_game_and_it_works_at_once() {
    let (data, mut app) = sokoban_with(r#"{"volume": 20}"#);
    app.press("Escape");
    for words in ["Settings", "Controls", "Move left", "Change"] {
        app.click_on(words);
    }
    app.click_on("Cancel");
    app.click_on("Add a key");
    app.assert_shows("Press a key for Move left");
    app.tap("U");
    app.assert_shows("U Change");
    for _ in 0..3 {
        app.click_on("Back");
    }
    app.click_on("Resume");
    app.press("U");
    assert_eq!(app.tick(), 1);
    let expected = json!({ "sokoban/left": ["Left", "KeyA", "PadLeft", "U"] });
    assert_eq!((&stored(&data)["actions"], &stored(&data)["volume"]), (&expected, &json!(20)));
}

#[test]
fn a_key_for_all_games_shows_at_once_in_the_hints_the_help_and_the_menu() {
    let (data, mut app) = sokoban_with("{}");
    open_controls_of_all_games(&mut app);
    open_keys_of(&mut app, "How to play");
    app.tap("Enter U");
    app.assert_shows("U help");
    app.press("Escape Escape Escape Escape");
    app.assert_shows("U help");
    app.press("H");
    app.assert_not_shown("Show this help");
    app.press("U");
    app.assert_shows("Show this help U F1");
    app.press("U");
    app.leave_game();
    app.assert_shows("U help");
    assert_eq!(stored(&data)["commands"], json!({ "help": { "add": ["U"], "remove": ["H"] } }));
    game(&data, bundled("snake"), "").assert_shows("U help");
}

#[test]
fn a_key_for_all_games_leaves_each_game_its_other_keys_and_can_be_taken_back() {
    let (data, mut app) = sokoban_with("{}");
    open_controls_of_all_games(&mut app);
    open_keys_of(&mut app, "Move left");
    open_keys_of(&mut app, "Add a key");
    app.tap("U");
    for key in ["U", "Numpad4", "Left"] {
        let mut snake = game(&data, bundled("snake"), "");
        let rules = snake.play().game().setup().rules.clone();
        let bindings = KeyBindings::new(Some(&rules), &snake.context.preferences.keys);
        assert_eq!(bindings.button(&device_key(key)).map(|button| button.action), rules.action("left").ok(), "{key}");
        snake.close();
    }
    app.tap("Home Delete");
    assert_eq!(stored(&data)["actions"], json!({}));
}

#[test]
fn a_pad_changes_its_own_button_and_can_back_out() {
    let (data, mut app) = sokoban_with("{}");
    app.context.device = InputDevice::Pad;
    app.press("PadStart PadUp PadUp PadUp PadA PadUp PadA");
    app.assert_shows("> Move left Pad ←");
    app.press("PadA PadA");
    app.assert_shows("Press a pad button for Move left");
    app.press("PadStart PadUp PadA PadB");
    assert_eq!(stored(&data), json!({}), "Start, and any button in place of a key, must only cancel");
    app.press("PadDown PadA PadB");
    app.press("PadB PadB PadB PadB PadB");
    assert_eq!(app.tick(), 1);
    assert_eq!(stored(&data)["actions"], json!({ "sokoban/left": ["Left", "KeyA", "PadB"] }));
}

#[test]
fn an_action_that_points_can_get_either_mouse_button() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("mines"), "");
    open_controls(&mut app);
    app.tap("Enter Enter");
    app.handle(&InputEvent::MouseDown(device_key("MouseRight"), (0, 0)));
    app.tap("Escape Down Enter Enter");
    app.click_on("click here");
    let expected = json!({ "mines/dig": ["MouseRight", "Space", "PadA"], "mines/flag": ["MouseLeft", "F", "PadB"] });
    assert_eq!(stored(&data)["actions"], expected);
}

#[test]
fn a_clash_shows_at_both_controls_until_one_gives_the_key_up() {
    let (_data, mut app) = sokoban_with("{}");
    open_controls(&mut app);
    app.tap("Enter Enter R");
    app.assert_shows("Clash: R no longer works for “Restart”.");
    app.tap("Escape");
    app.select_row("Restart");
    app.assert_shows("Clash: R is used for “Move left” instead.");
    app.tap("Enter Delete Escape");
    app.assert_shows("> Restart F2");
    app.assert_not_shown("Clash");
}

#[test]
fn a_clash_in_some_games_names_them() {
    let (_data, mut app) = sokoban_with(r#"{"actions": {"left": "Q"}}"#);
    open_controls_of_all_games(&mut app);
    app.assert_shows("Clash in Delve: Q no longer works for “Move up left”.");
}

#[test]
fn loading_tells_of_a_clash_unless_only_a_spare_key_is_lost() {
    let (_data, mut app) = sokoban_with(r#"{"commands": {"sokoban/restart": "U"}, "actions": {"left": "U"}}"#);
    app.assert_shows("U is set for both “Move left” and “Restart” in Sokoban.");
    let documented = r#"{"commands": {"pause": ["O", "PadStart"]},
        "actions": {"left": "J", "blast/bomb": "Enter", "blast/2:bomb": "Q"}}"#;
    sokoban_with(documented).1.assert_not_shown("is set for both");
}

#[test]
fn a_reset_forgets_one_control_one_game_or_everything() {
    let settings = r#"{"volume": 20, "commands": {"mute": "U", "sokoban/hint": "Y"},
        "actions": {"sokoban/left": "G", "sokoban/up": "F", "snake/up": "F"}}"#;
    let (data, mut app) = sokoban_with(settings);
    open_controls(&mut app);
    app.tap("Enter End Enter Escape");
    app.assert_shows("> Move left ←  or  A");
    assert_eq!(stored(&data)["actions"], json!({ "sokoban/up": "F", "snake/up": "F" }));
    app.tap("Up Enter Escape");
    app.assert_shows("Move up F");
    app.tap("Enter Enter");
    app.assert_shows("Move up ↑");
    assert_eq!(
        [&stored(&data)["commands"], &stored(&data)["actions"]],
        [&json!({ "mute": "U" }), &json!({ "snake/up": "F" })]
    );
    app.tap("Up");
    while !app.draw().words().contains("All games") {
        app.tap("Right");
    }
    app.assert_shows("You have set other keys for Snake.");
    app.tap("Down Enter Enter");
    assert_eq!(stored(&data), json!({ "format": 1, "volume": 20 }));
    assert!(app.context.preferences.keys.is_empty());
}

#[test]
fn no_settings_lock_the_player_out_of_the_menu() {
    for settings in [
        r#"{"commands": {"menu": [], "pause": [], "confirm": []}}"#,
        r#"{"commands": {"confirm": ["Escape", "PadSelect", "PadB"], "restart": ["Enter", "Up", "PadA", "PadUp"]}}"#,
        r#"{"actions": {"left": ["Escape", "P", "PadSelect", "PadStart"], "down": ["Enter", "Up", "PadA", "PadUp"]}}"#,
    ] {
        for keys in ["Escape Up Enter", "PadSelect PadUp PadA"] {
            let (_data, mut app) = sokoban_with(settings);
            assert!(app.touch_controls().commands.iter().any(|button| button.label == "Pause"), "{settings}");
            app.press(keys);
            assert!(app.game().is_none(), "{keys} with {settings}");
        }
        let (_data, mut app) = sokoban_with(settings);
        open_controls(&mut app);
        app.press("Escape Escape");
        app.assert_shows("PAUSED");
    }
}

#[test]
fn the_menus_last_key_cannot_be_removed() {
    let (_data, mut app) = sokoban_with("{}");
    open_controls(&mut app);
    open_keys_of(&mut app, "Menu");
    app.tap("Delete");
    app.assert_shows("“Menu” needs Esc until you add another key.");
    app.assert_shows("> Esc");
}

#[test]
fn a_damaged_file_gets_plain_sentences_and_is_left_as_it_is() {
    let (data, mut app) = sokoban_with(r#"{"volume": "#);
    app.assert_shows("Some of your settings could not be read, so their defaults are in use.");
    open_controls(&mut app);
    app.tap("Enter Enter U");
    app.assert_shows("Your settings could not be saved, so this change lasts only until you quit.");
    ["EOF", "json"].into_iter().for_each(|word| app.assert_not_shown(word));
    app.press("Escape Escape Escape Escape U");
    assert_eq!(app.tick(), 1);
    assert_eq!(std::fs::read_to_string(data.path().join("settings.json")).unwrap(), r#"{"volume": "#);
}

#[test]
fn the_main_menus_settings_start_on_all_games_and_say_how_to_leave_full_screen() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.click_on("Settings");
    app.click_on("Controls");
    app.assert_shows("Keys for All games");
    app.assert_not_shown("leave full screen");
    app.tap("F11");
    app.assert_shows("F11 leave full screen");
}

#[test]
fn the_pages_fit_every_screen() {
    for screen in SCREENS.into_iter().chain([(448, 576, false), (320, 568, true)]) {
        let (_data, mut app) = sokoban_with(r#"{"actions": {"left": ["R", "Left", "PadLeft"]}}"#);
        open_controls(&mut app);
        app.use_screen(screen);
        for name in ["controls", "controls-keys", "controls-prompt"] {
            app.assert_fits(name);
            app.tap("Enter");
        }
    }
}
