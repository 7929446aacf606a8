//! Score tables: their order, dates and marks, the pages that show them, and the room that their replays take.

use std::sync::Arc;

use serde_json::json;

use super::helpers::{ONE_FRUIT, continued, corridors, first_export, in_format_1};
use super::site::Site;
use crate::app::app::App;
use crate::app::testing::{SETTLE_FRAMES, game, game_on, let_days_pass, menu_on};
use crate::app::tests::helpers::{
    bundled_game, has_best_result, menu_at, play_and_close, sokoban_on, toy_game, with_setting,
};
use crate::play::{LoadOptions, ProgressFile, Results, ScoreTable, Store, StoreEntry};
use crate::testing::{Scratch, bundled, load_from, test_platform};
use crate::view::SCREENS;

/// Sokoban's first level is won by three steps to the right. This walks to and fro first.
fn win_with_detours(store: &Arc<dyn Store>, detours: usize) -> App {
    let mut app = game_on(store.clone(), bundled("sokoban"));
    (0..detours).for_each(|_| app.tap("Up Down"));
    app.win_corridor();
    app
}

fn table_of(store: &Arc<dyn Store>, options: &LoadOptions) -> ScoreTable {
    let setup = load_from(options).setup;
    Results::of(store, &setup.rules).of_game(&setup).unwrap()
}

fn moves_in(table: &ScoreTable) -> Vec<i64> {
    table.scores.iter().map(|score| score.result.ranked_value()).collect()
}

fn open_scores(store: &Arc<dyn Store>, title: &str) -> App {
    let mut app = menu_on(test_platform(), store.clone());
    app.select_row(title);
    app.tap("Tab");
    app.click_on("Scores");
    app
}

#[test]
fn a_table_keeps_the_ten_best_with_their_replays_and_the_end_screen_gives_the_rank() {
    let data = Scratch::with(&[]);
    let store = data.store();
    win_with_detours(&store, 1).assert_shows("A new best result: 5 moves");
    let_days_pass(3);
    for detours in 3..=11 {
        win_with_detours(&store, detours);
    }
    win_with_detours(&store, 12).assert_shows("This game: 27 moves. Best: 5 moves");
    win_with_detours(&store, 2).assert_shows("2nd place: 7 moves. Best: 5 moves");
    assert_eq!(moves_in(&table_of(&store, &bundled("sokoban"))), [5, 7, 9, 11, 13, 15, 17, 19, 21, 23]);
    assert_eq!(store.list("best/replays").len(), 10);

    let mut app = open_scores(&store, "Sokoban");
    app.assert_shows("Scores (Level 1)");
    app.assert_shows("1st   5 moves 2 Jan 2027 Won in 5 turns Watch Save > 2nd   7 moves Today, 09:0");
    for screen in SCREENS.into_iter().rev() {
        app.use_screen(screen);
        app.assert_fits("menu-scores");
    }
    app.use_screen(SCREENS[2]);
    app.press("Down PadA End");
    assert!(app.play().game().is_over() && app.tick() == 9);
}

#[test]
fn a_scores_replay_is_watched_and_saved_by_mouse_and_a_damaged_one_gets_a_plain_sentence() {
    let data = Scratch::with(&[]);
    win_with_detours(&data.store(), 1);
    let mut app = open_scores(&data.store(), "Sokoban");
    app.click_on("Save");
    assert_eq!(data.store().list("replays"), ["sokoban-level-1-5-moves.json"]);
    app.click_on("Watch");
    assert!(app.play().game().is_over() && app.tick() == 5);

    data.write(&format!("best/replays/{}", data.store().list("best/replays")[0]), "{");
    let mut app = open_scores(&data.store(), "Sokoban");
    app.click_on("Watch");
    app.assert_shows("A replay is damaged, and cannot be opened.");
    app.assert_not_shown("json");
}

#[test]
fn a_damaged_table_is_set_aside_with_a_plain_sentence() {
    let data = Scratch::with(&[]);
    win_with_detours(&data.store(), 0);
    let name = data.store().list("best").into_iter().find(|name| name.ends_with(".json")).unwrap();
    data.write(&format!("best/{name}"), "{");
    let mut app = game_on(data.store(), bundled("sokoban"));
    app.assert_shows("A score table is damaged, and cannot be opened.");
    app.assert_not_shown("EOF");
    assert!(data.store().list("best").iter().any(|name| name.contains("set-aside")));
}

