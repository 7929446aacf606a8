//! Tests that the editor's unsaved work survives kills, other windows, other games and an unwritable data folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::editing::{TWO_LEVELS, editor, editor_on, files_in, read, sokoban, two_levels_after};
use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::device_key;
use crate::pack::MapChoice;
use crate::play::LoadOptions;
use crate::testing::{Scratch, bundled};

const AS_SAVED: &str = "######/#@$ .#/######";
/// The first level after a press of Space.
const EDITED: &str = "######/#@$#.#/######";

const RELEASED_DRAFT_NAME: &str = "drafts/sokoban.748c0d8103755631-1.json";
const RELEASED_DRAFT: &str =
    include_str!("../../../tests/fixtures/second-release/data/drafts/sokoban.748c0d8103755631-1.json");
const RELEASED_MAP: &str = include_str!("../../../tests/fixtures/second-release/data/maps/waka/my-map.txt");

/// An editor with unsaved work for which no draft can be written.
fn without_drafts() -> (Scratch, PathBuf, App) {
    let (data, path, mut app) = sokoban(TWO_LEVELS);
    data.write("drafts", "a file in the folder's way");
    app.keys("Space");
    (data, path, app)
}

fn rescue_copies(data: &Scratch) -> Vec<String> {
    let names = data.store().list("").into_iter().filter(|name| name.starts_with("mine-unsaved-"));
    names.map(|name| read(&data.path().join(name))).collect()
}

/// A mod that has a game called `sokoban`, with a legend that the bundled game's levels fit.
fn other_sokoban(fields: &str) -> [(&'static str, String); 2] {
    let ruleset = format!(
        r##"({fields} clock: "turns", actions: {{ "go": (keys: "G") }}, on_press: "steer",
            layers: {{ "things": 0 }}, kinds: {{ "thing": (layer: "things") }},
            map: (file: "sokoban/levels.txt", levels: (marker: "#"),
                legend: {{ " ": [], "#": "thing", "@": "thing", "$": "thing", ".": "thing", "*": "thing" }}))"##
    );
    [("rulesets/sokoban.ron", ruleset), ("scripts/sokoban/own.rhai", "fn steer(game) {}".to_owned())]
}

