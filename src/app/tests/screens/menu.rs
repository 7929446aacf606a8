//! Every menu page and dialog on every screen, and the menu's use by a finger, a pad and at other interface sizes.

use std::cell::Cell;
use std::rc::Rc;

use crate::app::app::App;
use crate::app::input::{InputDevice, InputEvent, TouchSurface};
use crate::app::pop_ups::{ChoiceDialog, PromptBox, TextPrompt};
use crate::app::screen::{AppContext, PopUp, Response};
use crate::app::test_workshop::DOWNLOADS_FOLDER;
use crate::app::testing::{SETTLE_FRAMES, TestHost, game, menu, test_context};
use crate::app::tests::helpers::{bundled_game, last_button_in, menu_at, play_and_close};
use crate::app::widgets::ListRow;
use crate::export::pack_game;
use crate::play::Bundle;
use crate::testing::{Scratch, bundled, load_from, test_platform, variable};
use crate::view::SCREENS;

type TestScreen = (i32, i32, bool);

const PHONE: TestScreen = SCREENS[0];
const PHONE_ON_ITS_SIDE: TestScreen = SCREENS[1];
const LAPTOP: TestScreen = SCREENS[2];
/// A small phone, and the window of a game that fixes its size.
const SMALL_SCREENS: [TestScreen; 2] = [(320, 568, true), (448, 576, false)];
const KEY_NAMES: [&str; 8] = ["Esc", "Enter", "click", " wheel", "↑/↓", "Press", "F11", "Digits"];
/// Enough frames for the pictures to be painted again after a resize.
const RESIZE_FRAMES: usize = 15;

/// Checks the frame on every screen and at 200%, and that it survives absurd sizes. It ends on the laptop's screen.
#[track_caller]
fn assert_fits_everywhere(app: &mut App, name: &str) {
    app.context.notice.dismiss();
    let sizes = SCREENS.into_iter().chain(SMALL_SCREENS).map(|screen| (screen, 100)).chain([(LAPTOP, 200)]);
    for (screen, percent) in sizes {
        app.context.preferences.interface_scale = percent;
        app.use_screen(screen);
        app.run(RESIZE_FRAMES);
        app.assert_fits(&format!("{name}-{percent}"));
        if app.context.device == InputDevice::Touch {
            KEY_NAMES.into_iter().for_each(|name| app.assert_not_shown(name));
        }
    }
    app.context.preferences.interface_scale = 100;
    for screen in [(256, 256, true), (4000, 256, false), (1, 1, false), LAPTOP] {
        app.use_screen(screen);
        app.step();
    }
}

fn touch_at(app: &mut App, point: (i32, i32)) {
    app.handle(&InputEvent::MouseMove(Some(point)));
    app.click(point);
    app.handle(&InputEvent::MouseMove(None));
    app.run(SETTLE_FRAMES);
}

/// Drags the page from its top until `words` are well inside the screen, and returns their position.
#[track_caller]
fn scroll_to(app: &mut App, words: &str) -> (i32, i32) {
    app.handle(&InputEvent::Scroll(-100_000));
    for _ in 0..200 {
        let list = app.draw();
        match list.position_of(words) {
            Some(point) if point.1 < list.bounds().height - 20 => return point,
            _ => app.handle(&InputEvent::Scroll(25)),
        }
    }
    panic!("no `{words}` in: {}", app.draw().words());
}

#[track_caller]
fn touch(app: &mut App, words: &str) {
    let point = scroll_to(app, words);
    touch_at(app, point);
}

/// The middle of the last button of the row that is named `name`.
#[track_caller]
fn last_button_of(app: &mut App, name: &str) -> (i32, i32) {
    scroll_to(app, name);
    last_button_in(app, name)
}

/// The menu of an exported game.
fn exported_menu(ruleset: &str, data: &Scratch) -> App {
    let options = bundled(ruleset);
    let packed = pack_game(&options, &load_from(&options), Some(5), None, &[]).unwrap();
    let bundle = Bundle::open(packed.files.to_bytes().unwrap(), options.platform.metrics.clone()).unwrap();
    let mut app = App::new(AppContext::from_bundle(Box::new(TestHost::default()), bundle, data.store()), None);
    app.run(SETTLE_FRAMES);
    app
}

