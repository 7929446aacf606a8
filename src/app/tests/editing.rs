//! Tests the editor's screen through keys and clicks.

use std::path::{Path, PathBuf};

use proptest::prelude::{any, prop};
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use super::helpers::{bundled_game, menu_at};
use crate::app::app::App;
use crate::app::editor::EditorScreen;
use crate::app::input::InputEvent;
use crate::app::testing::{SETTLE_FRAMES, device_key, test_context};
use crate::edit::{EditRequest, saved_map_copies};
use crate::pack::MapChoice;
use crate::play::LoadOptions;
use crate::source::Report;
use crate::testing::{Scratch, bundled, load, seeded, toy};
use crate::world::{Cell, Outcome};

pub(super) const TWO_LEVELS: &str = "; One\r\n######\r\n#@$ .#\r\n######\r\n\r\n; Two\r\n#####\r\n#.$@#\r\n#####\r\n";

pub(super) fn editor_on(data: &Scratch, options: LoadOptions) -> App {
    let mut context = test_context(options.platform.clone(), data.store());
    let request = EditRequest { load_options: options, level: None, seed: None };
    let editor = Report::first_error_of(|report| EditorScreen::open(&request, &mut context, report)).unwrap();
    App::for_editor(context, editor)
}

pub(super) fn editor(data: &Scratch, ruleset: &str, map: &Path) -> App {
    editor_on(data, bundled(ruleset).with_map(MapChoice::Path(map.to_str().unwrap().to_owned())))
}

/// Writes `text` to a map file in a new data folder, and opens an editor on it.
pub(super) fn editor_with(ruleset: &str, text: &str) -> (Scratch, PathBuf, App) {
    let data = Scratch::with(&[]);
    let path = data.write("mine.txt", text);
    let app = editor(&data, ruleset, &path);
    (data, path, app)
}

pub(super) fn sokoban(text: &str) -> (Scratch, PathBuf, App) {
    editor_with("sokoban", text)
}

/// Opens an editor on `TWO_LEVELS`, and presses `keys`.
pub(super) fn two_levels_after(keys: &str) -> (Scratch, PathBuf, App) {
    let (data, path, mut app) = sokoban(TWO_LEVELS);
    app.keys(keys);
    (data, path, app)
}

pub(super) fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

pub(super) fn files_in(data: &Scratch, folder: &str) -> usize {
    data.store().list(folder).len()
}

impl App {
    /// Taps keys or combinations such as "Ctrl+Shift+Z", and runs 20 frames after each.
    pub(super) fn keys(&mut self, combinations: &str) {
        for combination in combinations.split(' ') {
            let key = device_key(combination.rsplit('+').next().unwrap());
            if combination.contains("Shift+") {
                self.handle(&InputEvent::Press(device_key("Shift")));
            }
            let down = if combination.starts_with("Ctrl+") { InputEvent::Shortcut } else { InputEvent::Press };
            self.handle(&down(key.clone()));
            self.handle(&InputEvent::Release(key));
            self.handle(&InputEvent::Release(device_key("Shift")));
            self.run(20);
        }
    }

    pub(super) fn type_line(&mut self, text: &str) {
        self.handle(&InputEvent::Text(text.to_owned()));
        self.keys("Enter");
    }

    pub(super) fn drag(&mut self, button: &str, cells: &[(i32, i32)]) {
        let point = |&(x, y): &(i32, i32)| self.editor().unwrap().middle_of(Cell::new(x, y));
        let points: Vec<_> = cells.iter().map(point).collect();
        self.handle(&InputEvent::MouseDown(device_key(button), points[0]));
        for point in points {
            self.handle(&InputEvent::MouseMove(Some(point)));
        }
        self.handle(&InputEvent::Release(device_key(button)));
        self.run(20);
    }

    pub(super) fn rows(&self) -> String {
        self.editor().unwrap().rows().join("/")
    }
}

#[test]
fn a_level_is_built_by_keys_alone_until_the_solver_approves() {
    let data = Scratch::with(&[]);
    let path = data.path().join("new/mine.txt");
    let mut app = editor(&data, "sokoban", &path);
    app.assert_shows("Not playable yet");
    app.keys("Ctrl+R");
    app.type_line("6 x 4");
    app.keys("R Space Left Left Left Left Left Up Up Up Space");
    app.keys("P 1 Right Down Space 2 Right Space 3 Right Right Down Space");
    assert_eq!(app.rows(), "######/#@$  #/#   .#/######");
    app.assert_shows("Cannot be won");
    app.keys("Delete Up Space");
    app.assert_shows("Can be won in 2 moves, and no fewer");
    app.keys("Ctrl+S");
    assert_eq!(read(&path), "######\n#@$ .#\n#    #\n######\n");
}

