//! A returning player gets the new version of every level that they have not begun.

use super::helpers::{continued, corridor, corridors, earlier_games, on_map, sokoban_on, store_old_saves};
use crate::app::app::App;
use crate::app::testing::{A_WHILE, game_on};
use crate::play::{LoadOptions, Play};
use crate::testing::{Scratch, bundled, load_load_options, play_words, toy};

/// Plays `keys` on the corridors `old`, and continues after the file has been changed to `new`.
fn after_update(data: &Scratch, old: &[usize], keys: &str, new: &[usize]) -> App {
    let mut app = game_on(data.store(), sokoban_on(&data.write("a.xsb", corridors(old))));
    app.press(keys);
    app.close();
    data.write("a.xsb", corridors(new));
    continued(&data.store(), &bundled("sokoban"))
}

#[test]
fn the_levels_after_the_one_in_progress_are_the_new_ones() {
    let data = Scratch::with(&[]);
    let mut app = after_update(&data, &[2, 3], "Right", &[7, 2, 4, 5]);
    assert_eq!((app.whereabouts(), app.tick()), ((2, 4, corridor(2)), 1));
    app.press("Z Right Right");
    app.run(A_WHILE);
    app.shows("A new best result");
    app.press("Enter");
    assert_eq!(app.whereabouts(), (3, 4, corridor(4)));
}

#[test]
fn a_level_that_was_only_reached_is_the_new_one() {
    let data = Scratch::with(&[]);
    let app = after_update(&data, &[1, 3], "Right Enter", &[1, 4, 5]);
    assert_eq!(app.whereabouts(), (2, 3, corridor(4)));
}

#[test]
fn a_level_that_was_begun_stays_until_a_restart_which_can_be_undone() {
    let data = Scratch::with(&[]);
    let mut app = after_update(&data, &[1, 3], "Right Enter Right", &[6, 1, 4, 5]);
    app.shows("This level has changed");
    assert_eq!((app.whereabouts(), app.tick()), ((3, 4, corridor(3)), 1));
    app.press("Left");
    app.close();
    let mut app = continued(&data.store(), &bundled("sokoban"));
    app.press("R");
    assert_eq!(app.whereabouts(), (3, 4, corridor(4)));
    app.press("Z");
    assert_eq!((app.whereabouts(), app.tick()), ((3, 4, corridor(3)), 2));
    app.press("O Enter");
    assert_eq!(app.whereabouts(), (3, 4, corridor(4)));
    app.close();
    assert_eq!(earlier_games(&data.store(), &bundled("sokoban")).len(), 1);
}

#[test]
fn a_level_that_was_begun_and_then_removed_leads_on_to_the_one_after_it() {
    let data = Scratch::with(&[]);
    let mut app = after_update(&data, &[1, 3, 5], "Right Enter Right", &[1, 5, 6]);
    assert_eq!(app.whereabouts().2, corridor(3));
    app.win_corridor();
    app.press("Enter");
    assert_eq!(app.whereabouts().2, corridor(5));
}

#[test]
fn a_save_goes_on_with_its_own_levels_if_their_file_is_gone_or_broken() {
    for text in [None, Some("\0"), Some("")] {
        let data = Scratch::with(&[]);
        let map = data.write("a.xsb", corridors(&[2, 3]));
        let mut app = game_on(data.store(), sokoban_on(&map));
        app.press("Right");
        app.close();
        match text {
            Some(text) => _ = data.write("a.xsb", text),
            None => std::fs::remove_file(map).unwrap(),
        }
        let mut app = continued(&data.store(), &bundled("sokoban"));
        app.press("Right Enter");
        assert_eq!(app.whereabouts(), (2, 2, corridor(3)), "{text:?}");
    }
}

#[test]
fn a_released_save_follows_the_collection_that_shares_its_levels_and_no_other() {
    for (offered, next) in [(&[2, 4, 5][..], 4), (&[6, 7, 8], 3)] {
        let data = Scratch::with(&[]);
        let old = load_load_options(&sokoban_on(&data.write("a.xsb", corridors(&[2, 3]))));
        let mut play = Play::start(&old, 0).result.unwrap();
        play_words(&mut play, "right");
        store_old_saves(&data.store(), &play, &[]);
        let mut app = continued(&data.store(), &sokoban_on(&data.write("b.xsb", corridors(offered))));
        app.press("Right Enter");
        assert_eq!(app.whereabouts().2, corridor(next));
    }
}

