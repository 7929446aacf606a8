//! Pressing the HUD's buttons with the mouse, a finger, the keys and a pad.

use super::helpers::{recorded_inputs, touch};
use crate::app::app::App;
use crate::app::game::GameScreen;
use crate::app::input::InputEvent;
use crate::app::testing::{SETTLE_FRAMES, device_key, test_context};
use crate::app::tests::helpers::toy_game;
use crate::source::Report;
use crate::testing::{Scratch, load_from, variable};
use crate::view::SCREENS;

/// Two rows of buttons. Buy needs coins, Sell shows while there are goods, and Ask opens an offer.
const MARKET: &str = r#"
    on_press: "press",
    variables: (coins: 2, goods: 0),
    actions: {
        "buy": (), "sell": (), "ask": (), "quit": (), "right": (keys: ["Right", "PadRight"]),
        "poke": (keys: "MouseLeft"), "prod": (keys: "MouseRight"),
    },
    hud: {
        "title": (side: "top", text: "Market"),
        "rows": (side: "bottom", layout: "column"),
        "upper": (in: "rows", layout: "row"),
        "sell": (in: "upper", button: "sell", when: "goods", tooltip: "Gains a coin"),
        "buy": (in: "upper", button: "buy", enabled: "coins", tooltip: "Costs a coin"),
        "ask": (in: "upper", button: "ask", tooltip: "Opens a list"),
        "lower": (in: "rows", layout: "row"),
        "run": (in: "lower", button: "right", text: "Run", tooltip: "Goes right"),
        "quit": (in: "lower", button: "quit", tooltip: "Loses"),
    },
"#;
const SCRIPT: &str = r#"
    fn decide(me, game) {}
    fn press(game) {
        if game.pressed("buy") { game.coins -= 1; game.goods += 1; }
        if game.pressed("sell") { game.coins += 1; game.goods -= 1; }
        if game.pressed("ask") { game.offer("Well?", ["Yes", "No"], "answer"); }
        if game.pressed("quit") { game.lose("Gave up"); }
    }
    fn answer(game, index) {}
    fn end_tick(game) { game.count += game.held_ways.len; }
"#;

fn market(clock: &str, more_fields: &str) -> (Scratch, App) {
    toy_game(clock, &vec![".".repeat(30); 30].join(" "), &format!("{MARKET} {more_fields}"), SCRIPT)
}

/// The tooltip on screen, which names the button that has the focus.
fn tooltip(app: &mut App) -> &'static str {
    let words = app.draw().words();
    let tooltips = ["Gains a coin", "Costs a coin", "Opens a list", "Goes right", "Loses"];
    tooltips.into_iter().find(|tooltip| words.contains(tooltip)).unwrap_or("")
}

#[test]
fn a_click_or_tap_is_one_ordinary_turn_that_can_be_undone() {
    let (_data, mut app) = market("turns", "");
    let buy = app.position_of("Buy");
    app.handle(&InputEvent::MouseDown(device_key("MouseLeft"), buy));
    app.run(SETTLE_FRAMES);
    assert_eq!(app.game().unwrap().pointing().1.pressed, Some(0));
    app.handle(&InputEvent::Release(device_key("MouseLeft")));
    assert_eq!(app.game().unwrap().pointing().1.pressed, None);
    app.use_screen(SCREENS[0]);
    let sell = app.position_of("Sell");
    touch(&mut app, sell);
    app.run(10);
    assert_eq!(recorded_inputs(&app), "buy sell");
    app.press("Z");
    assert_eq!(variable(&app.play(), "goods"), "1");
}

#[test]
fn a_button_is_held_in_real_time_for_as_long_as_the_mouse_or_the_key() {
    let (_data, mut app) = market("real_time", "");
    let run = app.position_of("Run");
    app.handle(&InputEvent::MouseDown(device_key("MouseLeft"), run));
    app.run(7);
    app.handle(&InputEvent::Release(device_key("MouseLeft")));
    app.run(20);
    app.tap("Tab Down");
    app.hold("Enter", 5);
    app.run(20);
    assert_eq!(variable(&app.play(), "count"), "12");
}

