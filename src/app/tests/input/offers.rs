//! Answering the offers that a game makes, and scrolling its log.

use super::helpers::touch;
use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{SETTLE_FRAMES, device_key};
use crate::app::tests::helpers::{centre_of, toy_game};
use crate::testing::{Scratch, pixels, variable};
use crate::view::SCREENS;

/// Starts a game in which every key opens an offer. `way_out` is empty, or the option for Escape, as in `", 2"`.
fn shop(clock: &str, options: usize, way_out: &str) -> (Scratch, App) {
    styled_shop(clock, options, way_out, "")
}

/// Starts a `shop` whose `window.offer` has the fields in `style`.
fn styled_shop(clock: &str, options: usize, way_out: &str, style: &str) -> (Scratch, App) {
    let script = format!(
        r#"fn decide(me, game) {{ RIGHT }}
        fn press(game) {{
            let options = [];
            for number in 1..={options} {{ options.push(`ware ${{number}}`); }}
            game.offer("Buy?", options, "buy" {way_out});
        }}
        fn buy(game, index) {{ game.log += `${{index}} `; game.news.push(`bought ${{index}}`); }}"#
    );
    let log = r#"variables: (news: []), hud: { "log": (log: "news", lines: 2) }"#;
    toy_game(clock, "a.........", &format!(r#"on_press: "press", {log}, window: (offer: ({style}))"#), &script)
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
        app.assert_shows("Buy? × 1 ware 1 2 ware 2 3 ware 3");
        assert_eq!((app.tick(), pixels(&app.play(), "a")), (tick, positions));
        app.press("Enter G 1 G Escape G PadUp PadUp PadA G");
        app.click_on("ware 3");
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
    app.assert_shows("PAUSED");
}

#[test]
fn a_long_offer_is_shown_in_pages() {
    let (_data, mut app) = shop("turns", 200, "");
    app.press("G Up");
    app.assert_shows("200 ware 200 ←");
    app.assert_not_shown("ware 1 ");
    app.press("Enter G Right Right Left Left Down Enter");
    assert_eq!(answers(&app), "199 1 ");
}

#[test]
fn a_finger_turns_the_pages_and_takes_the_way_out_from_any_of_them() {
    let (_data, mut app) = shop("turns", 30, ", 29");
    app.use_screen(SCREENS[0]);
    app.press("G");
    let next = app.position_of("→");
    for page in ["2 of 3", "3 of 3", "1 of 3"] {
        touch(&mut app, next);
        app.assert_shows(page);
    }
    for words in ["Buy?", "←", "ware 28"] {
        let point = app.position_of(words);
        touch(&mut app, point);
    }
    app.press("G");
    app.click_on("×");
    assert_eq!(answers(&app), "27 29 ");
}

#[test]
fn the_wheel_turns_the_pages_under_it() {
    let (_data, mut app) = shop("turns", 30, "");
    app.press("G");
    app.point_at("Buy?");
    app.handle(&InputEvent::Wheel(-1));
    app.assert_shows("2 of 3");
}

#[test]
fn directions_move_through_a_row_and_between_its_lines() {
    let (_data, mut app) = styled_shop("turns", 3, "", r#"layout: "row""#);
    app.press("G Right Enter G PadLeft PadA G Down Down Enter");
    assert_eq!(answers(&app), "1 2 2 ");

    let (_data, mut app) = styled_shop("turns", 5, "", r#"layout: "row", width: 400"#);
    app.press("G");
    let [first, third, fourth] = ["ware 1", "ware 3", "ware 4"].map(|words| app.position_of(words));
    assert!(first.1 == third.1 && first.0 == fourth.0);
    app.press("Down Enter G Left Up Enter G Right Right Down Enter");
    assert_eq!(answers(&app), "3 1 4 ");
}

#[test]
fn the_log_follows_a_drag_and_a_finger_without_moving_the_board() {
    let (_data, mut app) = shop("turns", 9, "");
    app.press("G 1 G 2 G 3 G 4 G 5");
    let (upper, lower) = (app.position_of("bought 3"), app.position_of("bought 4"));
    let (line, board) = (lower.1 - upper.1 + 1, app.layout());
    app.handle(&InputEvent::MouseDown(device_key("MouseLeft"), upper));
    for distance in 1..=2 * line {
        app.handle(&InputEvent::MouseMove(Some((upper.0, upper.1 + distance))));
    }
    app.handle(&InputEvent::Release(device_key("MouseLeft")));
    app.assert_shows("bought 1 bought 2");
    assert_eq!(app.layout(), board);
    app.handle(&InputEvent::Scroll(i32::MIN));
    app.assert_shows("bought 0 bought 1");
    app.handle(&InputEvent::Scroll(i32::MAX));
    app.assert_shows("bought 3 bought 4");
}

#[test]
fn the_log_scrolls_back_by_key_and_by_wheel() {
    let (_data, mut app) = shop("turns", 9, "");
    app.press("G 1 G 2 G 3 G 4 G 5");
    app.draw();
    for page in ["bought 1 bought 2", "bought 0 bought 1", "bought 3 bought 4"] {
        app.press("Tab");
        app.assert_shows(page);
    }
    app.point_at("bought 4");
    app.handle(&InputEvent::Wheel(1));
    app.assert_shows("bought 2 bought 3");
}

#[test]
fn an_offer_that_the_inspector_hides_cannot_be_answered() {
    let (_data, mut app) = shop("turns", 3, "");
    app.press_and_settle("G");
    let option = app.position_of("ware 3");
    let entity = centre_of(&app, (pixels(&app.play(), "a")[0].0 / 16, 0));
    for answer in [&|app: &mut App| app.click(option), &|app: &mut App| app.tap("1"), &|app: &mut App| app.tap("Enter")]
        as [&dyn Fn(&mut App); 3]
    {
        app.click(entity);
        app.assert_not_shown("ware 3");
        answer(&mut app);
        assert_eq!(answers(&app), "");
        app.press("P");
        if app.draw().words().contains("PAUSED") {
            app.press("P");
        }
    }
    app.press("2");
    assert_eq!(answers(&app), "1 ");
}
