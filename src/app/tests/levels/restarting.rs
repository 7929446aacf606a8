//! Restarting one level of a game that carries variables, by the player and by a script.

use crate::app::app::App;
use crate::app::testing::game;
use crate::app::tests::helpers::toy_game;
use crate::app::tests::progress::continued;
use crate::play::Results;
use crate::testing::{Scratch, play_words, start_toy, toy, variable};

const PATCH: &str = r#"variables: (gold: 0, lives: 0), carry: ["gold", "lives"], best: (highest: "gold"),
    map: (levels: ()), kinds: { "a": (player: 1) }"#;
/// Each "go" earns gold, and the third wins the level. "stop" loses the game.
const SCRIPT: &str = r#"
    fn decide(me, game) {}
    fn end_tick(game) {
        if game.first("a").pressed("stop") { game.lose("Stopped"); }
        if !game.first("a").pressed("go") { return; }
        game.gold += 1;
        game.count += 1;
        if game.count == 3 { game.win("Done"); }
    }"#;

/// A game that is one move into its second level, which it began with 3 gold.
fn in_second_level(clock: &str) -> (Scratch, App) {
    let (data, mut app) = toy_game(clock, "a  a.  a..", PATCH, SCRIPT);
    app.press_and_settle("G G G");
    app.press("G");
    assert_eq!(level_and_gold(&app), (2, 4));
    (data, app)
}

fn level_and_gold(app: &App) -> (usize, i64) {
    (app.play().game().level(), variable(&app.play(), "gold").parse().unwrap())
}

#[test]
fn the_key_restarts_the_level_and_the_score_is_marked() {
    let (data, mut app) = in_second_level("turns");
    app.press("R");
    assert_eq!(level_and_gold(&app), (2, 3));
    app.press("X");
    assert_eq!(level_and_gold(&app), (2, 4));
    app.press("R");
    app.press_and_settle("G G G");
    app.press_and_settle("G G G");
    let (results, setup) =
        (Results::of(&data.store(), &app.play().game().setup().rules), app.play().game().setup().clone());
    let score = results.of_game(&setup).unwrap().scores.remove(0);
    assert!(score.rewound);
    let mut playback = results.replay(&score).unwrap().play_back(app.play().game().compiled()).result.unwrap();
    while playback.step().result.unwrap() {}
    assert_eq!((playback.first_difference, playback.game.hash()), (None, app.play().game().hash()));
}

#[test]
fn a_real_time_level_waits_after_its_restart() {
    let (_data, mut app) = in_second_level("real_time");
    app.press("R");
    let tick = app.tick();
    app.run(30);
    assert_eq!((level_and_gold(&app), app.tick()), ((2, 3), tick));
    app.assert_shows("to start");
    app.press("G");
    assert!(app.tick() > tick);
}

#[test]
fn the_whole_game_is_the_second_choice_with_every_device() {
    for keys in ["R R Down Enter", "P Down Enter Down Enter", "PadStart PadDown PadA PadDown PadA"] {
        let (_data, mut app) = in_second_level("turns");
        app.press(keys);
        assert_eq!(level_and_gold(&app), (1, 0), "{keys}");
        app.press("Z");
        assert_eq!(app.play().game().level(), 2, "{keys}");
    }
    for screen in [(1366, 768, false), (390, 664, true)] {
        let (_data, mut app) = in_second_level("turns");
        app.use_screen(screen);
        app.press("P");
        app.click_on("Restart");
        app.assert_fits("restart-choice");
        app.click_on("Restart this level");
        assert_eq!(level_and_gold(&app), (2, 3));
        app.assert_not_shown("PAUSED");
    }
}

