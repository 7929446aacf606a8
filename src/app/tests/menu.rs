//! The menu: starting a game, its options, mods, the help, and files that are dropped on the window.

use super::helpers::{last_button_in, menu_at};
use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{SETTLE_FRAMES, device_key, game, menu, test_context};
use crate::export::zip_of_mod;
use crate::play::LoadOptions;
use crate::source::Report;
use crate::testing::{Scratch, bundled, load_from, test_platform, variable};

/// Clicks the button with this label in the row that has the text `row`.
fn click_in_row(app: &mut App, row: &str, label: &str) {
    let point = (app.position_of(label).0, app.position_of(row).1);
    app.handle(&InputEvent::MouseMove(Some(point)));
    app.click(point);
    app.run(SETTLE_FRAMES);
}

#[test]
fn the_mouse_alone_sets_up_starts_and_leaves_a_game() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.click(last_button_in(&mut menu(&data), "Blast"));
    app.run(SETTLE_FRAMES);
    let (x, _) = app.position_of("‹");
    let point = (x + 38, app.position_of("Pick-up chance").1);
    app.click(point);
    app.assert_shows("> Pick-up chance 40");
    app.click_on("Preset");
    app.assert_shows("> Preset Duel");
    app.click_on("Details");
    app.assert_shows("lowest first blast from");
    app.click_on("← Back");
    app.click_on("New game");
    assert_eq!(app.play().game().setup().people(), 2);
    app.click_on("start");
    app.click_on("pause");
    app.click_on("Quit");
    app.click_on("help");
    app.assert_shows("Drop a bomb");
    app.handle(&InputEvent::MouseDown(device_key("MouseRight"), (5, 300)));
    app.click_on("Settings");
    app.click_on("Shaking and flashing");
    app.handle(&InputEvent::MouseDown(device_key("MouseBack"), (5, 300)));
    app.click_on("Quit");
    assert!(app.wants_to_quit && !menu(&data).context.preferences.shake_and_flash);
}

#[test]
fn a_click_after_the_wheel_opens_the_selected_row() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.click_on("Settings");
    app.point_at("Music");
    let point = app.context.mouse.unwrap();
    app.handle(&InputEvent::Wheel(-2));
    app.handle(&InputEvent::MouseDown(device_key("MouseLeft"), point));
    assert!(app.context.is_fullscreen);
}

#[test]
fn a_click_on_a_rows_button_after_the_wheel_presses_that_button() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.click_on("Settings");
    app.point_at("‹");
    let point = app.context.mouse.unwrap();
    app.handle(&InputEvent::Wheel(-2));
    app.click(point);
    assert!(app.context.preferences.shake_and_flash);
    app.assert_shows("> Interface size");
}

#[test]
fn the_settings_say_whether_the_screen_is_filled_now_whatever_is_stored() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.set_fullscreen(true);
    app.click_on("Settings");
    app.assert_shows("Full screen On");
    app.context.is_fullscreen = false;
    app.assert_shows("Full screen Off");
}

#[test]
fn the_key_hints_do_not_move_as_the_mouse_crosses_the_rows() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    let positions = ["Penguin Hunt", "Quit"].map(|row| {
        app.point_at(row);
        app.point_at("help");
        app.context.mouse
    });
    assert_eq!(positions[0], positions[1]);
}

#[test]
fn many_mods_scroll_and_are_switched_on_and_put_in_order() {
    let data = Scratch::with(&[]);
    for number in 10..50 {
        data.write(&format!("mods/mod{number}/rulesets/waka.patch.ron"), "()");
    }
    let mut app = menu(&data);
    app.click_on("Mods");
    app.assert_not_shown("mod49");
    app.handle(&InputEvent::Wheel(-30));
    app.click_on("mod49");
    app.click_on("mod40");
    app.assert_shows("> mod40 on, 2 of 2 ‹ › mod41");
    click_in_row(&mut app, "on, 2", "‹");
    assert_eq!(app.context.preferences.mods, ["mod40", "mod49"]);
}