/// A data folder with a best result, a saved game and two earlier games of Sokoban.
fn played_sokoban() -> Scratch {
    let data = Scratch::with(&[]);
    play_and_close(game(&data, bundled("sokoban"), ""), "Right Right Right N Up R Left R Down");
    data
}

fn data_with_mods() -> Scratch {
    Scratch::with(&[
        ("mods/gold/mod.ron", r#"(name: "gold", version: "1.2", description: "Turns every fruit into a gold coin.")"#),
        ("mods/gold/rulesets/waka.patch.ron", "()"),
        ("mods/hard/rulesets/waka.patch.ron", "()"),
        ("mods/hard/rulesets/broken.ron", "(clock: 3"),
        ("mods/newer/mod.ron", "(format: 9"),
        ("settings.json", r#"{"mods": ["gold", "hard"]}"#),
    ])
}

#[test]
fn the_list_of_games_fits_every_screen() {
    let data = played_sokoban();
    let mut app = menu(&data);
    assert_fits_everywhere(&mut app, "menu-games");
    for title in ["Penguin Hunt", "Sokoban", "Delve", "Caves", "Life", "Settings"] {
        app.select_row(title);
        app.assert_fits(&format!("menu-row-{title}"));
    }
}

#[test]
fn an_exported_games_menu_and_help_fit_every_screen() {
    let data = Scratch::with(&[]);
    let mut app = exported_menu("antarctic", &data);
    assert_fits_everywhere(&mut app, "menu-exported");
    app.tap("H");
    assert_fits_everywhere(&mut app, "menu-help");
}

#[test]
fn the_options_and_their_pages_fit_every_screen() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.tap("Tab");
    assert_fits_everywhere(&mut app, "menu-options");
    app.select_row("Lives");
    app.tap("Enter 1 2");
    assert_fits_everywhere(&mut app, "menu-typing");
    app.tap("Escape End Enter");
    assert_fits_everywhere(&mut app, "menu-details");
}

#[test]
fn the_settings_and_mods_fit_every_screen() {
    let data = data_with_mods();
    let mut app = menu_at(&data, "broken");
    assert_fits_everywhere(&mut app, "menu-broken");
    app.select_row("Mods");
    app.tap("Enter");
    assert_fits_everywhere(&mut app, "menu-mods");
    app.tap("Escape Right Enter");
    assert_fits_everywhere(&mut app, "menu-settings");
}

#[test]
fn the_earlier_games_and_the_levels_fit_every_screen() {
    let data = played_sokoban();
    let mut app = menu_at(&data, "Sokoban");
    app.tap("Tab");
    app.click_on("Earlier games");
    app.tap("Delete");
    assert_fits_everywhere(&mut app, "menu-earlier");
    app.tap("Escape Escape");
    app.click_on("Choose a level");
    assert_fits_everywhere(&mut app, "menu-levels");
}

#[test]
fn the_makers_pages_fit_every_screen() {
    let data = data_with_mods();
    let mut app = menu(&data);
    app.click_on("Create");
    assert_fits_everywhere(&mut app, "menu-create");
    app.tap("Enter");
    assert_fits_everywhere(&mut app, "menu-create-base");
    app.tap("Enter");
    assert_fits_everywhere(&mut app, "menu-create-name");
    app.tap("Enter");
    app.leave_game();
    app.click_on("Export a web page");
    assert_fits_everywhere(&mut app, "menu-project");
    app.tap("Escape Escape");
    DOWNLOADS_FOLDER.set(data.path().join("mods"));
    data.write("mods/A mod with a rather long name (version 2).zip", "");
    app.click_on("Mods");
    app.click_on("Add a zip");
    app.tap("Enter");
    assert_fits_everywhere(&mut app, "menu-add-zip");
}

fn menu_with(pop_up: impl PopUp + 'static, data: &Scratch) -> App {
    let mut app = App::new(test_context(test_platform(), data.store()), None);
    app.open_pop_up(Box::new(pop_up));
    app
}

#[test]
fn a_question_and_a_prompt_fit_every_screen_and_are_answered_by_a_tap() {
    let data = Scratch::with(&[]);
    let answer = Rc::new(Cell::new(0));
    let (chosen, typed) = (answer.clone(), answer.clone());
    let answers = ["Overwrite it with my version", "Load it, and keep my version one undo away", "Save mine as a copy"];
    let question = "levels.txt has changed on disk since you opened it. What should happen to it?";
    let choose = move |index, _: &mut AppContext| {
        chosen.set(index);
        Response::Stay
    };
    let dialog = ChoiceDialog::new(question, answers.map(|answer| ListRow::new(answer, "")).into(), Box::new(choose));
    let mut app = menu_with(dialog, &data);
    assert_fits_everywhere(&mut app, "dialog-choice");
    app.use_screen(PHONE);
    touch(&mut app, "as a copy");
    assert_eq!(answer.get(), 2);

    let submit = move |text: &str, _: &mut AppContext| {
        typed.set(text.parse().map_err(|_| "Not a number".to_owned())?);
        Ok(Response::Stay)
    };
    app.open_pop_up(Box::new(TextPrompt::new(
        PromptBox::new("The width of the map", "", &"wide ".repeat(20)),
        Box::new(submit),
    )));
    app.tap("Enter");
    app.assert_shows("Not a number");
    assert_fits_everywhere(&mut app, "dialog-prompt");
    app.use_screen(PHONE);
    app.tap("7");
    touch(&mut app, "Set");
    assert_eq!(answer.get(), 7);
}

#[test]
fn a_finger_alone_uses_an_exported_games_menu() {
    for screen in [PHONE, PHONE_ON_ITS_SIDE] {
        let data = Scratch::with(&[]);
        let mut app = exported_menu("waka", &data);
        app.use_screen(screen);
        let mute = app.draw().targets.last().unwrap().centre();
        touch_at(&mut app, mute);
        assert!(app.context.preferences.muted);
        touch(&mut app, "?");
        app.assert_shows("Collect every fruit");
        scroll_to(&mut app, "Tap the speaker");
        touch(&mut app, "←");
        touch(&mut app, "New game, options");
        let more_lives = last_button_of(&mut app, "Lives");
        touch_at(&mut app, more_lives);
        touch_at(&mut app, more_lives);
        app.assert_shows("Lives 5");
        touch(&mut app, "New game");
        assert_eq!(variable(&app.play(), "lives"), "5");
    }
}

#[test]
fn a_finger_opens_options_deletes_an_earlier_game_and_watches_a_best_replay() {
    let data = played_sokoban();
    let mut app = menu(&data);
    app.use_screen(PHONE);
    let options = last_button_of(&mut app, "Sokoban");
    touch_at(&mut app, options);
    app.assert_shows("Earlier games 2");
    touch(&mut app, "Earlier games");
    touch(&mut app, "Delete");
    app.assert_shows("Tap Delete again");
    let delete = app.context.surface().bounds().width - 50;
    let y = app.position_of("Tap Delete again").1 - 35;
    touch_at(&mut app, (delete, y));
    touch(&mut app, "←");
    app.assert_shows("Earlier games 1");
    touch(&mut app, "Choose a level");
    touch(&mut app, "Watch");
    assert!(app.play().game().is_over() && app.tick() == 3);
}

#[test]
fn a_drag_scrolls_by_pixels_and_neither_selects_nor_opens_anything() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.use_screen(PHONE_ON_ITS_SIDE);
    let assert_scrolls = |app: &mut App, words: &str| {
        let (x, y) = app.position_of(words);
        app.handle(&InputEvent::MouseMove(Some((x, y))));
        app.handle(&InputEvent::Scroll(7));
        assert_eq!(app.position_of(words), (x, y - 7), "{words}");
        app.handle(&InputEvent::Scroll(5000));
        app.run(RESIZE_FRAMES);
    };
    assert_scrolls(&mut app, "Penguin Hunt");
    app.assert_shows("Quit");
    app.tap("H");
    app.assert_shows("Waka Waka Arcade Collect every fruit");
    assert_scrolls(&mut app, "In the menu");

    let (_data, mut app) = bundled_game("sokoban", &["#@$.#"; 60].join("  "));
    app.use_screen(PHONE_ON_ITS_SIDE);
    app.press("O");
    assert_scrolls(&mut app, "7");
    app.assert_shows("59 60");
    app.tap("Enter");
    assert_eq!(app.play().game().level(), 1);
}

