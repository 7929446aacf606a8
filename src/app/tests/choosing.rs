//! Answering what a game offers, reading its log, and typing.

use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{A_WHILE, game, menu};
use crate::testing::{Scratch, pixels, toy, variable};

fn shop(clock: &str, options: usize, way_out: &str) -> Scratch {
    let script = format!(
        r#"fn decide(me, game) {{ RIGHT }}
        fn press(game) {{
            let options = [];
            for number in 1..={options} {{ options.push(`ware ${{number}}`); }}
            game.offer("Buy?", options, "buy" {way_out});
        }}
        fn buy(game, place) {{ game.log += `${{place}} `; game.news.push(`bought ${{place}}`); }}"#
    );
    let patch = r#"on_press: "press", variables: (news: []), hud: { "log": (log: "news", lines: 2) }"#;
    toy(clock, "a.........", patch, &script)
}

fn answers(app: &App) -> String {
    variable(&app.play(), "log")
}

#[test]
fn keys_digits_pads_and_clicks_answer_and_the_games_own_keys_wait() {
    for clock in ["turns", "real_time"] {
        let scratch = shop(clock, 3, ", 2");
        let mut app = game(&scratch, scratch.load_options("toy"), "");
        app.press("G");
        let (tick, place) = (app.tick(), pixels(&app.play(), "a"));
        app.hold("S", A_WHILE);
        app.press("4 Down");
        app.shows("Buy? 1 ware 1 > 2 ware 2 3 ware 3");
        assert_eq!((app.tick(), pixels(&app.play(), "a")), (tick, place));
        app.press("Enter G 1 G Escape G PadUp PadUp PadA G");
        app.click((240, 442));
        assert_eq!(answers(&app), "1 0 2 1 2 ", "{clock}");
    }
}

#[test]
fn quick_fingers_can_answer_before_the_list_shows_and_undo_opens_it_again() {
    let scratch = shop("turns", 3, "");
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    app.tap("G 2 G 3");
    assert_eq!(answers(&app), "1 2 ");
    app.press("Z 1");
    assert_eq!(answers(&app), "1 0 ");
    app.press("G Escape");
    assert!(app.game().is_none());
}

#[test]
fn a_long_list_turns_its_pages() {
    let scratch = shop("turns", 200, "");
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    app.press("G Up");
    app.shows("> 200 ware 200 200 of 200");
    app.press("Enter");
    assert_eq!(answers(&app), "199 ");
}

#[test]
fn the_log_scrolls_back_by_key_and_by_wheel() {
    let scratch = shop("turns", 9, "");
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    app.press("G 1 G 2 G 3 G 4 G 5");
    for page in ["bought 1 bought 2", "bought 0 bought 1", "bought 3 bought 4"] {
        app.press("Tab");
        app.shows(page);
    }
    app.handle(&InputEvent::MouseMove(Some((9, 9))));
    app.handle(&InputEvent::Wheel(1));
    app.shows("bought 2 bought 3");
}

#[test]
fn a_setting_takes_what_the_layout_types() {
    let data = Scratch::with(&[
        ("settings.json", r#"{"mods": ["m"]}"#),
        ("mods/m/rulesets/antarctic.patch.ron", r#"(settings: { "name": (default: "Pip") })"#),
    ]);
    let mut app = menu(&data);
    app.choose("Penguin Hunt");
    app.tap("Right");
    app.choose("Name");
    app.tap("Enter");
    "É\rлЖé!".chars().for_each(|typed| app.handle(&InputEvent::Text(typed.to_string())));
    app.tap("Backspace Enter");
    app.shows("> Name ÉлЖé");
}