#[test]
fn the_menu_previews_the_game_that_enter_would_start() {
    let data = Scratch::with(&[]);
    let preview = |keys: &str| {
        let mut app = menu_at(&data, "Sokoban");
        app.tap(keys);
        let picture = app.picture();
        // The preview fills this part of the right half of the screen.
        let rows = picture.pixels.chunks(picture.width as usize).skip(80).take(400);
        rows.flat_map(|row| row[row.len() / 2..].to_vec()).collect::<Vec<_>>()
    };
    let new_game = preview("Tab");
    let mut app = game(&data, bundled("sokoban"), "###### #@$-.# ######");
    app.tap("Right");
    app.run(SETTLE_FRAMES);
    app.close();
    assert!(preview("Tab") != new_game);
    assert!(preview("Tab Down") == new_game);
}

#[test]
fn the_menu_picks_a_map_a_preset_and_settings_with_keys_or_a_pad() {
    let data = Scratch::with(&[]);
    let mut app = menu_at(&data, "Waka Waka");
    app.assert_shows("Collect every fruit");
    app.tap("PadX PadDown PadDown PadLeft PadDown PadRight PadDown PadRight PadRight PadA");
    let setup = app.play().game().setup().clone();
    let settings: Vec<String> = setup.named_settings().map(|(_, value)| value.to_string()).collect();
    assert_eq!(settings, ["5", "2", "[7, 20, 7, 20, 5, 20, 5, 1000]"]);
    assert!(setup.map.as_ref().unwrap().file.name.ends_with("vault.txt"));
}

