//! Best results, their replays, and which levels count as solved.

use super::helpers::{ONE_FRUIT, continued, corridors};
use crate::app::testing::{SETTLE_FRAMES, game, game_on};
use crate::app::tests::helpers::{bundled_game, has_best_result, play_and_close, sokoban_on, toy_game, with_setting};
use crate::play::{LoadOptions, Replay, Saves};
use crate::source::TextFile;
use crate::storage::read_replay;
use crate::testing::{Scratch, bundled, load_from, toy};

fn plays_to_a_win(replay: &Replay) -> bool {
    let compiled = load_from(&LoadOptions { choices: replay.choices(), ..bundled(&replay.ruleset) });
    let mut playback = replay.play_back(&compiled).result.unwrap();
    while playback.step().result.unwrap() {}
    playback.first_difference.is_none() && playback.game.state().outcome().name() == "won"
}

#[test]
fn a_won_level_waits_for_enter_and_stays_the_recorded_game_until_the_next_move() {
    let data = Scratch::with(&[]);
    let mut app = game_on(data.store(), sokoban_on(&data.write("a.xsb", corridors(&[2, 3]))));
    app.win_corridor();
    app.run(20 * SETTLE_FRAMES);
    assert_eq!((app.level_info().0, app.tick()), (1, 2));
    app.press("Enter");
    assert_eq!(app.level_info().0, 2);
    assert!(plays_to_a_win(&app.game().unwrap().replay()));
    app.press("Right");
    assert_eq!(app.game().unwrap().replay().end(), 1);
}

#[test]
fn the_picker_shows_and_saves_the_replay_of_the_best_result() {
    let data = Scratch::with(&[]);
    let mut app = game_on(data.store(), sokoban_on(&data.write("a.xsb", corridors(&[3, 4]))));
    for detour in ["Right Left Right Left", "Right Left", "Right Left Right Left Right Left"] {
        app.press(detour);
        app.win_corridor();
        app.press("R");
    }
    app.press("N Right O V");
    app.assert_shows("This level has no replay yet");
    app.click_on("Watch");
    app.run(SETTLE_FRAMES);
    assert!(app.play().game().is_over() && app.tick() == 5 && app.level_info().0 == 1);
    app.press("Escape E E");
    app.assert_shows("The replay is saved as");
    assert_eq!(data.store().list("replays"), ["sokoban-level-1-5-moves.json"]);
    let text = std::fs::read_to_string(data.path().join("replays/sokoban-level-1-5-moves.json")).unwrap();
    assert!(plays_to_a_win(&Replay::from_text(&TextFile::new("replay", text)).unwrap()));
    app.press("Escape");
    assert_eq!((app.level_info().0, app.tick()), (2, 1));
}

#[test]
fn a_collection_of_one_level_has_a_picker_once_it_has_a_best_result() {
    let (_data, mut app) = bundled_game("sokoban", "#@$.#");
    app.press("Right O");
    app.assert_shows("1 SOLVED 1 move Watch");
}

#[test]
fn a_window_that_only_advances_a_level_does_not_overwrite_another_windows_game() {
    let data = Scratch::with(&[]);
    let options = sokoban_on(&data.write("a.xsb", corridors(&[1, 5])));
    let mut stale = game_on(data.store(), options.clone());
    stale.win_corridor();
    play_and_close(continued(&data.store(), &options), "Enter Right Right");
    play_and_close(stale, "Enter");
    assert_eq!(continued(&data.store(), &options).tick(), 2);
}

