//! Tests the editor's New, Clear, Open, Save as and Rename, and that none of them loses work.

use std::path::PathBuf;

use super::editing::{TWO_LEVELS, editor, editor_on, editor_with, files_in, read, sokoban};
use crate::app::app::App;
use crate::app::input::InputDevice;
use crate::play::LoadOptions;
use crate::testing::{Scratch, bundled};

const MAZE: &str = "61115\n2p772\n41113\n";
const ROWS: &str = "61115/2p772/41113";
/// The maze after Delete has erased the fruit in its middle.
const EDITED: &str = "61115/2p072/41113";

fn own_map(data: &Scratch, name: &str) -> PathBuf {
    data.path().join("maps/waka").join(name)
}

fn editor_on_own_map() -> (Scratch, App) {
    let data = Scratch::with(&[("maps/waka/first.txt", MAZE), ("maps/waka/second.txt", "6115\n2p72\n4113\n")]);
    let app = editor(&data, "waka", &own_map(&data, "first.txt"));
    (data, app)
}

fn editor_on_mod() -> (Scratch, PathBuf, App) {
    let data = Scratch::with(&[("hard/rulesets/waka.patch.ron", r#"(map: (file: "hard/maze.txt"))"#)]);
    let path = data.write("hard/resources/hard/maze.txt", MAZE);
    let app = editor_on(&data, LoadOptions { mods: vec![data.path().join("hard")], ..bundled("waka") });
    (data, path, app)
}

/// Closes the editor, and returns the map that it asks the menu to select.
fn new_map_after_closing(mut app: App) -> Option<PathBuf> {
    app.close();
    app.context.closed_game.take().unwrap().new_map
}

fn is_blank_maze(app: &App) -> bool {
    app.rows().starts_with(&format!("6{}5/2{}2/", "1".repeat(23), "0".repeat(23)))
}

#[test]
fn a_blank_maze_for_a_mod_is_drawn_tried_and_saved_in_place() {
    let (data, path, mut app) = editor_on_mod();
    app.keys("Ctrl+N");
    app.click_on("For this mod");
    assert!(is_blank_maze(&app) && read(&path) == MAZE);
    app.keys("3 Space F5");
    assert!(app.game().is_some());
    app.keys("F5 Ctrl+S");
    app.assert_shows("Saved maze.txt in the mod hard.");
    assert_eq!(read(&path).trim_end().replace('\n', "/"), app.rows());
    app.keys("Ctrl+Z Ctrl+Z");
    assert_eq!(app.rows(), ROWS);
    assert_eq!((new_map_after_closing(app), files_in(&data, "maps/waka")), (None, 0));
}

#[test]
fn a_separate_new_map_is_named_when_it_is_saved_and_the_menu_is_told() {
    let (data, path, mut app) = editor_on_mod();
    app.keys("Ctrl+N");
    app.click_on("As a separate map");
    app.keys("Ctrl+S");
    app.type_line("Spiral");
    app.assert_shows("Saved as Spiral.txt in your maps");
    assert!(read(&own_map(&data, "Spiral.txt")).starts_with("61111111111") && read(&path) == MAZE);
    assert_eq!(new_map_after_closing(app), Some(own_map(&data, "Spiral.txt")));
}

#[test]
fn a_new_collection_keeps_the_old_file() {
    let (data, path, mut app) = sokoban(TWO_LEVELS);
    app.keys("Ctrl+Shift+N");
    app.assert_shows("Level 1 of 1");
    app.keys("Ctrl+S Enter");
    assert!(read(&data.path().join("maps/sokoban/my-new-map.txt")).starts_with("###########\n"));
    assert_eq!(read(&path), TWO_LEVELS);
}

#[test]
fn an_unsaved_new_map_comes_back_and_is_named_before_another_starts() {
    let (data, mut app) = editor_on_own_map();
    app.keys("Ctrl+N Space");
    let drawn = app.rows();
    app.close();
    app.assert_shows("New, in the editor, brings it back");
    drop(app);
    let mut app = editor(&data, "waka", &own_map(&data, "first.txt"));
    app.keys("Ctrl+N");
    assert_eq!(app.rows(), drawn);
    app.keys("Ctrl+N Escape");
    assert_eq!(app.rows(), drawn);
    app.keys("Ctrl+N Enter");
    assert!(is_blank_maze(&app));
    assert_eq!(read(&own_map(&data, "my-new-map.txt")).trim_end().replace('\n', "/"), drawn);
    assert_eq!(files_in(&data, "drafts"), 0);
}

#[test]
fn clear_can_be_undone() {
    let (_data, _, mut app) = editor_with("waka", MAZE);
    app.click_on("Clear");
    assert_eq!(app.rows(), "61115/20p02/41113");
    app.keys("Ctrl+Z");
    assert_eq!(app.rows(), ROWS);
}

#[test]
fn opening_another_map_keeps_unsaved_work() {
    let (data, mut app) = editor_on_own_map();
    app.keys("Delete Ctrl+O");
    app.assert_shows("Garden part of the game");
    app.click_on("second.txt");
    app.assert_shows("Your unsaved work on first.txt is kept");
    assert_eq!(app.rows(), "6115/2p72/4113");
    app.keys("Ctrl+S Ctrl+O Enter");
    assert_eq!((app.rows().as_str(), read(&own_map(&data, "first.txt")).as_str()), (EDITED, MAZE));
    app.keys("Ctrl+O Enter");
    assert_eq!(app.rows(), EDITED);
    assert_eq!(new_map_after_closing(app), Some(own_map(&data, "second.txt")));
}

#[test]
fn no_map_is_opened_while_unsaved_work_cannot_be_kept() {
    for keys in ["Ctrl+N", "Ctrl+O Down Enter"] {
        let (data, mut app) = editor_on_own_map();
        data.write("drafts", "a file in the folder's way");
        app.keys("Delete");
        app.keys(keys);
        app.assert_shows("cannot be kept");
        assert_eq!(app.rows(), EDITED);
    }
}

#[test]
fn a_file_that_is_no_map_is_not_opened() {
    let (data, mut app) = editor_on_own_map();
    data.write("maps/waka/second.txt", r#"{"rows": []}"#);
    app.keys("Ctrl+O Down Enter");
    app.assert_shows("Not opened");
    assert_eq!(app.rows(), ROWS);
}

#[test]
fn a_name_that_is_taken_or_impossible_is_refused() {
    let (data, mut app) = editor_on_own_map();
    app.keys("Delete");
    for keys in ["Ctrl+Shift+S", "F2"] {
        for (name, message) in [
            ("second", "already have a map called second.txt"),
            ("SECOND.txt", "already have a map called second.txt"),
            ("First", "already have a map called first.txt"),
            ("../outside", "cannot have any of these"),
            (".hidden", "cannot start with a dot"),
            ("nul", "Windows keeps this name"),
            (" ", "Type a name"),
            (&"x".repeat(61), "at most 60"),
        ] {
            app.keys(keys);
            app.type_line(name);
            app.assert_shows(message);
            app.keys("Escape");
        }
    }
    assert_eq!((files_in(&data, "maps/waka"), read(&own_map(&data, "first.txt")).as_str()), (2, MAZE));
}

#[test]
fn save_as_leaves_the_old_file_and_goes_on_in_the_new_one() {
    let (data, mut app) = editor_on_own_map();
    app.keys("Delete Ctrl+Shift+S");
    app.type_line("third");
    app.keys("Right Delete Ctrl+S");
    assert_eq!(
        [read(&own_map(&data, "first.txt")), read(&own_map(&data, "third.txt"))],
        [MAZE, "61115\n2p002\n41113\n"]
    );
    assert_eq!(files_in(&data, "drafts"), 0);
    app.keys("Ctrl+O Enter Ctrl+S");
    assert_eq!(new_map_after_closing(app), None);
}

#[test]
fn renaming_moves_the_file_and_its_unsaved_work() {
    let (data, mut app) = editor_on_own_map();
    app.keys("Delete F2");
    app.type_line("best");
    let renamed = own_map(&data, "best.txt");
    assert!(!own_map(&data, "first.txt").exists() && read(&renamed) == MAZE);
    assert_eq!(new_map_after_closing(app), Some(renamed.clone()));
    let mut app = editor(&data, "waka", &renamed);
    app.keys("Ctrl+S");
    assert_eq!(read(&renamed).trim_end().replace('\n', "/"), EDITED);
}

#[test]
fn a_map_that_a_mod_names_is_not_renamed() {
    let (_data, path, mut app) = editor_on_mod();
    app.keys("F2");
    app.assert_shows("Only a map in your maps can be renamed");
    assert_eq!(read(&path), MAZE);
}

#[test]
fn a_pad_starts_fills_saves_and_opens_maps() {
    let (data, mut app) = editor_on_own_map();
    app.context.device = InputDevice::Pad;
    app.keys("PadSelect PadA PadL PadSelect");
    app.select_row("Fill");
    app.keys("PadA PadA");
    app.assert_shows("Ready to play");
    app.keys("PadSelect PadDown PadDown PadA PadA");
    assert!(read(&own_map(&data, "my-new-map.txt")).contains(&"7".repeat(23)));
    app.keys("PadSelect PadDown PadA PadA");
    assert_eq!(app.rows(), ROWS);
}