#[test]
fn a_game_that_is_ended_again_keeps_only_its_best_score_even_after_continuing() {
    let data = Scratch::with(&[]);
    let (store, options) = (data.store(), bundled("sokoban"));
    let mut app = win_with_detours(&store, 2);
    app.press("Z X");
    assert!(moves_in(&table_of(&store, &options)) == [7] && !table_of(&store, &options).scores[0].rewound);
    play_and_close(app, "Home Up");
    let mut app = continued(&store, &options);
    app.press("Down");
    app.win_corridor();
    assert_eq!(moves_in(&table_of(&store, &options)), [5]);
    open_scores(&store, "Sokoban").assert_shows("Won in 5 turns · Undo used");
    assert_eq!(store.list("best/replays").len(), 1);
}

#[test]
fn rewinding_and_slow_motion_are_marked_even_after_continuing() {
    for (key, marks) in [("Up", (false, false)), ("Z", (true, false)), ("[", (false, true)), ("Period", (false, true))]
    {
        let (data, mut app) = bundled_game("waka", "11111 10p71 11111");
        app.hold("Up", 2 * SETTLE_FRAMES);
        app.hold(key, 2);
        app.run(SETTLE_FRAMES);
        app.close();
        let mut app = continued(&data.store(), &bundled("waka"));
        app.tap("P");
        app.hold("Right", 2 * SETTLE_FRAMES);
        let setup = app.play().game().setup().clone();
        let table = Results::of(&data.store(), &setup.rules).of_game(&setup).unwrap();
        assert_eq!((table.scores[0].rewound, table.scores[0].slowed), marks, "{key}");
        let words = open_scores(&data.store(), "Waka Waka").draw().words();
        assert_eq!((words.contains("Rewind used"), words.contains("Slow motion used")), marks, "{words}");
    }
}

#[test]
fn each_choice_of_options_has_its_own_table_under_a_name_that_a_player_can_read() {
    let data = Scratch::with(&[]);
    open_scores(&data.store(), "Waka Waka").assert_shows("No scores yet");
    for (name, value) in [("lives", "3"), ("speed", "2"), ("lives", "5")] {
        game(&data, with_setting(bundled("waka"), name, value), ONE_FRUIT).hold("Left", 2 * SETTLE_FRAMES);
    }
    game(&data, bundled("waka-plus"), ONE_FRUIT).hold("Left", 2 * SETTLE_FRAMES);
    let mut app = open_scores(&data.store(), "Waka Waka");
    app.assert_shows("Standard game 10 points 1 score · Today, 09:00 › Fast 10 points");
    app.assert_shows("> Lives: 5 10 points");
    assert_eq!(app.draw().words().matches("10 points").count(), 3);
    for screen in SCREENS {
        app.use_screen(screen);
        app.assert_fits("menu-score-tables");
    }
    app.press("Enter");
    app.assert_shows("Scores (Lives: 5)");
}

#[test]
fn a_levels_table_is_listed_under_the_number_that_the_level_has_today() {
    let data = Scratch::with(&[]);
    let options = sokoban_on(&data.write("maps/sokoban/mine.xsb", corridors(&[1, 2])));
    let stored = json!({ "options": { "sokoban": { "map_file": data.path().join("maps/sokoban/mine.xsb") } } });
    data.write("settings.json", stored.to_string());
    let mut app = game_on(data.store(), options);
    app.win_corridor();
    app.press("Enter");
    app.win_corridor();
    data.write("maps/sokoban/mine.xsb", corridors(&[2, 5, 1]));
    let mut app = open_scores(&data.store(), "Sokoban");
    app.assert_shows("Mine, level 1 2 moves");
    app.assert_shows("Mine, level 3 1 move");
}

#[test]
fn a_game_that_never_ends_has_no_scores() {
    let data = Scratch::with(&[]);
    let mut app = menu_at(&data, "Life");
    app.tap("Tab");
    app.assert_shows("New game");
    app.assert_not_shown("Scores");
    app.assert_not_shown("best result");
}

#[test]
fn a_loss_without_a_point_is_no_score() {
    let (data, mut app) = bundled_game("snake", "");
    app.press("Up");
    while !app.play().game().is_over() {
        app.run(SETTLE_FRAMES);
    }
    assert!(!data.path().join("best").exists());
}

