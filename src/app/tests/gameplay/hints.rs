//! Hints, and the warning that a position can no longer be won.

use crate::app::app::App;
use crate::app::testing::game;
use crate::app::tests::helpers::{bundled_game, centre_of, has_best_result, menu_at, toy_game};
use crate::play::{LoadOptions, UnrankedReason};
use crate::testing::{Scratch, slow_platform, toy};

const ROOM: &str = "####### #-----# #-@$-.# #-----# #######";

fn was_hinted(app: &App) -> bool {
    app.play().unranked_reason() == Some(UnrankedReason::Hinted)
}

#[test]
fn hints_lead_to_a_win_that_sets_no_best_result() {
    let (data, mut app) = bundled_game("sokoban", ROOM);
    let plain = app.picture().pixels;
    app.press("T");
    app.assert_shows("Hint: right, the first of 2 turns to a win.");
    assert!(app.tick() == 0 && app.picture().pixels != plain);
    app.press("Up");
    app.assert_not_shown("Hint:");
    app.press("T");
    app.assert_shows("Hint: down, the first of 3");
    app.press("Down Right");
    app.tap("T");
    app.assert_shows("Hint: right wins.");
    app.press_and_settle("Z Z Z Right Right");
    app.assert_shows("Hints used: no best result");
    assert!(!has_best_result(&app, &data));
    app.press("R Right Right");
    assert!(has_best_result(&app, &data));
}

#[test]
fn a_hint_is_remembered_through_a_save_and_a_reload() {
    let (data, mut app) = bundled_game("sokoban", ROOM);
    app.press("Right");
    app.run(600);
    app.press("T");
    app.leave_game();
    let mut app = menu_at(&data, "Sokoban");
    app.press("Enter Enter");
    assert!(app.tick() == 1 && was_hinted(&app));

    let edited = Scratch::with(&[]);
    let mut app = game(&data, edited.load_options("sokoban"), ROOM);
    app.press("T");
    edited.write("rulesets/sokoban.patch.ron", "(variables: (more: 0))");
    app.reload_changed_files();
    app.assert_not_shown("Hint:");
    assert!(was_hinted(&app));
}

#[test]
fn the_stuck_warning_does_not_count_as_a_hint_but_asking_for_one_does() {
    let (_data, mut app) = bundled_game("sokoban", ROOM);
    app.press("Up Right Down");
    app.assert_shows("A box is stuck for good. Undo with Z.");
    assert!(!was_hinted(&app));
    app.press("T");
    app.assert_shows("There is no way to win from here.");
    assert!(was_hinted(&app));
    app.press("Z");
    app.assert_not_shown("Undo with");
}

#[test]
fn a_mod_that_changes_the_rules_gets_no_stuck_warning() {
    let data = Scratch::with(&[("scripts/sokoban/more.rhai", "fn end_tick(game) {}")]);
    let mut app = game(&data, data.load_options("sokoban"), ROOM);
    app.press("Up Right Down");
    app.assert_not_shown("Undo with");
}

#[test]
fn a_long_search_leaves_the_game_playable_and_ends_with_no_hint() {
    let script = "fn decide(me, game) {} fn press(game) { game.count = game.count + 1; }";
    let data = toy("turns", "a", r#"on_press: "press""#, script);
    let mut app = game(&data, LoadOptions { platform: slow_platform(), ..data.load_options("toy") }, "");
    app.press("T");
    app.assert_shows("Looking for a hint");
    app.press("G");
    assert_eq!(app.tick(), 1);
    app.assert_not_shown("Looking for a hint");
    app.press("T");
    app.run(1_000);
    app.assert_shows("could not tell");
    assert!(!was_hinted(&app));
}

#[test]
fn a_hint_names_a_key_a_cell_or_an_option() {
    let script = r#"fn decide(me, game) {}
        fn press(game) {
            if game.count == 0 && game.pressed("stop") { game.count = 1 }
            if game.count == 1 && game.pointer?.x == 2 { game.offer("Which?", ["tea", "cake"], "pick") }
        }
        fn pick(game, index) { if index == 1 { game.win("") } }"#;
    let patch = r#"on_press: "press", actions: { "go": (keys: "MouseLeft") }"#;
    let (_data, mut app) = toy_game("turns", "a..", patch, script);
    app.press("T");
    app.assert_shows("Hint: stop (S), the first of 3");
    app.press("S T");
    app.assert_shows("Hint: go as marked");
    app.click(centre_of(&app, (2, 0)));
    app.run(10);
    app.press("T");
    app.assert_shows("Hint: \"cake\" wins.");
    app.press("Enter");
    assert!(app.play().game().is_over());
}

#[test]
fn a_script_error_in_the_search_is_reported_and_the_game_continues() {
    let script = r#"fn decide(me, game) {} fn press(game) { if game.pressed("stop") { throw "broken" } }"#;
    let (_data, mut app) = toy_game("turns", "a", r#"on_press: "press""#, script);
    app.press("T");
    app.assert_shows("No hint: a script fails further on");
    app.press("G");
    assert_eq!(app.tick(), 1);
}

#[test]
fn mines_and_real_time_games_have_no_hints() {
    for ruleset in ["mines", "waka"] {
        let (_data, mut app) = bundled_game(ruleset, "");
        app.press("T H");
        app.assert_not_shown("hint");
        assert!(!was_hinted(&app));
    }
}
