//! Signing a score with initials, and the HUD item that shows the score table.

use crate::app::app::App;
use crate::app::input::{InputDevice, InputEvent};
use crate::app::testing::{SETTLE_FRAMES, device_key, game};
use crate::play::Results;
use crate::testing::{Scratch, load_report, toy};
use crate::view::SCREENS;

const PATCH: &str = r#"on_press: "press", best: (highest: "count", unit: "points", initials: true),
    hud: { "top": (side: "right", scores: 3) }"#;
const SCRIPT: &str = r#"fn decide(me, game) {}
    fn press(game) { if game.pressed("go") { game.count += 10 } else { game.lose("Stopped") } }"#;

fn arcade() -> Scratch {
    toy("turns", "a.", PATCH, SCRIPT)
}

/// Plays a game that scores ten points for each step, and stops in the frame in which it ends.
fn end_game(data: &Scratch, steps: usize) -> App {
    let mut app = game(data, data.load_options("toy"), "");
    (0..steps).for_each(|_| app.press("G"));
    app.hold("S", 1);
    assert!(app.play().game().is_over());
    app
}

fn at_prompt(data: &Scratch, steps: usize) -> App {
    let mut app = end_game(data, steps);
    app.run(2 * SETTLE_FRAMES);
    app.assert_shows("your initials");
    app
}

fn stored(app: &App, data: &Scratch) -> Vec<String> {
    let setup = app.play().game().setup().clone();
    let table = Results::of(&data.store(), &setup.rules).of_game(&setup).unwrap();
    table.scores.iter().map(|score| format!("{}:{}", score.initials.as_str(), score.result.ranked_value())).collect()
}

#[test]
fn typed_initials_are_stored_shown_and_offered_again() {
    let data = arcade();
    game(&data, data.load_options("toy"), "").assert_shows("1st - 2nd - 3rd -");
    let mut app = at_prompt(&data, 2);
    app.assert_shows("1st place: 20 points");
    app.tap("A X Backspace Space D A Z Enter");
    app.assert_shows("1st ADA 20 points 2nd");
    app.assert_shows("A new best result");

    let mut app = at_prompt(&data, 1);
    app.tap("Enter");
    let mut app = at_prompt(&data, 3);
    app.tap("B O Enter");
    assert_eq!(stored(&app, &data), ["BO:30", "ADA:20", "ADA:10"]);

    app.leave_game();
    app.context.temporary_mods = data.load_options("toy").mods;
    let mut app = App::new(app.context, None);
    app.run(SETTLE_FRAMES);
    app.select_row("toy");
    app.tap("Tab");
    app.click_on("Scores");
    app.assert_shows("1st   BO   30 points");
}

#[test]
fn initials_are_picked_with_a_pad_and_with_a_finger_on_every_screen() {
    let data = arcade();
    let mut app = end_game(&data, 1);
    app.context.device = InputDevice::Pad;
    app.run(2 * SETTLE_FRAMES);
    app.tap("PadRight PadA PadDown PadA PadB PadLeft PadA PadUp PadA PadA");
    assert_eq!(stored(&app, &data), ["BHA:10"]);

    let mut app = at_prompt(&data, 2);
    for screen in [(320, 568, true), (683, 384, false), (390, 430, true)].into_iter().chain(SCREENS.into_iter().rev()) {
        app.use_screen(screen);
        app.assert_fits("initials");
    }
    for label in ["Z", "Q", "Delete", "X", "Done"] {
        app.click_on(label);
    }
    assert_eq!(stored(&app, &data), ["ZX:20", "BHA:10"]);
    for screen in SCREENS {
        app.use_screen(screen);
        app.assert_fits("hud-scores");
    }
}

#[test]
fn keys_that_are_hammered_or_held_as_the_game_ends_neither_fill_nor_dismiss_the_prompt() {
    let data = arcade();
    let mut app = end_game(&data, 1);
    app.handle(&InputEvent::Press(device_key("W")));
    for _ in 0..8 {
        app.press("G Enter R Escape Z");
    }
    for _ in 0..SETTLE_FRAMES {
        app.handle(&InputEvent::Repeat(device_key("W")));
        app.handle(&InputEvent::Text("w".to_owned()));
        app.step();
    }
    app.tap("K Enter");
    assert_eq!(stored(&app, &data), ["K:10"]);
}

#[test]
fn a_score_is_kept_if_the_prompt_is_skipped_or_the_window_closed_and_a_replayed_ending_does_not_ask_again() {
    let data = arcade();
    let mut app = at_prompt(&data, 1);
    app.close();
    let mut app = at_prompt(&data, 2);
    app.tap("A Escape");
    assert_eq!(stored(&app, &data), [":20", ":10"]);
    app.press_and_settle("Z S");
    app.assert_not_shown("your initials");

    app.press_and_settle("Z G S");
    app.run(SETTLE_FRAMES);
    app.tap("A Enter");
    app.press_and_settle("Z G S");
    app.assert_not_shown("your initials");
    assert_eq!(stored(&app, &data), ["A:40", ":10"]);
}

#[test]
fn a_game_without_initials_does_not_ask_and_a_table_has_ten_places_at_most() {
    let data = toy("turns", "a.", &PATCH.replace(", initials: true", ""), SCRIPT);
    let mut app = end_game(&data, 1);
    app.run(2 * SETTLE_FRAMES);
    app.assert_shows("1st 10 points 2nd -");
    app.assert_not_shown("your initials");

    let data = toy("turns", "a.", &PATCH.replace("scores: 3", "scores: 11"), SCRIPT);
    let report = load_report(&data.load_options("toy"));
    assert!(report.contains("toy.patch.ron:2:") && report.contains("1 to 10"), "{report}");
}
