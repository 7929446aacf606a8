//! A returning player gets the new version of every level that they have not begun.

use super::helpers::{continued, corridor, corridors, earlier_games, store_old_saves};
use crate::app::app::App;
use crate::app::testing::{SETTLE_FRAMES, game_on};
use crate::app::tests::helpers::{on_map, play_and_close, sokoban_on};
use crate::play::{LoadOptions, Play};
use crate::testing::{Scratch, bundled, load_from, play_words, toy};

/// Presses `keys` on the corridors `old`, quits, changes their file to the corridors `new`, and continues.
fn after_update(old: &[usize], keys: &str, new: &[usize]) -> (Scratch, App) {
    let data = Scratch::with(&[]);
    play_and_close(game_on(data.store(), sokoban_on(&data.write("a.xsb", corridors(old)))), keys);
    data.write("a.xsb", corridors(new));
    let app = continued(&data.store(), &bundled("sokoban"));
    (data, app)
}

#[test]
fn the_levels_after_the_one_in_progress_are_updated() {
    let (_data, mut app) = after_update(&[2, 3], "Right", &[7, 2, 4, 5]);
    assert_eq!((app.level_info(), app.tick()), ((2, 4, corridor(2)), 1));
    app.press_and_settle("Z Right Right");
    app.assert_shows("A new best result");
    app.press("Enter");
    assert_eq!(app.level_info(), (3, 4, corridor(4)));
}

#[test]
fn a_level_that_was_reached_but_not_begun_is_updated() {
    let (_data, app) = after_update(&[1, 3], "Right Enter", &[1, 4, 5]);
    assert_eq!(app.level_info(), (2, 3, corridor(4)));
}

#[test]
fn a_level_that_was_begun_stays_until_a_restart_which_can_be_undone() {
    let (data, mut app) = after_update(&[1, 3], "Right Enter Right", &[6, 1, 4, 5]);
    app.assert_shows("This level has changed");
    assert_eq!((app.level_info(), app.tick()), ((3, 4, corridor(3)), 1));
    play_and_close(app, "Left");
    let mut app = continued(&data.store(), &bundled("sokoban"));
    app.press("R");
    assert_eq!(app.level_info(), (3, 4, corridor(4)));
    app.press("Z");
    assert_eq!((app.level_info(), app.tick()), ((3, 4, corridor(3)), 2));
    app.press("O Enter");
    assert_eq!(app.level_info(), (3, 4, corridor(4)));
    app.close();
    assert_eq!(earlier_games(&data.store(), &bundled("sokoban")).len(), 1);
}

#[test]
fn a_level_that_was_begun_and_then_removed_leads_on_to_the_one_after_it() {
    let (_data, mut app) = after_update(&[1, 3, 5], "Right Enter Right", &[1, 5, 6]);
    assert_eq!(app.level_info().2, corridor(3));
    app.win_corridor();
    app.press("Enter");
    assert_eq!(app.level_info().2, corridor(5));
}

#[test]
fn a_save_continues_on_its_stored_levels_if_their_file_is_gone_or_broken() {
    for text in [None, Some("\0"), Some("")] {
        let data = Scratch::with(&[]);
        let map = data.write("a.xsb", corridors(&[2, 3]));
        play_and_close(game_on(data.store(), sokoban_on(&map)), "Right");
        match text {
            Some(text) => _ = data.write("a.xsb", text),
            None => std::fs::remove_file(map).unwrap(),
        }
        let mut app = continued(&data.store(), &bundled("sokoban"));
        app.press("Right Enter");
        assert_eq!(app.level_info(), (2, 2, corridor(3)), "{text:?}");
    }
}

#[test]
fn a_released_save_follows_the_collection_that_shares_its_levels_and_no_other() {
    for (offered, next) in [(&[2, 4, 5][..], 4), (&[6, 7, 8], 3)] {
        let data = Scratch::with(&[]);
        let old = load_from(&sokoban_on(&data.write("a.xsb", corridors(&[2, 3]))));
        let mut play = Play::start(&old, 0).result.unwrap();
        play_words(&mut play, "right");
        store_old_saves(&data.store(), &play, &[]);
        let mut app = continued(&data.store(), &sokoban_on(&data.write("b.xsb", corridors(offered))));
        app.press("Right Enter");
        assert_eq!(app.level_info().2, corridor(next));
    }
}