#[test]
fn the_buttons_paint_and_erase_and_undo_goes_back_to_the_start() {
    let (_data, _, mut app) = sokoban(TWO_LEVELS);
    app.click_on("Box on goal");
    app.drag("MouseLeft", &[(3, 1), (4, 1)]);
    app.drag("MouseRight", &[(2, 1), (3, 1)]);
    app.click_on("Taller");
    assert_eq!(app.rows(), "######/#@ .*#/######/      ");
    assert!(app.title().starts_with("mine.txt* - Sokoban editor"));
    app.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z");
    assert_eq!(app.rows(), "######/#@$ .#/######");
    assert!(!app.title().contains('*'));
    app.keys("Ctrl+Y Ctrl+Shift+Z");
    assert_eq!(app.rows(), "######/#@ .*#/######");
}

#[test]
fn a_selection_is_copied_to_another_level() {
    let (_data, _, mut app) = two_levels_after("S");
    app.drag("MouseLeft", &[(1, 1), (2, 1)]);
    app.keys("Ctrl+C . Ctrl+V Space");
    assert_eq!(app.rows(), "#####/#.@$#/#####");
}

#[test]
fn levels_are_added_copied_moved_titled_and_deleted() {
    let (_data, path, mut app) = two_levels_after(". Ctrl+D F2");
    app.type_line("Three");
    app.keys("Ctrl+PageUp Ctrl+PageUp . Ctrl+Delete Ctrl+S");
    let level = "\r\n#####\r\n#.$@#\r\n#####\r\n";
    assert_eq!(read(&path), format!("; Three{level}\r\n; Two{level}"));
    app.click_on("Add");
    app.assert_shows("Level 3 of 3");
    app.keys("Ctrl+G");
    app.type_line("4");
    app.assert_shows("type a number from 1 to 3");
}

#[test]
fn a_refused_map_is_marked_saved_and_fixed() {
    let (_data, path, mut app) = editor_with("waka", "11111\n1p7?1\n111\n");
    app.assert_shows("Error at 3,1: the ruleset does not know `?`");
    app.keys("F5");
    app.assert_shows("This cannot be played yet");
    app.keys("N Delete Ctrl+S");
    assert_eq!(read(&path), "11111\n1p701\n111\n");
    app.assert_shows("Error at 3,2: this row is too short");
    app.drag("MouseLeft", &[(3, 2), (4, 2)]);
    app.assert_shows("Ready to play");
}

#[test]
fn validate_marks_cells_during_a_stroke() {
    let script =
        r#"fn decide(me, game) {} fn validate(game) { for b in game.all("b") { warn(b.cell, "no b here"); } }"#;
    let pack = toy("turns", "a..", "", script);
    let data = Scratch::with(&[]);
    let mut app = editor_on(&data, pack.load_options("toy"));
    app.keys("2");
    app.handle(&InputEvent::Press(device_key("Space")));
    app.keys("Right");
    app.assert_shows("Warning at 1,0: no b here Warning at 2,0: no b here");
    app.keys("Escape");
    app.assert_not_shown("no b here");
}

#[test]
fn a_file_with_no_level_keeps_its_text() {
    let (_data, path, mut app) = sokoban("Ideas for levels");
    app.assert_shows("has no level that this game can read");
    app.keys("Ctrl+S");
    assert!(read(&path).starts_with("Ideas for levels\n\n###########\n"));
}

#[test]
fn a_playtest_comes_back_and_leaves_no_save_or_result() {
    let (data, _, mut app) = two_levels_after("F5 Right R Right Right");
    app.run(3 * SETTLE_FRAMES);
    assert_eq!(app.play().game().state().outcome(), Outcome::Won);
    app.keys("F5 . F5 Right F5");
    assert_eq!(app.rows(), "#####/#.$@#/#####");
    app.close();
    assert_eq!((files_in(&data, "saves"), files_in(&data, "best")), (0, 0));
}

#[test]
fn a_bot_gives_its_win_rate() {
    let (_data, _, mut app) = editor_with("waka", "1111\n1p71\n1111");
    app.keys("W");
    app.assert_shows("bot won 100 of 100 games");
    app.keys("Right Space");
    app.assert_not_shown("bot won");
}