#[test]
fn a_change_of_height_does_not_undo_a_drag() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.use_screen(PHONE);
    app.handle(&InputEvent::Scroll(300));
    let before = app.position_of("Penguin Hunt");
    app.use_screen((PHONE.0, PHONE.1 + 50, true));
    assert_eq!(app.position_of("Penguin Hunt"), before);
}

#[test]
fn the_first_tap_hits_the_row_that_was_drawn_for_the_mouse() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    let point = app.position_of("Caves");
    app.context.device = InputDevice::Touch;
    touch_at(&mut app, point);
    assert_eq!(app.play().game().rules().name, "caves");
}

#[test]
fn an_option_that_does_not_load_is_explained_in_its_row_on_a_phone() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.select_row("Waka Waka");
    app.use_screen(PHONE);
    app.tap("Tab");
    touch(&mut app, "Advanced");
    touch(&mut app, "Ghost timing");
    assert!(app.text_prompt().is_some_and(|question| question.starts_with("Ghost timing: 7, 20")));
    app.press("0 Enter");
    app.assert_shows("must add up to more than 0");
    assert!((app.position_of("The seconds").1..PHONE.1).contains(&app.position_of("more than 0").1));
    app.assert_fits("menu-invalid-option");
}

#[test]
fn errors_are_readable_on_a_phone_without_selecting_their_rows() {
    let data = data_with_mods();
    let mut app = menu(&data);
    app.use_screen(PHONE);
    scroll_to(&mut app, "Cannot start");
    let mods = app.position_of("Mods");
    touch_at(&mut app, mods);
    for words in ["Turns every fruit", "mod.ron", "Changes Waka Waka"] {
        scroll_to(&mut app, words);
    }
}