#[test]
fn a_loss_with_points_is_a_score_unless_only_wins_count() {
    for (extra, has_score) in [("", true), ("wins_only: true", false)] {
        let patch = format!(r#"variables: (points: 5), best: (highest: "points", {extra})"#);
        let (data, mut app) =
            toy_game("turns", "a.", &patch, r#"fn decide(me, game) {} fn end_tick(game) { game.lose("no"); }"#);
        app.press("G");
        assert!(app.play().game().is_over());
        assert_eq!(has_best_result(&app, &data), has_score);
    }
}

#[test]
fn a_released_result_becomes_the_first_score_and_has_no_date() {
    let site = Site::default();
    let store = site.store("game");
    let setup = load_from(&bundled("sokoban")).setup;
    let key = json!([[], { "level": 1 }, setup.map_lines_as_written()]).to_string();
    let result = json!({ "outcome": "won", "measure": ["moves", 3], "ticks": 3, "real_time": false });
    StoreEntry::new(&store, "best", "sokoban", &key).write(&in_format_1(result)).unwrap();
    let mut app = open_scores(&store, "Sokoban");
    app.assert_shows("> 1st   3 moves Won in 3 turns · No replay 2nd 3rd");
    app.press("Enter Down Enter");
    app.assert_shows("This score has no replay. It is from an older version.");
    win_with_detours(&store, 0).assert_shows("2nd place: 3 moves, equal to your best");
    let table = table_of(&store, &bundled("sokoban"));
    assert!(table.scores[0].date.is_none() && table.best_with_replay().is_some());
}

#[test]
fn in_a_full_store_a_save_takes_the_room_of_the_least_replay_and_a_replay_deletes_no_game() {
    let site = Site::default();
    let (store, options) = (site.store("game"), bundled("sokoban"));
    for detours in 1..=5 {
        win_with_detours(&store, detours);
    }
    let has_replays = || Vec::from_iter(table_of(&store, &options).scores.iter().map(|score| score.replay.is_some()));
    let earlier_games = site.keys_with(".earlier/");
    site.leave_room_for(0);
    let mut app = game_on(store.clone(), options.clone());
    app.press("Up");
    app.save_now();
    app.run(30);
    app.assert_shows("some replays were deleted");
    assert_eq!(continued(&store, &options).tick(), 1);
    let kept = has_replays();
    assert!(kept.len() == 5 && kept[0] && !kept[4] && kept.iter().rev().is_sorted(), "{kept:?}");

    // The new best score's replay takes the room of a lesser one.
    app.press("Z");
    app.win_corridor();
    assert!(has_replays().len() == 6 && has_replays()[0]);
    assert!(earlier_games.iter().all(|key| site.contents().entries.contains_key(key)));
}

#[test]
fn a_save_takes_the_room_of_a_best_replay_if_nothing_else_is_left() {
    let site = Site::default();
    let (store, options) = (site.store("game"), bundled("sokoban"));
    play_and_close(win_with_detours(&store, 1), "Enter");
    site.leave_room_for(0);
    play_and_close(continued(&store, &options), "Up Down Up Down");
    assert_eq!(continued(&store, &options).tick(), 4);
    let table = table_of(&store, &options);
    assert!(moves_in(&table) == [5] && table.best_with_replay().is_none());
}

#[test]
fn a_progress_file_merges_its_scores_and_replays_once() {
    let (site, bundle) = (Site::default(), first_export(&bundled("sokoban")));
    let (here, there) = (site.store("here"), site.store("there"));
    for (store, detours) in [(&here, 1), (&there, 2), (&there, 0)] {
        let mut app = game_on(store.clone(), bundle.load_options.clone());
        (0..detours).for_each(|_| app.tap("Up Down"));
        app.win_corridor();
    }
    let rules = load_from(&bundle.load_options).setup.rules.clone();
    for _ in 0..2 {
        ProgressFile::of(&*there, &bundle.label).merge_into(&here, &rules).unwrap();
    }
    let table = table_of(&here, &bundle.load_options);
    assert!(moves_in(&table) == [3, 5, 7] && table.scores.iter().all(|score| score.replay.is_some()));
}