/// Writes a zipped mod that has `TWO_LEVELS` in place of the bundled levels, and returns the options that load it.
fn zipped(folder: &Scratch, name: &str, files: &[(&str, String)]) -> LoadOptions {
    let path = folder.write(name, "");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
    for (name, text) in files.iter().chain([&("resources/sokoban/levels.txt", TWO_LEVELS.to_owned())]) {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    LoadOptions { mods: vec![path], ..bundled("sokoban") }
}

fn has_unsaved_work(app: &App) -> bool {
    app.title().contains('*')
}

#[test]
fn unsaved_work_survives_a_kill_and_its_draft_is_deleted_on_saving() {
    let (data, path, app) = two_levels_after(". Delete");
    drop(app);
    let mut app = editor(&data, "sokoban", &path);
    app.assert_shows("Your unsaved work is back");
    assert_eq!((app.rows(), read(&path)), ("#####/#.$ #/#####".to_owned(), TWO_LEVELS.to_owned()));
    app.keys("Ctrl+S");
    assert_eq!((read(&path), files_in(&data, "drafts")), (TWO_LEVELS.replace(".$@", ".$ "), 0));
}

#[test]
fn two_windows_on_one_file_each_keep_their_work() {
    let (data, path, mut first) = sokoban(TWO_LEVELS);
    let mut second = editor(&data, "sokoban", &path);
    first.keys("Space");
    second.keys("Right Space");
    assert_eq!(files_in(&data, "drafts"), 2);
    second.keys("Ctrl+S");
    let rows = first.rows();
    drop(first);
    let mut again = editor(&data, "sokoban", &path);
    assert_eq!(again.rows(), rows);
    again.assert_shows("is back, but");
    again.keys("Ctrl+Z");
    again.assert_shows("is undone");
    again.keys("Ctrl+Y");
    again.keys("Ctrl+S");
    again.assert_shows("has changed on disk");
}

#[test]
fn unsaved_work_opens_although_its_file_has_been_broken() {
    let (data, path, app) = two_levels_after("Space");
    drop(app);
    data.write("mine.txt", "<?xml version='1.0'?><Level><L>#</L>");
    let mut app = editor(&data, "sokoban", &path);
    assert_eq!(app.rows(), "######/#@$#.#/######");
    app.keys("Ctrl+S");
    app.assert_shows("has changed on disk");
}

#[test]
fn a_second_window_neither_takes_nor_deletes_the_draft_of_an_open_one() {
    for keys in ["Ctrl+Z", "Ctrl+S", "Right Space Ctrl+S", "Right Space Ctrl+Z", "Escape"] {
        let (data, path, first) = two_levels_after("Space");
        let mut second = editor(&data, "sokoban", &path);
        second.assert_shows("another window has unsaved work");
        assert_eq!(second.rows(), AS_SAVED);
        second.keys(keys);
        second.close();
        drop((first, second));
        assert_eq!(editor(&data, "sokoban", &path).rows(), EDITED, "{keys}");
        assert_eq!(files_in(&data, "in-use"), 0);
    }
}

#[test]
fn a_draft_that_has_been_opened_again_is_not_taken_either() {
    let (data, path, app) = two_levels_after("Space");
    drop(app);
    let first = editor(&data, "sokoban", &path);
    assert_eq!([first.rows(), editor(&data, "sokoban", &path).rows()], [EDITED, AS_SAVED]);
}

#[test]
fn every_way_out_warns_before_it_drops_work() {
    let ways: [fn(&mut App, &Path); 4] = [
        |app, _| app.tap("Escape"),
        |app, _| app.handle(&InputEvent::Shortcut(device_key("Q"))),
        |app, _| app.ask_to_quit(),
        |app, map| app.handle(&InputEvent::Drop(map.to_owned())),
    ];
    for leave in ways {
        let (data, path, mut app) = without_drafts();
        let has_left = |app: &App| app.wants_to_quit || app.editor().is_none();
        for _ in 0..2 {
            app.keys("Left");
            app.assert_not_shown("cannot be kept");
            // The second request comes before any frame could show the warning.
            leave(&mut app, &path);
            leave(&mut app, &path);
            app.run(1000);
            app.assert_shows("cannot be kept");
            assert!(!has_left(&app));
        }
        leave(&mut app, &path);
        assert!(has_left(&app));
        app.close();
        assert!(rescue_copies(&data).is_empty());
    }
}

#[test]
fn quitting_from_a_playtest_goes_back_to_work_that_would_be_lost() {
    let (_data, path, mut app) = without_drafts();
    app.keys("F5");
    assert!(app.game().is_some());
    app.keys("Ctrl+Q");
    app.assert_shows("cannot be kept");
    app.keys("Ctrl+S Ctrl+Q");
    assert!(app.wants_to_quit);
    assert_eq!(read(&path), TWO_LEVELS.replace("@$ .", "@$#."));
}

#[test]
fn work_without_a_draft_is_copied_beside_its_file_when_the_window_cannot_ask() {
    for keys in ["Left", "Ctrl+Q", "F5"] {
        let (data, path, mut app) = without_drafts();
        app.keys(keys);
        app.close();
        app.close();
        assert_eq!(rescue_copies(&data), [TWO_LEVELS.replace("@$ .", "@$#.")], "{keys}");
        assert_eq!(read(&path), TWO_LEVELS);
    }
}

#[cfg(unix)]
#[test]
fn work_on_a_file_that_was_created_through_a_link_comes_back() {
    let data = Scratch::with(&[]);
    let link = data.path().join("link.txt");
    std::os::unix::fs::symlink("real.txt", &link).unwrap();
    let mut app = editor(&data, "sokoban", &link);
    app.keys("Ctrl+S Left Space");
    let rows = app.rows();
    drop(app);
    assert!(link.is_symlink() && data.path().join("real.txt").is_file());
    let app = editor(&data, "sokoban", &link);
    assert!(has_unsaved_work(&app) && app.rows() == rows);
}

#[test]
fn games_and_zipped_maps_of_one_name_each_keep_their_own_draft() {
    let mods = Scratch::with(&[]);
    let games = [
        bundled("sokoban"),
        zipped(&mods, "a/game.zip", &other_sokoban(r#"id: "one","#)),
        zipped(&mods, "b/game.zip", &other_sokoban(r#"id: "two","#)),
    ];
    let one_file = MapChoice::Path(mods.write("mine.txt", TWO_LEVELS).to_str().unwrap().to_owned());
    let on_one_file = games.iter().map(|options| options.with_map(one_file.clone())).collect();
    let on_own_maps = [games.to_vec(), vec![zipped(&mods, "easy.zip", &[]), zipped(&mods, "hard.zip", &[])]].concat();
    for all_options in [on_one_file, on_own_maps] {
        let data = Scratch::with(&[]);
        let mut work = Vec::new();
        for (index, options) in all_options.iter().enumerate() {
            let mut app = editor_on(&data, options.clone());
            assert!(!has_unsaved_work(&app), "{index}");
            app.keys(&vec!["Ctrl+Left"; index + 1].join(" "));
            app.close();
            work.push(app.rows());
        }
        for (index, options) in all_options.iter().enumerate() {
            let mut app = editor_on(&data, options.clone());
            assert_eq!(app.rows(), work[index]);
            app.keys("Ctrl+Z");
            assert_eq!(files_in(&data, "drafts"), all_options.len() - index - 1);
        }
    }
}

#[test]
fn a_game_is_known_by_its_id_or_else_by_its_folder() {
    let data = Scratch::with(&[]);
    let map = MapChoice::Path(data.write("mine.txt", TWO_LEVELS).to_str().unwrap().to_owned());
    let open = |folder: &Scratch, fields: &str| {
        folder.write("rulesets/own.ron", format!(r#"({fields} extends: "sokoban")"#));
        editor_on(&data, folder.load_options("own").with_map(map.clone()))
    };
    let [first, second] = [(); 2].map(|()| Scratch::with(&[]));
    open(&first, "").keys("Space");
    open(&second, "").assert_shows("there is unsaved work on");
    let mut with_id = open(&first, r#"id: "mine","#);
    assert_eq!(with_id.rows(), EDITED);
    with_id.keys("Right Delete");
    drop(with_id);
    assert_eq!(open(&second, r#"id: "mine","#).rows(), "######/#@$# #/######");
}

#[test]
fn a_released_draft_opens_whole_and_only_in_its_own_game() {
    let data = Scratch::with(&[(RELEASED_DRAFT_NAME, RELEASED_DRAFT)]);
    let mut app = editor_on(&data, bundled("sokoban"));
    app.assert_shows("Your unsaved work is back");
    app.close();
    drop(app);
    let other = zipped(&data, "game.zip", &other_sokoban(r#"id: "one","#));
    assert!(!has_unsaved_work(&editor_on(&data, other)));
    // Opening the draft has not rewritten it, so there is no migration for a kill to cut short.
    assert_eq!(read(&data.path().join(RELEASED_DRAFT_NAME)), RELEASED_DRAFT);
    editor_on(&data, bundled("sokoban")).keys(".");
    let mut app = editor_on(&data, bundled("sokoban"));
    app.assert_shows("Level 2 of 10");
    app.keys("Ctrl+S");
    let levels = include_str!("../../../resources/sokoban/levels.txt").replace("First Delivery", "abc");
    assert_eq!((read(&data.path().join("maps/sokoban/my-levels.txt")), files_in(&data, "drafts")), (levels, 0));
}

#[test]
fn a_released_copy_of_a_map_opens_whole() {
    let data = Scratch::with(&[]);
    let path = data.write("maps/waka/my-map.txt", RELEASED_MAP);
    let mut app = editor(&data, "waka", &path);
    assert_eq!(app.rows(), RELEASED_MAP.trim_end().replace('\n', "/"));
    app.assert_shows("Ready to play");
    app.keys("Ctrl+S");
    assert_eq!(read(&path), RELEASED_MAP);
}