#[test]
fn every_way_to_restart_the_whole_game_keeps_what_the_level_has_earned() {
    let patch = format!(r#"{PATCH}, lasting: {{ "gold": "total" }}"#);
    for clock in ["turns", "real_time"] {
        for keys in ["P Down Enter", "R R", "R R Enter R", "R R Escape R", "R Escape Down Enter"] {
            let (_data, mut app) = toy_game(clock, "a  a.", &patch, SCRIPT);
            app.press_and_settle("G G G");
            app.press("G");
            app.press(keys);
            // This is long enough for an autosave.
            app.run(700);
            app.press("Down Enter");
            assert_eq!(level_and_gold(&app), (1, 4), "{clock}: {keys}");
            app.press("Z");
            assert_eq!(level_and_gold(&app), (2, 4), "{clock}: {keys}");
        }
    }
}

#[test]
fn a_level_that_was_restarted_and_played_on_has_lost_its_earlier_earnings() {
    let (_data, mut app) = toy_game("turns", "a  a.", &format!(r#"{PATCH}, lasting: {{ "gold": "total" }}"#), SCRIPT);
    app.press_and_settle("G G G");
    app.press("G G R G R R Down Enter");
    assert_eq!(level_and_gold(&app), (1, 4));
}

#[test]
fn a_lost_level_can_be_restarted_from_the_end_screen() {
    for clock in ["turns", "real_time"] {
        let (_data, mut app) = in_second_level(clock);
        app.press_and_settle("S");
        app.press("PadA PadA");
        assert_eq!((level_and_gold(&app), app.play().game().is_over()), ((2, 3), false));
    }
}

#[test]
fn a_ruleset_can_switch_the_restart_of_a_level_off_and_hidden_information_does_so_by_default() {
    for fields in ["level_restart: false", "hidden_information: true", "solver: (hints: false)"] {
        for (keys, restart) in [("G", "R"), ("S", "Enter")] {
            let (_data, mut app) = toy_game("turns", "a  a.", &format!("{PATCH}, {fields}"), SCRIPT);
            app.press_and_settle("G G G");
            app.press_and_settle(keys);
            app.press(restart);
            assert_eq!(level_and_gold(&app), (1, 0), "{fields}: {restart}");
        }
    }
}

#[test]
fn a_game_with_hidden_information_can_allow_it_and_then_says_what_it_costs_after_a_loss() {
    let patch = format!("{PATCH}, hidden_information: true, level_restart: true");
    let (_data, mut app) = toy_game("turns", "a  a.", &patch, SCRIPT);
    app.press_and_settle("G G G");
    app.press_and_settle("S");
    app.press("Enter");
    app.assert_shows("can then set no best result");
    app.press("Enter");
    assert_eq!(level_and_gold(&app), (2, 3));
}

#[test]
fn the_first_level_restarts_as_a_new_game() {
    let (_data, mut app) = toy_game("turns", "a  a.", PATCH, SCRIPT);
    app.press("G R");
    assert_eq!((level_and_gold(&app), app.play().can_redo()), ((1, 0), false));
}

#[test]
fn a_continued_game_restarts_its_level_in_the_latest_version() {
    let (data, mut app) = in_second_level("turns");
    app.close();
    let mut app = continued(&data.store(), &data.load_options("toy"));
    app.press("R");
    assert_eq!(level_and_gold(&app), (2, 3));
    app.press("G G");
    app.close();
    data.write("resources/toy/map.txt", "a\n\na~\n\na..");
    let mut app = continued(&data.store(), &data.load_options("toy"));
    app.press("R");
    assert_eq!(level_and_gold(&app), (2, 3));
    assert_eq!(app.play().game().setup().level_map(2).unwrap().lines, ["a~"]);
}

#[test]
fn a_script_restarts_a_level_with_the_values_of_its_start_even_after_a_save() {
    let script = SCRIPT.replace(r#"game.lose("Stopped");"#, "game.restart_level(); game.lives -= 1;")
        + "fn start(game) { if game.board.number == 1 { game.lives = 9; } }";
    let data = toy("turns", "a  a.", PATCH, &script);
    let mut play = start_toy(&data);
    for (words, expected) in [("go stop", ["0", "8"]), ("go go stop", ["0", "7"]), ("go go go go stop", ["3", "6"])] {
        play_words(&mut play, words);
        assert_eq!(["gold", "lives"].map(|name| variable(&play, name)), expected, "{words}");
    }
    let mut app = game(&data, data.load_options("toy"), "");
    app.press_and_settle("G G G");
    app.press("G");
    app.close();
    let mut app = continued(&data.store(), &data.load_options("toy"));
    app.press("S");
    assert_eq!((level_and_gold(&app), variable(&app.play(), "lives")), ((2, 3), "8".to_owned()));
}

#[test]
fn a_generated_floor_restarts_with_the_entities_that_came_along() {
    let script = r#"
        fn decide(me, game) {}
        fn start(game) { for hero in game.benched("a") { hero.place(game.cell(0, 0)); } }
        fn end_tick(game) {
            let hero = game.first("a");
            hero.n += 1;
            game.gold = hero.n;
            if hero.n % 3 == 0 { game.new_board(4, 4, hero); }
        }"#;
    let (_data, mut app) = toy_game("turns", "a", r#"variables: (gold: 0), carry: ["gold"]"#, script);
    (0..7).for_each(|_| app.press_and_settle("G"));
    app.press("R");
    assert_eq!(level_and_gold(&app), (1, 6));
    app.press("G");
    assert_eq!(level_and_gold(&app), (1, 7));
}