#[test]
fn a_file_that_was_put_back_or_emptied_is_not_overwritten_unasked() {
    for theirs in [TWO_LEVELS, ""] {
        let (data, path, mut app) = two_levels_after("Space Ctrl+S Right Space");
        data.write("mine.txt", theirs);
        app.keys("Ctrl+S");
        app.assert_shows("has changed on disk");
        assert_eq!(read(&path), theirs);
    }
}

#[test]
fn undoing_past_a_file_that_was_loaded_again_does_not_overwrite_it_unasked() {
    let (data, _, mut app) = sokoban(TWO_LEVELS);
    data.write("mine.txt", TWO_LEVELS.replace("Two", "Theirs"));
    app.reload_changed_files();
    app.keys("Space Ctrl+S Ctrl+Z Ctrl+Z Ctrl+S");
    app.assert_shows("has changed on disk since");
}

#[test]
fn a_broken_script_is_reported_until_it_is_fixed() {
    let pack = toy("turns", "a..", "", "fn decide(me, game) {}");
    let data = Scratch::with(&[]);
    let mut app = editor_on(&data, pack.load_options("toy"));
    pack.write("scripts/toy/toy.rhai", "fn decide( {");
    app.reload_changed_files();
    app.keys("F5");
    app.assert_shows("The rules fail");
    pack.write("scripts/toy/toy.rhai", "fn decide(me, game) {}");
    app.reload_changed_files();
    app.assert_not_shown("The rules fail");
}

#[test]
fn a_bundled_map_points_to_its_saved_copies() {
    let data = Scratch::with(&[]);
    let mut first = editor_on(&data, bundled("waka"));
    first.assert_not_shown("This is the original");
    first.keys("Ctrl+S");
    editor_on(&data, bundled("waka")).assert_shows("This is the original");
}

#[test]
fn a_copy_that_does_not_fit_is_not_pasted() {
    let (_data, _, mut app) = two_levels_after("Ctrl+A Ctrl+C . Ctrl+V");
    app.assert_shows("The copy is 6 x 3");
    assert_eq!(app.rows(), "#####/#.$@#/#####");
}

#[test]
fn a_file_that_changed_on_disk_is_overwritten_only_when_asked() {
    let theirs = TWO_LEVELS.replace("Two", "Theirs");
    let mine = TWO_LEVELS.replace("@$ .", "@$#.");
    for (answer, in_file) in [("Cancel", &theirs), ("as a copy", &theirs), ("Load it", &theirs), ("Overwrite", &mine)] {
        let (data, path, mut app) = two_levels_after("Space");
        data.write("mine.txt", &theirs);
        app.keys("Ctrl+S");
        app.click_on(answer);
        assert_eq!(read(&path), *in_file, "{answer}");
        match answer {
            "as a copy" => assert_eq!(read(&data.path().join("maps/sokoban/my-mine.txt")), mine),
            "Load it" => app.keys("Ctrl+Z"),
            _ => {}
        }
        assert_eq!(app.rows(), "######/#@$#.#/######", "{answer}");
    }
}

#[test]
fn without_unsaved_work_a_changed_file_is_loaded_again() {
    let (data, _, mut app) = sokoban(TWO_LEVELS);
    data.write("mine.txt", "####\n#@*#\n####");
    app.reload_changed_files();
    assert_eq!(app.rows(), "####/#@*#/####");
}

#[test]
fn a_read_only_file_is_left_alone_and_a_copy_is_offered() {
    let (_data, path, mut app) = sokoban(TWO_LEVELS);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    app.keys("Space Ctrl+S");
    app.assert_shows("Not saved");
    app.keys("Enter");
    app.assert_shows("Saved as my-mine.txt in your maps");
    assert_eq!(read(&path), TWO_LEVELS);
}

#[test]
fn a_bundled_map_is_saved_as_a_copy_which_the_menu_then_plays() {
    let data = Scratch::with(&[]);
    let mut app = menu_at(&data, "Waka Waka");
    app.keys("Tab");
    app.click_on("Level editor");
    app.assert_shows("saving makes a copy");
    app.drag("MouseRight", &[(1, 4)]);
    let rows = app.rows();
    app.keys("Ctrl+S");
    app.assert_shows("Saved as my-map.txt in your maps");
    assert_eq!(read(&data.path().join("maps/waka/my-map.txt")).trim_end().replace('\n', "/"), rows);
    app.keys("Escape");
    app.assert_shows("Map My map (yours)");
    app.click_on("New game");
    app.keys("E E");
    assert!(app.title().starts_with("my-map.txt - "), "{}", app.title());
}

