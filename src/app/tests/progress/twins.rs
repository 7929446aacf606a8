//! Levels with the same rows and different level data have separate results, which survive an edit of those data.

use serde_json::json;

use super::helpers::{continued, in_format_1};
use crate::app::testing::game;
use crate::app::tests::helpers::{play_and_close, with_setting};
use crate::pack::MapChoice;
use crate::play::{LoadOptions, Results, StoreEntry};
use crate::testing::{Scratch, load_from, toy, variable};

const MAP: &str = "resources/toy/map.txt";
const TWINS: &str = "; par: 1\na.\n\n; par: 2\na.\n";

/// G wins a level, and S only takes a turn.
fn game_of_twins(more: &str) -> Scratch {
    let script = r#"
        fn decide(me, game) {}
        fn press(game) { game.count = game.level_data.par; if game.pressed("go") { game.win("Done"); } }"#;
    let data = toy("turns", "", &format!(r#"on_press: "press", map: (levels: (), data: (par: 0)), {more}"#), script);
    data.write(MAP, TWINS);
    data
}

fn at_level(data: &Scratch, level: usize) -> LoadOptions {
    with_setting(data.load_options("toy"), "level", &level.to_string())
}

fn is_solved(data: &Scratch, options: &LoadOptions) -> bool {
    let setup = load_from(options).setup;
    Results::of(&data.store(), &setup.rules).of_level(&setup).unwrap().is_solved
}

fn solved_levels(data: &Scratch) -> Vec<usize> {
    let count = load_from(&at_level(data, 1)).setup.level_count();
    (1..=count).filter(|&level| is_solved(data, &at_level(data, level))).collect()
}

#[test]
fn twins_are_solved_separately_and_stay_so_when_their_data_and_numbers_change() {
    for more in ["", r#"carry: ["log"]"#] {
        for level in [1, 2] {
            let data = game_of_twins(more);
            play_and_close(game(&data, at_level(&data, level), ""), "G");
            assert_eq!(solved_levels(&data), [level]);
            data.write(MAP, format!("a..\n\n{}", TWINS.replace("par: ", "par: 1")));
            assert_eq!(solved_levels(&data), [level + 1]);
        }
    }
}

#[test]
fn a_result_follows_its_twin_when_twins_are_swapped_inserted_or_removed() {
    let levels = |pars: &[i32]| pars.iter().map(|par| format!("; par: {par}\na.\n\n")).collect::<String>() + "a..";
    for more in ["", r#"carry: ["log"]"#] {
        for level in [1, 2] {
            let data = game_of_twins(more);
            play_and_close(game(&data, at_level(&data, level), ""), "G");
            for (pars, solved) in [(&[2, 1][..], 3 - level), (&[9, 1, 2], level + 1), (&[level as i32], 1)] {
                data.write(MAP, levels(pars));
                assert_eq!(solved_levels(&data), [solved], "{more} {pars:?}");
            }
        }
    }
}

#[test]
fn twins_with_the_same_data_keep_their_own_results() {
    let data = game_of_twins("");
    data.write(MAP, "a.\n\na.\n");
    play_and_close(game(&data, at_level(&data, 2), ""), "G");
    assert_eq!(solved_levels(&data), [2]);
}

#[test]
fn a_continued_or_reloaded_twin_keeps_its_own_result_after_a_level_is_inserted() {
    for (more, is_reloaded) in [("", false), ("", true), (r#"carry: ["log"]"#, false)] {
        let data = game_of_twins(more);
        let mut app = game(&data, at_level(&data, 2), "");
        app.press("S");
        data.write(MAP, format!("a..\n\n{TWINS}"));
        if is_reloaded {
            app.reload_changed_files();
        } else {
            app.close();
            app = continued(&data.store(), &data.load_options("toy"));
        }
        app.press_and_settle("G");
        assert_eq!((variable(&app.play(), "count"), solved_levels(&data)), ("2".into(), vec![3]), "{more}");
    }
}

#[test]
fn twins_in_two_maps_are_solved_separately() {
    let data = game_of_twins(r#"maps: { "usual": "toy/map.txt", "hard": "toy/hard.txt" }"#);
    data.write("resources/toy/hard.txt", "; par: 7\na.");
    let on_map = |name: &str| data.load_options("toy").with_map(MapChoice::Path(name.to_owned()));
    let own = on_map(data.write("own.txt", "; par: 9\na.").to_str().unwrap());
    let solved = || [&at_level(&data, 1), &on_map("usual"), &on_map("hard"), &own].map(|map| is_solved(&data, map));
    play_and_close(game(&data, on_map("hard"), ""), "G");
    data.write("resources/toy/hard.txt", "; par: 8\na.");
    assert_eq!(solved(), [false, false, true, false]);
    play_and_close(game(&data, on_map("usual"), ""), "G");
    assert_eq!(solved(), [true, true, true, false]);
}

#[test]
fn a_released_result_goes_to_the_twin_with_its_level_number() {
    for (level, settings) in [(1, json!({})), (2, json!({ "level": 2 }))] {
        let data = game_of_twins("");
        let rules = load_from(&at_level(&data, 1)).setup.rules.clone();
        let mods = Vec::from_iter(rules.mods.iter().map(|used| (&used.name, &used.version)));
        let entry = StoreEntry::new(&data.store(), "best", "toy", &json!([mods, settings, ["a."]]).to_string());
        entry.write(&in_format_1(json!({ "outcome": "won", "ticks": 1, "real_time": false }))).unwrap();
        assert_eq!(solved_levels(&data), [level]);
    }
}