#[test]
fn mods_are_switched_on_and_ordered_and_a_broken_pack_is_only_listed() {
    let lives = |count: u8| format!(r#"(settings: {{ "lives": (default: {count}) }})"#);
    let data = Scratch::with(&[
        ("mods/a/rulesets/waka.patch.ron", &lives(7)),
        ("mods/a/rulesets/broken.ron", "(clock: 3"),
        ("mods/b/rulesets/waka.patch.ron", &lives(9)),
        ("mods/c/mod.ron", "(format: 9"),
    ]);
    let mut app = menu_at(&data, "Mods");
    app.tap("Enter Enter Down Enter Left");
    app.run(SETTLE_FRAMES);
    app.assert_shows("a changes Waka Waka too. Where they differ, a wins");
    app.tap("Down Enter");
    app.assert_shows("c on, ERROR");
    let mut app = menu_at(&data, "broken");
    app.tap("Tab Enter");
    app.assert_shows("invalid RON");
    app.tap("Escape Escape");
    app.select_row("Waka Waka");
    app.tap("Enter");
    assert_eq!(variable(&app.play(), "lives"), "7");
}

#[test]
fn a_mod_from_the_command_line_is_listed_but_cannot_be_switched_off() {
    let data = Scratch::with(&[("gold/rulesets/waka.patch.ron", "()")]);
    let mut context = test_context(test_platform(), data.store());
    context.temporary_mods.push(data.path().join("gold"));
    let mut app = App::new(context, None);
    app.click_on("Mods");
    app.press("Enter Left");
    app.assert_shows("> gold on until you quit");
    app.assert_shows("Changes Waka Waka");
    app.assert_not_shown("No mods installed");
}

#[test]
fn help_stops_the_game_and_escape_closes_one_layer_at_a_time() {
    let data = Scratch::with(&[]);
    let mut app = menu_at(&data, "Waka Waka");
    app.tap("Tab Enter Enter");
    app.run(SETTLE_FRAMES);
    app.tap("H");
    app.run(SETTLE_FRAMES);
    app.assert_shows("this help");
    assert!(app.tick() == 10 && app.title().contains("paused"));
    app.tap("Escape");
    app.run(5);
    assert_eq!(app.tick(), 15);
    app.leave_game();
    app.run(SETTLE_FRAMES);
    app.assert_shows("In progress");
}

#[test]
fn a_text_setting_takes_the_characters_that_the_keyboard_layout_produces() {
    let data = Scratch::with(&[
        ("settings.json", r#"{"mods": ["m"]}"#),
        ("mods/m/rulesets/antarctic.patch.ron", r#"(settings: { "name": (default: "Pip") })"#),
    ]);
    let mut app = menu_at(&data, "Penguin Hunt");
    app.tap("Tab");
    app.select_row("Name");
    app.tap("Enter");
    "É\rлЖé!".chars().for_each(|typed| app.handle(&InputEvent::Text(typed.to_string())));
    app.tap("Backspace Enter");
    app.assert_shows("> Name ÉлЖé");
}

#[test]
fn a_dropped_file_opens_in_the_game_that_it_suits() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    let mut drop = |name: &str, text: &str| {
        app.handle(&InputEvent::Drop(data.write(name, text)));
        (app.title(), app.draw().words())
    };
    assert!(drop("notes.txt", "Dear diary").1.contains("does not know: `D`"));
    assert_eq!(drop("two.xsb", "#@$.#\n\n#@$.#").0, "Sokoban (level 1) - Gridling");
    let (title, words) = drop("maze.txt", "11111\n1p001\n11111");
    assert!(title.starts_with("Sokoban") && words.contains("no fruit"), "{words}");
    assert!(drop("plus.txt", "11111\n1p8c1\n11111").0.starts_with("Waka Waka Plus"));
    assert!(drop("maze.txt", "11111\n1p701\n11111").0.starts_with("Waka Waka Plus"));
}

#[test]
fn a_dropped_mod_opens_its_game_and_replaces_the_mod_of_the_same_name() {
    let data = Scratch::with(&[
        ("mods/old/mod.ron", r#"(name: "crates")"#),
        ("mods/old/rulesets/crates.ron", r#"(extends: "sokoban", title: "Old Crates")"#),
        ("mods/old/rulesets/crates.patch.ron", r#"(title: "Old Crates")"#),
        ("settings.json", r#"{"mods": ["old"]}"#),
        ("crates/rulesets/crates.ron", r#"(extends: "sokoban", title: "New Crates")"#),
        ("gold/rulesets/mines.patch.ron", r#"(title: "Gold Mines")"#),
    ]);
    let options = LoadOptions { mods: vec![data.path().join("crates")], ..bundled("crates") };
    let zip = zip_of_mod(&options, &load_from(&options).setup, &mut Report::default()).unwrap();
    std::fs::write(data.path().join("crates.zip"), zip).unwrap();
    let mut app = menu(&data);
    app.handle(&InputEvent::Drop(data.write("broken.zip", "PK")));
    app.assert_shows("not a zip");
    for (dropped, title) in [("gold", "Gold Mines"), ("crates.zip", "New Crates")] {
        app.handle(&InputEvent::Drop(data.path().join(dropped)));
        assert!(app.title().starts_with(title), "{}", app.title());
    }
    app.leave_game();
    app.run(SETTLE_FRAMES);
    assert_eq!(app.gallery().unwrap().selected_title(), "New Crates");
    app.assert_shows("Gold Mines");
}

#[test]
fn the_menu_shows_the_best_result_of_the_level_in_the_picture() {
    let data = Scratch::with(&[("mods/m/resources/sokoban/levels.txt", "#@$.#\n\n#@-$.#")]);
    data.write("settings.json", r#"{"mods": ["m"]}"#);
    let mut app = menu_at(&data, "Sokoban");
    app.press("Enter Right Enter");
    app.leave_game();
    app.run(SETTLE_FRAMES);
    app.press("Tab");
    app.assert_shows("No best result yet");
    app.press("Down");
    app.assert_shows("Best: 1 move");
}

#[test]
fn the_options_chosen_in_the_menu_are_remembered_until_they_no_longer_load() {
    let data = Scratch::with(&[]);
    let mut app = menu_at(&data, "Waka Waka");
    app.tap("Tab Down Down Left Down Down Right Right Escape");
    let started = |data: &Scratch| {
        let mut app = menu_at(data, "Waka Waka");
        app.tap("Enter");
        let setup = app.play().game().setup().clone();
        (setup.map.as_ref().unwrap().file.name.ends_with("vault.txt"), variable(&app.play(), "lives"))
    };
    assert_eq!(started(&data), (true, "5".to_owned()));

    let settings = std::fs::read_to_string(data.path().join("settings.json")).unwrap();
    data.write("settings.json", settings.replace("vault", "gone"));
    menu(&data).assert_shows("Waka Waka is back at its default options");
    assert_eq!(started(&data), (false, "3".to_owned()));
}