#[test]
fn a_game_opens_the_editor_on_its_level_and_goes_on_afterwards() {
    let (_data, mut app) = bundled_game("sokoban", "");
    app.keys("N N E");
    app.assert_shows("Level 3 of");
    app.keys("Escape");
    assert_eq!(app.play().game().level(), 3);
}

#[test]
fn a_change_of_the_rules_shows_in_the_palette() {
    let pack = toy("turns", "a..", r##"editor: (brushes: {"hedge": {"#": "left right"}})"##, "");
    let data = Scratch::with(&[]);
    let mut app = editor_on(&data, pack.load_options("toy"));
    app.assert_shows("Hedge brush");
    pack.write("rulesets/toy.patch.ron", r#"(map: (legend: {"!": ["ice", "b"]}))"#);
    app.reload_changed_files();
    app.assert_shows("B on ice");
    app.keys("Space Ctrl+S");
    assert_eq!(read(&pack.path().join("resources/toy/map.txt")), "a#.");
}

#[test]
fn every_bundled_map_opens_as_playable_and_saves_as_it_was() {
    for ruleset in [
        "waka",
        "waka-plus",
        "waka-arcade",
        "antarctic",
        "expedition",
        "sokoban",
        "caves",
        "snake",
        "blast",
        "meadow",
        "life",
    ] {
        let data = Scratch::with(&[]);
        let mut app = editor_on(&data, bundled(ruleset));
        app.assert_not_shown("Not playable");
        let rows = app.rows();
        app.keys("Ctrl+S");
        let copies = saved_map_copies(&*data.store(), &load(ruleset).setup.rules);
        assert_eq!(editor(&data, ruleset, &copies[0]).rows(), rows, "{ruleset}");
    }
}

#[test]
fn whatever_is_pressed_undoing_leads_back_to_the_file() {
    let keys = "Left Right Up Down Space Delete P E I L R B F S M Tab Ctrl+A Ctrl+C Ctrl+X Ctrl+V Ctrl+Z Ctrl+Y Ctrl+Left \
        Ctrl+Up Ctrl+Shift+Down Ctrl+Shift+Left PageUp Shift+Left , . Ctrl+Shift+Delete Ctrl+D Ctrl+Delete Ctrl+PageUp N";
    let presses = prop::collection::vec((select(Vec::from_iter(keys.split_whitespace())), any::<[Index; 3]>()), 40);
    let outcome = TestRunner::new(seeded(12)).run(&presses, |presses| {
        let text = "61115\n2p772\n41113\n";
        let (_data, path, mut app) = editor_with("waka", text);
        let middle = app.editor().unwrap().middle_of(Cell::new(2, 1));
        for (key, [button, x, y]) in presses {
            // The points lie on and around the level, and clear of the panes.
            let (x, y) = (x.index(480) as i32 - 240, y.index(400) as i32 - 200);
            let point = (middle.0 + x, middle.1 + y);
            let button = device_key(["MouseLeft", "MouseRight", "MouseMiddle"][button.index(3)]);
            app.handle(&InputEvent::MouseDown(button.clone(), point));
            app.keys(key);
            app.handle(&InputEvent::Release(button));
            app.draw();
        }
        app.keys("Ctrl+S");
        app.keys(&["Ctrl+Z"; 130].join(" "));
        app.keys("Ctrl+S");
        assert_eq!(read(&path), text);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_playtest_shows_the_number_of_levels_in_the_file() {
    let (_data, _, mut app) = two_levels_after("F5");
    app.assert_shows("LEVEL 1 OF 2");
}

#[test]
fn every_fruit_that_cannot_be_reached_is_marked() {
    let (_data, _, mut app) = editor_with("waka", "1111111\n1p71771\n1111171\n1111111");
    app.assert_shows("Warning: Waka cannot reach this fruit (3 in all)");
    for (x, y) in [(4, 1), (5, 1), (5, 2), (4, 1)] {
        app.keys("N");
        assert_eq!(app.editor().unwrap().cursor(), Cell::new(x, y));
    }
}

#[test]
fn an_error_names_things_as_the_palette_does() {
    editor_with("waka", "111\n1p1\n111").2.assert_shows("it needs at least one Fruit");
    editor_with("snake", "###\n#.#\n###").2.assert_shows("needs exactly one Snake");
}