#[test]
fn a_pad_is_told_only_of_its_own_buttons() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.context.device = InputDevice::Pad;
    for (buttons, hint) in
        [("PadY", "Go back B"), ("PadB PadX", "A play"), ("PadB PadUp PadRight PadRight PadA", "B back")]
    {
        app.tap(buttons);
        app.assert_shows(hint);
        ["Esc", "Enter", "click", "wheel", "F11", "Tap"].into_iter().for_each(|name| app.assert_not_shown(name));
    }
}

#[test]
fn the_selection_stays_in_view_when_the_screen_changes() {
    let data = Scratch::with(&[]);
    let mut in_menu = menu_at(&data, "Life");
    let (_data, mut in_picker) = bundled_game("sokoban", &["#@$.#"; 200].join("  "));
    in_picker.tap("O 1 3 7");
    for screen in [PHONE, PHONE_ON_ITS_SIDE, LAPTOP, PHONE] {
        for (app, words) in [(&mut in_menu, "Life"), (&mut in_picker, "137")] {
            app.use_screen(screen);
            assert!((50..screen.1 - 10).contains(&app.position_of(words).1), "{words} on {screen:?}");
        }
    }
}

#[test]
fn a_preview_is_painted_again_only_when_a_resize_is_over() {
    let data = Scratch::with(&[]);
    let mut fresh = App::new(test_context(test_platform(), data.store()), None);
    fresh.use_screen(SCREENS[3]);
    fresh.run(SETTLE_FRAMES);
    let mut resized = menu(&data);
    resized.draw();
    resized.use_screen(SCREENS[3]);
    resized.step();
    assert!(resized.picture() != fresh.picture());
    resized.run(RESIZE_FRAMES);
    assert!(resized.picture() == fresh.picture());
}

