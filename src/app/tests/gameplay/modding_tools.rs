//! What a modder uses during play: the inspector, error messages, and the comparison of old and new rules.

use std::time::Duration;

use super::timeline::timeline_area;
use crate::app::app::App;
use crate::app::testing::{SETTLE_FRAMES, game};
use crate::app::tests::helpers::{bundled_game, centre_of, toy_game};
use crate::play::LoadOptions;
use crate::testing::{Scratch, pixels, stepping_platform, test_platform, toy};

/// Plays Waka Waka for a while, reloads it with `patch`, and starts to compare the old and new rules without pausing.
fn start_comparison(data: &Scratch, patch: &str) -> App {
    data.write("rulesets/waka.patch.ron", "()");
    let mut app = game(data, data.load_options("waka"), "");
    app.run(4 * SETTLE_FRAMES);
    data.write("rulesets/waka.patch.ron", patch);
    app.reload_changed_files();
    app.tap("C");
    app.assert_shows("Comparing tick 0");
    app
}

#[test]
fn the_inspector_and_prints_show_over_a_paused_game() {
    let script = r#"fn target(me, game) { print("thinking"); super::target(me, game) }"#;
    let data = Scratch::with(&[("scripts/waka/noisy.rhai", script)]);
    let mut app = game(&data, data.load_options("waka"), "");
    app.run(95);
    app.tap("P Space");
    let (x, y) = pixels(&app.play(), "ghost")[0];
    app.click(centre_of(&app, ((x + 8) / 16, (y + 8) / 16)));
    for words in ["ghost #0", "steer_ghost at", "ghost.rhai:", "choice, in tick 1", "game.mode: scatter", "thinking"] {
        app.assert_shows(words);
    }
}

#[test]
fn a_click_finds_an_entity_on_the_next_level_which_has_another_size() {
    let (_data, mut app) = bundled_game("sokoban", "#@$.#  #@$------------------.#");
    app.tap("Right");
    app.run(SETTLE_FRAMES);
    app.tap("Enter P");
    app.click(centre_of(&app, (2, 0)));
    app.assert_shows("at (2, 0)");
}

#[test]
fn the_inspector_reveals_no_cell_that_is_out_of_sight() {
    let patch = r#"variables: (seen: ()), cell_variables: (gold: 0), window: (sight: (visible: "seen"))"#;
    let script = r#"fn decide(me, game) {} fn start(game) { game.seen = game.area(game.cell(0, 0)); }"#;
    let (_data, mut app) = toy_game("turns", "a..b", patch, script);
    let opens = |app: &mut App, x: i32| {
        app.click(centre_of(app, (x, 0)));
        app.draw().words().contains("gold = 0")
    };
    assert_eq!([3, 2, 0].map(|x| opens(&mut app, x)), [false, false, true]);
    app.press("F3");
    assert!(opens(&mut app, 3));
}

#[test]
fn in_a_pause_a_click_inspects_the_cell() {
    let (_data, mut app) = bundled_game("mines", "*#*#* ##### *#*#*");
    app.press("P");
    app.click(centre_of(&app, (1, 1)));
    app.run(SETTLE_FRAMES);
    app.assert_shows("cell (1, 1): cover near = 4");
    assert_eq!(app.tick(), 0);
}

#[test]
fn an_error_shows_over_the_help_until_the_file_is_fixed() {
    let data = Scratch::with(&[("scripts/waka/mine.rhai", "")]);
    let mut app = game(&data, data.load_options("waka"), "");
    app.tap("H");
    data.write("scripts/waka/mine.rhai", "fn (");
    app.reload_changed_files();
    let words = app.draw().words();
    assert!(words.find("this help").unwrap() < words.find("syntax error").unwrap());
    data.write("scripts/waka/mine.rhai", "");
    app.reload_changed_files();
    app.assert_not_shown("syntax error");
}

#[test]
fn a_comparison_stops_at_the_first_difference_unless_it_is_cancelled() {
    for (keys, tick) in [("C", 121), ("C Escape", 310), ("C Home", 310)] {
        let data = Scratch::with(&[("rulesets/waka.patch.ron", "()")]);
        let mut app = game(&data, data.load_options("waka"), "");
        app.run(4 * SETTLE_FRAMES);
        app.tap("P");
        data.write("rulesets/waka.patch.ron", r#"(settings: { "modeLengths": (default: [2, 9]) })"#);
        app.reload_changed_files();
        app.tap(keys);
        app.run(2);
        let shows_the_difference = app.draw().words().contains("The new rules first differ at tick 121.");
        assert_eq!((app.tick(), shows_the_difference), (tick, keys == "C"), "{keys}");
    }
}

#[test]
fn a_key_that_the_game_binds_is_not_a_command_during_a_comparison() {
    let data = Scratch::with(&[]);
    let mut app = start_comparison(&data, r#"(actions: { "roar": (keys: ["R"]) })"#);
    let tick = app.tick();
    app.tap("R");
    assert_eq!(app.tick(), tick);
    app.assert_shows("Comparing tick 0");
}

#[test]
fn a_click_cancels_a_comparison_only_on_the_timeline() {
    let data = Scratch::with(&[]);
    let mut app = start_comparison(&data, r#"(settings: { "modeLengths": (default: [2, 9]) })"#);
    app.click((1, 1));
    app.assert_shows("Comparing tick 0");
    let timeline = timeline_area(&mut app);
    app.click((timeline.x, timeline.centre().1));
    assert_eq!(app.tick(), *app.play().range().start());
    app.assert_not_shown("Comparing");
}

#[test]
fn the_time_limit_undoes_a_tick_with_one_long_expression_or_many_short_decisions() {
    let long_expression = format!("let lengths = [{}];", "#{ a: game.tick }.keys().len,\n".repeat(1000));
    for (entities, decision) in [(1, long_expression.as_str()), (1000, "let roll = game.random(99);")] {
        let data = toy("turns", &"a".repeat(entities), "", &format!("fn decide(me, game) {{ {decision} }}"));
        let racing = stepping_platform(Duration::from_millis(100));
        for (platform, is_stopped) in [(test_platform(), false), (racing, true)] {
            let mut app = game(&data, LoadOptions { platform, ..data.load_options("toy") }, "");
            app.press("G");
            let words = app.draw().words();
            let shows_error = words.contains("time limit") && words.contains("toy.rhai:");
            assert_eq!((app.tick() == 0, shows_error), (is_stopped, is_stopped), "{entities} entities: {words}");
        }
    }
}
