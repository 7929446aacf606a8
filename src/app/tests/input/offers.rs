//! Answering the offers that a game makes, and scrolling its log.

use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::SETTLE_FRAMES;
use crate::app::tests::helpers::toy_game;
use crate::testing::{Scratch, pixels, variable};

/// Starts a game in which every key opens an offer. `way_out` is empty, or the option for Escape, as in `", 2"`.
fn shop(clock: &str, options: usize, way_out: &str) -> (Scratch, App) {
    let script = format!(
        r#"fn decide(me, game) {{ RIGHT }}
        fn press(game) {{
            let options = [];
            for number in 1..={options} {{ options.push(`ware ${{number}}`); }}
            game.offer("Buy?", options, "buy" {way_out});
        }}
        fn buy(game, index) {{ game.log += `${{index}} `; game.news.push(`bought ${{index}}`); }}"#
    );
    let patch = r#"on_press: "press", variables: (news: []), hud: { "log": (log: "news", lines: 2) }"#;
    toy_game(clock, "a.........", patch, &script)
}

fn answers(app: &App) -> String {
    variable(&app.play(), "log")
}

#[test]
fn keys_digits_pads_and_clicks_answer_an_offer_while_the_game_waits() {
    for clock in ["turns", "real_time"] {
        let (_data, mut app) = shop(clock, 3, ", 2");
        app.press("G");
        let (tick, positions) = (app.tick(), pixels(&app.play(), "a"));
        app.hold("S", SETTLE_FRAMES);
        app.press("4 Down");
        app.assert_shows("Buy? 1 ware 1 > 2 ware 2 3 ware 3");
        assert_eq!((app.tick(), pixels(&app.play(), "a")), (tick, positions));
        app.press("Enter G 1 G Escape G PadUp PadUp PadA G");
        app.click((240, 442));
        assert_eq!(answers(&app), "1 0 2 1 2 ", "{clock}");
    }
}

#[test]
fn an_offer_can_be_answered_before_it_is_drawn_and_undo_reopens_it() {
    let (_data, mut app) = shop("turns", 3, "");
    app.tap("G 2 G 3");
    assert_eq!(answers(&app), "1 2 ");
    app.press("Z 1");
    assert_eq!(answers(&app), "1 0 ");
    app.press("G Escape");
    assert!(app.game().is_none());
}

#[test]
fn a_long_offer_is_shown_in_pages() {
    let (_data, mut app) = shop("turns", 200, "");
    app.press("G Up");
    app.assert_shows("> 200 ware 200 200 of 200");
    app.press("Enter");
    assert_eq!(answers(&app), "199 ");
}

#[test]
fn the_log_scrolls_back_by_key_and_by_wheel() {
    let (_data, mut app) = shop("turns", 9, "");
    app.press("G 1 G 2 G 3 G 4 G 5");
    for page in ["bought 1 bought 2", "bought 0 bought 1", "bought 3 bought 4"] {
        app.press("Tab");
        app.assert_shows(page);
    }
    app.handle(&InputEvent::MouseMove(Some((9, 9))));
    app.handle(&InputEvent::Wheel(1));
    app.assert_shows("bought 2 bought 3");
}