#[test]
fn a_button_that_is_disabled_drops_its_presses_even_if_they_were_queued_before() {
    for clock in ["turns", "real_time"] {
        let (_data, mut app) = market(clock, "");
        let buy = app.position_of("Buy");
        (0..5).for_each(|_| app.click(buy));
        app.run(SETTLE_FRAMES);
        app.click_on("Buy");
        assert_eq!(variable(&app.play(), "coins"), "0", "{clock}");
    }
}

#[test]
fn no_mouse_button_reaches_the_board_through_the_hud() {
    let (_data, mut app) = market("turns", "window: (hud_over_board: true, fill: true)");
    app.draw();
    app.handle(&InputEvent::Wheel(6));
    let (title, ask) = (app.position_of("Market"), app.position_of("Ask"));
    let board = app.layout();
    assert!(board.cell_at(title).is_some() && board.cell_at(ask).is_some());
    for (button, point) in [("MouseLeft", title), ("MouseRight", title), ("MouseRight", ask), ("MouseMiddle", ask)] {
        app.handle(&InputEvent::MouseDown(device_key(button), point));
        app.handle(&InputEvent::MouseMove(Some(board.area().centre())));
        app.handle(&InputEvent::Release(device_key(button)));
        app.run(10);
    }
    assert_eq!((app.tick(), app.layout()), (0, board));
    // The panel that holds the buttons is invisible, and lets a click between them through.
    let ask_button = app.draw().targets.into_iter().find(|target| target.contains(ask)).unwrap();
    app.click((ask_button.x - 2, ask.1));
    app.run(10);
    assert!(recorded_inputs(&app).starts_with("poke@"));
}

#[test]
fn a_button_on_a_canvas_takes_the_click_from_the_cell_under_it() {
    let patch = r#"actions: { "poke": (keys: "MouseLeft") }, hud: { "go": (x: 220, y: 230, button: "go") }"#;
    let (_data, mut app) = toy_game("turns", "... ... ...", patch, "fn decide(me, game) {}");
    let go = app.position_of("Go");
    assert!(app.layout().cell_at(go).is_some());
    app.click_on("Go");
    assert_eq!(recorded_inputs(&app), "go");
}