#[test]
fn a_released_save_of_a_file_that_adds_to_the_games_levels_keeps_them_all() {
    let toy_game = toy("turns", "a  a.  a..", "map: (levels: ())", "fn decide(me, game) {}");
    let bundled_levels = include_str!("../../../../resources/sokoban/levels.txt");
    for (options, text, levels) in [
        (bundled("sokoban"), format!("{bundled_levels}\n\n{}", corridors(&[2, 3, 4])), 13),
        (toy_game.load_options("toy"), "a\n\na.\n\na..\n\n.a".to_owned(), 4),
    ] {
        let data = Scratch::with(&[]);
        let compiled = load_from(&on_map(options.clone(), &data.write("more.txt", text)));
        let play = Play::start(&compiled, 0).result.unwrap();
        store_old_saves(&data.store(), &play, &[]);
        assert_eq!(continued(&data.store(), &options).level_info().1, levels);
    }
}

#[test]
fn a_level_that_moves_in_its_file_during_play_continues_and_can_set_a_best_result() {
    let data = Scratch::with(&[]);
    let mut app = game_on(data.store(), sokoban_on(&data.write("a.xsb", corridors(&[2, 3]))));
    app.press("N Right");
    data.write("a.xsb", corridors(&[5, 2, 3]));
    app.reload_changed_files();
    assert_eq!((app.level_info(), app.tick()), ((3, 3, corridor(3)), 1));
    app.win_corridor();
    app.assert_shows("A new best result");
}

#[test]
fn the_next_level_follows_the_one_on_screen_after_a_level_is_inserted_before_it() {
    let (pack, data) = (toy("turns", "", "", JOINED_LEVELS_SCRIPT), Scratch::with(&[]));
    play_and_close(game_on(data.store(), joined_levels(&pack, &["a", "a.", "a.."], false)), "G S");
    let mut app = continued(&data.store(), &joined_levels(&pack, &[".a", "a", "a.", "a.."], false));
    app.press("N");
    assert_eq!(app.level_info(), (4, 4, "a..".to_owned()));
}

/// The script for `joined_levels`. The action `go` wins a level, and `stop` only takes a turn.
const JOINED_LEVELS_SCRIPT: &str = r#"fn decide(me, game) {}
    fn press(game) { game.count += 1; if game.pressed("go") { game.win("done"); } }"#;

/// Sets up a game that plays through its levels with one history. They are in one file, or else in a list of files.
fn joined_levels(pack: &Scratch, rows: &[&str], is_list: bool) -> LoadOptions {
    let files: Vec<String> = (0..rows.len()).map(|index| format!("toy/{index}.txt")).collect();
    let maps = if is_list {
        format!(r#"maps: {{ "all": {files:?} }}, map: (file: "all")"#)
    } else {
        "map: (levels: ())".into()
    };
    pack.write("rulesets/toy.patch.ron", format!(r#"(on_press: "press", carry: ["count"], {maps})"#));
    pack.write("resources/toy/map.txt", rows.join("\n\n"));
    for (file, row) in files.iter().zip(rows) {
        pack.write(&format!("resources/{file}"), row);
    }
    pack.load_options("toy")
}

#[test]
fn joined_levels_are_updated_from_the_first_that_was_not_begun() {
    for is_list in [false, true] {
        for (keys, boards) in [
            ("S", ["a", ".a", "..a", "...a"].as_slice()),
            ("G", &[".a", "..a", "...a"]),
            ("G S", &["a.", "..a", "...a"]),
            ("G S Z Z", &["a", "a.", "..a", "...a"]),
        ] {
            let (pack, data) = (toy("turns", "", "", JOINED_LEVELS_SCRIPT), Scratch::with(&[]));
            let mut app = game_on(data.store(), joined_levels(&pack, &["a", "a.", "a.."], is_list));
            app.press(keys);
            let ticks = app.play().range();
            app.close();
            let mut app = continued(&data.store(), &joined_levels(&pack, &["a", ".a", "..a", "...a"], is_list));
            app.run(SETTLE_FRAMES);
            assert_eq!(app.play().range(), ticks, "{keys}");
            for board in boards {
                assert_eq!(app.level_info().2, *board, "{keys}, as a list: {is_list}");
                app.press("G");
            }
            assert!(app.play().game().is_over());
            app.press("R G");
            assert_eq!(app.level_info(), (2, 4, ".a".to_owned()));
        }
    }
}

#[test]
fn a_game_with_one_map_gets_the_new_map_at_a_restart() {
    let pack = toy("turns", "", "", "fn decide(me, game) {}");
    let options = on_map(pack.load_options("toy"), &pack.write("own.txt", "a."));
    play_and_close(game_on(pack.store(), options.clone()), "G");
    pack.write("own.txt", "a..");
    let mut app = continued(&pack.store(), &options);
    assert_eq!((app.level_info().2.as_str(), app.tick()), ("a.", 1));
    app.press("R");
    assert_eq!(app.level_info().2, "a..");
}