#[test]
fn a_released_save_of_a_file_that_adds_to_the_games_levels_keeps_them_all() {
    let own = toy("turns", "a  a.  a..", "map: (levels: ())", "fn decide(me, game) {}");
    let bundled_levels = include_str!("../../../../resources/sokoban/levels.txt");
    for (load_options, text, levels) in [
        (bundled("sokoban"), format!("{bundled_levels}\n\n{}", corridors(&[2, 3, 4])), 13),
        (own.load_options("toy"), "a\n\na.\n\na..\n\n.a".to_owned(), 4),
    ] {
        let data = Scratch::with(&[]);
        let play = Play::start(&load_load_options(&on_map(load_options.clone(), &data.write("more.txt", text))), 0)
            .result
            .unwrap();
        store_old_saves(&data.store(), &play, &[]);
        assert_eq!(continued(&data.store(), &load_options).whereabouts().1, levels);
    }
}

#[test]
fn a_level_that_moves_in_its_file_during_play_goes_on_and_still_counts() {
    let data = Scratch::with(&[]);
    let mut app = game_on(data.store(), sokoban_on(&data.write("a.xsb", corridors(&[2, 3]))));
    app.press("N Right");
    data.write("a.xsb", corridors(&[5, 2, 3]));
    app.notice_changed_files();
    assert_eq!((app.whereabouts(), app.tick()), ((3, 3, corridor(3)), 1));
    app.win_corridor();
    app.shows("A new best result");
}

#[test]
fn the_next_level_follows_the_one_on_screen_after_a_level_is_inserted_before_it() {
    let (pack, data) = (toy("turns", "", "", JOINED), Scratch::with(&[]));
    let mut app = game_on(data.store(), joined_levels(&pack, &["a", "a.", "a.."], false));
    app.press("G S");
    app.close();
    let mut app = continued(&data.store(), &joined_levels(&pack, &[".a", "a", "a.", "a.."], false));
    app.press("N");
    assert_eq!(app.whereabouts(), (4, 4, "a..".to_owned()));
}

/// `go` wins a level, and `stop` only counts.
const JOINED: &str = r#"fn decide(me, game) {}
    fn press(game) { game.count += 1; if game.pressed("go") { game.win("done"); } }"#;

/// A game whose levels are played as one, from a single file or from a list of files.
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
fn levels_that_make_one_game_are_new_from_the_first_that_was_not_begun() {
    for is_list in [false, true] {
        for (keys, boards) in [
            ("S", ["a", ".a", "..a", "...a"].as_slice()),
            ("G", &[".a", "..a", "...a"]),
            ("G S", &["a.", "..a", "...a"]),
            ("G S Z Z", &["a", "a.", "..a", "...a"]),
        ] {
            let (pack, data) = (toy("turns", "", "", JOINED), Scratch::with(&[]));
            let mut app = game_on(data.store(), joined_levels(&pack, &["a", "a.", "a.."], is_list));
            app.press(keys);
            let ticks = app.play().range();
            app.close();
            let mut app = continued(&data.store(), &joined_levels(&pack, &["a", ".a", "..a", "...a"], is_list));
            app.run(A_WHILE);
            assert_eq!(app.play().range(), ticks, "{keys}");
            for board in boards {
                assert_eq!(app.whereabouts().2, *board, "{keys}, as a list: {is_list}");
                app.press("G");
            }
            assert!(app.play().game().is_over());
            app.press("R G");
            assert_eq!(app.whereabouts(), (2, 4, ".a".to_owned()));
        }
    }
}

#[test]
fn a_game_with_one_map_gets_the_new_map_at_a_restart() {
    let pack = toy("turns", "", "", "fn decide(me, game) {}");
    let load_options = on_map(pack.load_options("toy"), &pack.write("own.txt", "a."));
    let mut app = game_on(pack.store(), load_options.clone());
    app.press("G");
    app.close();
    pack.write("own.txt", "a..");
    let mut app = continued(&pack.store(), &load_options);
    assert_eq!((app.whereabouts().2.as_str(), app.tick()), ("a.", 1));
    app.press("R");
    assert_eq!(app.whereabouts().2, "a..");
}