#[test]
fn nothing_is_pressed_during_an_offer_after_the_end_or_in_a_replay() {
    let (data, mut app) = market("turns", r#"window: (offer: (place: "top"))"#);
    let buy = app.position_of("Buy");
    app.click_on("Ask");
    app.click(buy);
    app.press("2");
    app.click_on("Quit");
    app.click(buy);
    app.run(10);
    assert_eq!((app.tick(), variable(&app.play(), "coins")), (3, "2".to_owned()));

    let (replay, options) = (app.play().to_replay(), data.load_options("toy"));
    let (compiled, mut context) = (load_from(&options), test_context(options.platform.clone(), data.store()));
    let screen = GameScreen::of_replay(&replay, options, &compiled, &mut context, &mut Report::default()).unwrap();
    let mut app = App::new(context, Some(screen));
    app.tap("Tab");
    assert_eq!(tooltip(&mut app), "");
    app.click_on("Buy");
    assert_eq!((app.tick(), variable(&app.play(), "coins")), (3, "2".to_owned()));
}

#[test]
fn keys_move_the_focus_in_order_and_by_position_and_give_it_back() {
    let (_data, mut app) = market("turns", "");
    for (key, text) in [
        ("Tab", "Costs a coin"),
        ("Up", "Costs a coin"),
        ("Right", "Opens a list"),
        ("Down", "Loses"),
        ("Tab", "Costs a coin"),
        ("Down", "Goes right"),
        ("Escape", ""),
        ("Tab", "Goes right"),
        ("Up", "Costs a coin"),
    ] {
        app.press(key);
        assert_eq!(tooltip(&mut app), text, "after {key}");
    }
    app.press("Enter Escape Right");
    assert_eq!(recorded_inputs(&app), "buy right");
}

#[test]
fn a_pad_takes_the_focus_with_a_free_button_or_one_that_the_ruleset_names() {
    // The right mouse button's action takes B, and in a turn-based game the hints take X.
    for (clock, keys, free_button) in [("real_time", "", "PadX"), ("turns", r#"keys: (next_button: "PadR")"#, "PadR")] {
        let (_data, mut app) = market(clock, keys);
        app.press(&format!("{free_button} PadRight PadLeft PadA"));
        assert_eq!(tooltip(&mut app), "Costs a coin");
        app.press("PadB");
        assert_eq!(tooltip(&mut app), "");
        assert_eq!([variable(&app.play(), "goods"), variable(&app.play(), "count")], ["1", "0"]);
    }
}

#[test]
fn the_focus_stays_with_its_button_as_others_come_and_go() {
    let (_data, mut app) = market("turns", "");
    app.press("Tab Enter");
    assert_eq!(tooltip(&mut app), "Costs a coin");
    app.press("Left Enter");
    assert_eq!(tooltip(&mut app), "Costs a coin");
    app.press("Right Enter");
    assert_eq!(tooltip(&mut app), "");
    app.press("Down Enter");
    assert_eq!(tooltip(&mut app), "Opens a list");
    app.press("G");
    assert_eq!(tooltip(&mut app), "");
}

#[test]
fn a_reload_that_renumbers_the_actions_keeps_the_focus_and_the_clicks_right() {
    let (data, mut app) = market("turns", "");
    app.press("Tab Down Right");
    let buy = app.position_of("Buy");
    let without_two_actions = MARKET.replace(r#""buy": (),"#, r#""go": None, "stop": None, "buy": (),"#);
    data.write("rulesets/toy.patch.ron", format!("({without_two_actions})"));
    app.reload_changed_files();
    assert_eq!(app.game().unwrap().pointing().1.focused, Some(3));
    app.click(buy);
    app.run(10);
    assert_eq!((app.play().game().rules().actions.len(), recorded_inputs(&app)), (7, "buy".to_owned()));
}

#[test]
fn a_resting_finger_shows_a_tooltip_and_presses_nothing() {
    let (_data, mut app) = market("turns", "");
    app.use_screen(SCREENS[0]);
    app.point_at("Buy");
    app.run(40);
    assert_eq!(tooltip(&mut app), "Costs a coin");
    app.assert_fits("hud-long-press");
    app.handle(&InputEvent::MouseMove(None));
    assert_eq!((tooltip(&mut app), app.tick()), ("", 0));
}

#[test]
fn a_tooltip_covers_no_button_if_a_side_is_free() {
    let hud = r#"hud: {
        "tools": (side: "right", layout: "column"),
        "a": (in: "tools", button: "go", text: "One"),
        "b": (in: "tools", button: "go", text: "Two", tooltip: "Advice"),
        "c": (in: "tools", button: "go", text: "Three"),
    }"#;
    let (_data, mut app) = toy_game("turns", "... ... ...", hud, "fn decide(me, game) {}");
    app.use_screen(SCREENS[2]);
    app.point_at("Two");
    let advice = app.position_of("Advice");
    assert!(app.draw().targets.iter().all(|target| !target.contains(advice)));
}

#[test]
fn a_log_keeps_the_tab_key_and_a_game_without_buttons_has_no_command_for_them() {
    let hud = r#"variables: (news: []), hud: { "log": (side: "top", log: "news"), "go": (side: "top", button: "go") }"#;
    let (_data, mut app) = toy_game("turns", "b", hud, "fn decide(me, game) {}");
    app.press("Tab Enter");
    assert_eq!(app.tick(), 0);
    app.press("F6 Enter H");
    assert_eq!(app.tick(), 1);
    app.assert_shows("Choose a button");

    let (_data, mut app) = toy_game("turns", "b", "", "fn decide(me, game) {}");
    app.press("H");
    app.assert_not_shown("Choose a button");
}