#[test]
fn a_replay_saved_for_sharing_includes_the_maps_that_the_stored_one_only_refers_to() {
    let levels = [format!("a{}", ".".repeat(3000)), format!("{}a", ".".repeat(3000))].join("  ");
    let script = r#"fn decide(me, game) {} fn end_tick(game) { game.win("done"); }"#;
    let pack = toy("turns", &levels, r#"carry: ["count"], map: (levels: ())"#, script);
    let data = Scratch::with(&[]);
    let mut app = game(&data, pack.load_options("toy"), "");
    app.press_and_settle("G G");
    assert_eq!((data.store().list("best/replays").len(), data.store().list("saves/maps").len()), (3, 1));
    for stored in data.store().list("best/replays") {
        let path = data.path().join("best/replays").join(stored);
        assert!(read_replay(&path).is_ok());
        let copy = pack.write("copy.json", std::fs::read(path).unwrap());
        assert!(read_replay(&copy).unwrap_err().message.contains("from the same data folder, is missing"));
    }
    app.press("O 1 E");
    let saved = std::fs::read(data.path().join("replays/toy-level-1-1-turn.json")).unwrap();
    assert_eq!(read_replay(&pack.write("copy.json", saved)).unwrap().end(), 1);
}

#[test]
fn a_level_stays_solved_wherever_it_moves_and_however_it_is_indented() {
    let data = Scratch::with(&[]);
    let options = sokoban_on(&data.write("a.xsb", corridors(&[1, 2, 3])));
    let mut app = game_on(data.store(), options.clone());
    for _ in 0..2 {
        app.win_corridor();
        app.press("Enter");
    }
    data.write("a.xsb", "#.$@#\n\n#@--$.#\n\n   #@-$.#\n\n#@$.#\n\n#@---$.#");
    let mut app = game_on(data.store(), options);
    app.press("O");
    for words in ["2 of 5 solved", "3 SOLVED 2 moves", "4 SOLVED 1 move"] {
        app.assert_shows(words);
    }
}

#[test]
fn a_setting_called_level_separates_the_results_of_a_game_without_a_collection() {
    let script = r#"fn decide(me, game) {} fn end_tick(game) { game.win("done"); }"#;
    let pack = toy("turns", "a", r#"settings: { "level": (default: 1, min: 1, max: 9) }"#, script);
    let data = Scratch::with(&[]);
    game(&data, pack.load_options("toy"), "").press("G");
    let second = with_setting(pack.load_options("toy"), "level", "2");
    assert!(has_best_result(&game(&data, pack.load_options("toy"), ""), &data));
    assert!(!has_best_result(&game(&data, second, ""), &data));
}

#[test]
fn mods_of_one_name_with_different_ids_share_no_result_or_save_but_a_new_id_keeps_both() {
    let data = Scratch::with(&[]);
    let mine = |fields: &str| {
        data.write("mine/rulesets/mine.ron", format!(r#"(extends: "sokoban", {fields})"#));
        LoadOptions { mods: vec![data.path().join("mine")], ..bundled("mine") }
    };
    let mut app = game_on(data.store(), mine(""));
    app.win_corridor();
    play_and_close(app, "Enter Right");
    let mut app = continued(&data.store(), &mine(r#"id: "a""#));
    assert_eq!((app.level_info().0, app.tick()), (2, 1));
    app.press("B");
    assert!(has_best_result(&app, &data));

    let mut app = game(&data, mine(r#"id: "a""#), "#@-$.#");
    app.press("Right Right R Right");
    app.close();
    let other = mine(r#"id: "b""#);
    assert!(has_best_result(&app, &data) && !has_best_result(&game(&data, other.clone(), "#@-$.#"), &data));
    let setup = load_from(&other).setup;
    let refusal = Saves::of(&data.store(), &setup.rules).peek(None, &other, &setup).err().unwrap();
    assert!(refusal.message.contains("another game with this name"));
}

#[test]
fn a_win_after_a_hint_solves_the_level_and_leaves_the_best_result_alone() {
    let data = Scratch::with(&[]);
    let mut app = game_on(data.store(), sokoban_on(&data.write("a.xsb", corridors(&[3, 4]))));
    app.press("T");
    app.win_corridor();
    app.press("O");
    app.assert_shows("1 of 2 solved");
    app.assert_not_shown("moves");
    app.press("Enter Right Left");
    app.win_corridor();
    app.press("R T");
    app.win_corridor();
    app.press("O");
    app.assert_shows("1 SOLVED 5 moves Watch");
}

/// A board of Mines on which digging on the left loses, and digging on the right wins.
const MINEFIELD: &str = "*#";

#[test]
fn an_undone_loss_sets_no_best_result_in_a_game_with_hidden_information_even_after_a_kill() {
    for (keys, is_killed, counts) in [("", false, true), ("Left Space", false, false), ("Left Space", true, false)] {
        let (data, mut app) = bundled_game("mines", MINEFIELD);
        app.press("Left Left F F");
        keys.split_whitespace().for_each(|key| app.press(key));
        assert_eq!(app.play().game().is_over(), !counts);
        if is_killed {
            app = continued(&data.store(), &bundled("mines"));
        }
        app.press_and_settle("Z Z Z Right Right Space");
        app.assert_shows(if counts { "A new best result" } else { "Loss undone: no best result" });
        assert_eq!(has_best_result(&app, &data), counts);
    }
}

#[test]
fn a_ruleset_says_whether_an_undone_loss_prevents_a_best_result() {
    let script =
        r#"fn decide(me, game) {} fn press(game) { if game.pressed("go") { game.win("") } else { game.lose("") } }"#;
    for (fields, counts) in [
        ("", true),
        ("hidden_information: true", false),
        ("solver: (hints: false)", false),
        ("solver: (hints: false), hidden_information: false", true),
    ] {
        let (data, mut app) = toy_game("turns", "a", &format!(r#"on_press: "press", {fields}"#), script);
        app.press("S Z G");
        assert_eq!(has_best_result(&app, &data), counts, "{fields}");
    }
}

#[test]
fn a_game_in_which_the_player_did_nothing_sets_no_best_result() {
    let (data, mut app) = bundled_game("waka", ONE_FRUIT);
    app.run(3 * SETTLE_FRAMES);
    app.assert_shows("No move made: no best result");
    assert!(!data.path().join("best").exists());
}

#[test]
fn a_first_loss_is_praised_only_if_it_has_scored() {
    for (points, is_praised) in [(-5, false), (0, false), (1, true)] {
        let script =
            format!(r#"fn decide(me, game) {{}} fn end_tick(game) {{ game.count = {points}; game.lose("Out"); }}"#);
        let (_data, mut app) = toy_game("turns", "b", r#"best: (highest: "count")"#, &script);
        app.press_and_settle("G");
        app.assert_shows("Out");
        assert_eq!(app.draw().words().contains("A new best result"), is_praised);
    }
}

#[test]
fn a_best_result_is_kept_for_its_own_settings() {
    let data = Scratch::with(&[]);
    let is_new_best = |lives: &str, first_key: &str| {
        let mut app = game(&data, with_setting(bundled("waka"), "lives", lives), ONE_FRUIT);
        app.tap(first_key);
        app.run(95);
        app.tap("Left");
        app.run(2 * SETTLE_FRAMES);
        app.assert_shows("YOU WIN");
        app.draw().words().contains("A new best result")
    };
    let tries = [("3", "Right"), ("3", "Right"), ("3", "Left"), ("4", "Right")];
    assert_eq!(tries.map(|(lives, key)| is_new_best(lives, key)), [true, false, true, true]);
}