fn settings_on(screen: TestScreen, data: &Scratch) -> App {
    let mut app = menu_at(data, "Settings");
    app.tap("Enter Down Down");
    app.use_screen(screen);
    app
}

#[test]
fn the_interface_size_follows_clicks_on_one_spot_and_is_stored() {
    let data = Scratch::with(&[]);
    let mut app = settings_on(LAPTOP, &data);
    let (x, y) = last_button_of(&mut app, "Interface size");
    for percent in [125, 150, 175, 200, 200] {
        let point = app.context.surface().point_at(x.into(), y.into());
        app.handle(&InputEvent::MouseMove(Some(point)));
        app.click(point);
        app.assert_shows(&format!("> Interface size {percent}%"));
        let (mouse, name) = (app.context.mouse.unwrap(), app.position_of("Interface size"));
        assert!(app.draw().targets.iter().any(|row| row.contains(mouse) && row.contains(name)), "{percent}");
    }
    app.tap("Left");
    assert_eq!(menu(&data).context.preferences.interface_scale, 175);
}

#[test]
fn the_interface_size_claims_no_more_than_the_screen_has_room_for() {
    let data = Scratch::with(&[("settings.json", r#"{"interface_scale": 200}"#)]);
    let mut app = settings_on(PHONE, &data);
    app.tap("Right");
    app.assert_shows("no room");
    app.assert_shows("122%");
    app.assert_fits("menu-settings-enlarged");
    assert_eq!(app.context.preferences.interface_scale, 200);
    app.tap("Left");
    app.assert_shows("Interface size 100%");
    app.tap("Right Right");
    assert_eq!(app.context.preferences.interface_scale, 125);
}

#[test]
fn older_settings_open_at_the_usual_size_and_keep_their_fields_when_it_changes() {
    for release in ["released", "second-release"] {
        let path = format!("{}/tests/fixtures/{release}/data/settings.json", env!("CARGO_MANIFEST_DIR"));
        let old = std::fs::read_to_string(path).unwrap();
        let data = Scratch::with(&[("settings.json", &old)]);
        let mut app = settings_on(LAPTOP, &data);
        app.assert_shows("Interface size 100%");
        app.tap("Right");
        let mut expected: serde_json::Value = serde_json::from_str(&old).unwrap();
        expected["interface_scale"] = 125.into();
        let new = std::fs::read_to_string(data.path().join("settings.json")).unwrap();
        assert_eq!(serde_json::from_str::<serde_json::Value>(&new).unwrap(), expected);
    }
}

#[test]
fn a_pop_up_makes_a_finger_scroll_and_keeps_the_games_buttons() {
    let (_data, mut app) = bundled_game("sokoban", "");
    let before = app.touch_controls();
    app.open_pop_up(Box::new(TextPrompt::new(PromptBox::new("Name", "", ""), Box::new(|_, _| Ok(Response::Stay)))));
    let after = app.touch_controls();
    assert_eq!((before.surface, after.surface), (TouchSurface::Turns, TouchSurface::Menu));
    assert!(!after.ways.is_empty() && after.ways == before.ways && after.actions == before.actions);
}

#[test]
fn a_packs_font_shows_its_title_and_help() {
    // Without the pack's font, both titles would be the same four boxes.
    let pages = ["שלום", "אבגד"].map(|title| {
        let patch = format!(r#"(title: "{title}", help: ["{title}"], window: (font: "own.ttf"))"#);
        let data =
            Scratch::with(&[("settings.json", r#"{"mods": ["m"]}"#), ("mods/m/rulesets/waka.patch.ron", &patch)]);
        data.write("mods/m/resources/own.ttf", dejavu::sans::regular());
        let mut app = menu(&data);
        ["Up", "Down H", "Escape Tab"].map(|keys| {
            app.tap(keys);
            app.picture()
        })
    });
    assert!(pages[0].iter().zip(&pages[1]).all(|(first, second)| first != second));
}
