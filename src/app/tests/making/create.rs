//! Create: making a project, and playing, editing and exporting it.

use std::fs::read_to_string;

use crate::app::app::App;
use crate::app::host::{ExportForm, ExportOutcome};
use crate::app::input::InputEvent;
use crate::app::test_workshop::{SHOWN_FOLDERS, STARTED_EXPORTS};
use crate::app::testing::{SETTLE_FRAMES, menu};
use crate::batch::check_pack;
use crate::pack::PackFiles;
use crate::play::LoadOptions;
use crate::source::Report;
use crate::testing::{Scratch, bundled, variable};

const SMALL_MAZE: &str = "11111\n1p771\n11111\n";

fn type_text(app: &mut App, text: &str) {
    app.handle(&InputEvent::Text(text.to_owned()));
}

/// Makes a project from the main menu, and leaves its game running. An empty `name` accepts the suggested one.
fn create(data: &Scratch, start: &str, base: &str, name: &str) -> App {
    let mut app = menu(data);
    app.click_on("Create");
    app.click_on(start);
    if !base.is_empty() {
        app.run(SETTLE_FRAMES);
        app.select_row(base);
        app.tap("Enter");
    }
    type_text(&mut app, name);
    app.tap("Enter");
    app
}

/// Makes a mod of Waka Waka called "My Waka Waka", and goes on to its page.
fn waka_project(data: &Scratch) -> App {
    let mut app = create(data, "Mod a game", "Waka Waka", "");
    app.leave_game();
    app.context.notice.dismiss();
    app
}

fn board_width(app: &App) -> i32 {
    app.play().game().state().grid_size.width
}

#[test]
fn a_new_mod_is_switched_on_started_and_reloaded_as_its_files_change() {
    let data = Scratch::with(&[]);
    let mut app = create(&data, "Mod a game", "Waka Waka", "Night Maze!");
    assert_eq!(app.play().game().rules().mods[0].name, "Night Maze!");
    assert_eq!(menu(&data).context.preferences.mods, ["night-maze"]);
    data.write("mods/night-maze/rulesets/waka.patch.ron", r#"(title: "Night Waka")"#);
    app.reload_changed_files();
    assert!(app.title().starts_with("Night Waka"), "{}", app.title());
    app.leave_game();
    app.click_on("Open its folder");
    assert_eq!(SHOWN_FOLDERS.take(), [data.path().join("mods/night-maze")]);
    app.tap("Escape");
    app.assert_shows("Night Maze! edit, export A mod of Waka Waka.");
    app.press_and_settle("Escape");
    assert_eq!(app.gallery().unwrap().selected_title(), "Night Waka");
}

#[test]
fn a_mod_of_every_game_and_a_game_from_each_pass_the_check_together() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.click_on("Create");
    for index in 0..PackFiles::bundled().rulesets().len() {
        for start in ["Home", "Home Down"] {
            app.press_and_settle(&format!("{start} Enter"));
            app.tap(&format!("{}Enter Enter", "Down ".repeat(index)));
            app.leave_game();
            app.press_and_settle("Escape");
        }
    }
    let mods = app.context.active_mods();
    assert_eq!(mods.len(), 2 * PackFiles::bundled().rulesets().len());
    for ruleset in ["waka-plus", "my-waka-waka-2", "my-caves-2", "my-life-2"] {
        let mut report = Report::default();
        _ = check_pack(&LoadOptions { mods: mods.clone(), ..bundled(ruleset) }, 0, &mut report);
        assert_eq!(report.errors().count(), 0, "{ruleset}: {report}");
    }
}

#[test]
fn a_pad_alone_makes_a_game_from_the_template() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.tap("PadUp PadA PadDown PadDown PadA PadA");
    app.run(30);
    app.assert_shows("Find every gem");
    app.press("PadA");
    app.press("PadDown");
    assert_eq!(app.tick(), 1);
    assert_eq!((app.play().game().rules().title.as_str(), variable(&app.play(), "gems")), ("My Game", "0".to_owned()));
}

#[test]
fn any_name_is_kept_as_typed_and_gets_a_safe_folder_of_its_own() {
    let data = Scratch::with(&[("mods/maze/keep.txt", "mine")]);
    let names = [
        ("Лабиринт", "game"),
        ("../\"@ID@\" \\", "id"),
        ("Maze?", "maze-2"),
        ("{odd", "odd"),
        ("Snake", "snake-2"),
        ("Common", "common-2"),
    ];
    for (name, folder) in names {
        let mut app = create(&data, "from a template", "", name);
        app.run(30);
        app.assert_shows(name);
        app.press("Enter");
        app.assert_shows("GEMS");
        let play = app.play();
        assert_eq!((play.game().rules().title.as_str(), play.game().rules().name.as_str()), (name, folder));
    }
    assert_eq!(read_to_string(data.path().join("mods/maze/keep.txt")).unwrap(), "mine");
    create(&data, "from a template", "", "SNAKE").assert_shows("You already have a game or mod of that name");
    create(&data, "from a template", "", " ").assert_shows("Type a name");
}

#[test]
fn a_folder_that_cannot_be_made_is_explained_in_the_prompt() {
    let data = Scratch::with(&[("mods", "a file in the way")]);
    let mut app = create(&data, "from a template", "", "");
    app.assert_shows("cannot write");
    assert!(app.context.preferences.mods.is_empty());
}

#[test]
fn the_editor_saves_into_the_project_even_if_a_later_mod_has_another_map() {
    let data = Scratch::with(&[]);
    waka_project(&data);
    let mut app = waka_project(&data);
    let [first, second] = ["my-waka-waka", "my-waka-waka-2"]
        .map(|name| data.path().join(format!("mods/{name}/resources/{name}/map.txt")));
    std::fs::write(&first, SMALL_MAZE).unwrap();
    let untouched = read_to_string(&second).unwrap();
    app.tap("Escape");
    app.select_row("My Waka Waka");
    app.tap("Enter");
    app.click_on("Edit levels");
    app.drag("MouseRight", &[(3, 1)]);
    app.keys("Ctrl+S");
    assert_eq!(read_to_string(first).unwrap(), SMALL_MAZE.replace("771", "701"));
    assert_eq!(read_to_string(second).unwrap(), untouched);
}

#[test]
fn a_separate_map_is_offered_and_replaces_the_projects_only_if_it_is_chosen_and_playable() {
    let data = Scratch::with(&[]);
    let mut app = waka_project(&data);
    let own_map = data.write("mods/my-waka-waka/resources/my-waka-waka/map.txt", SMALL_MAZE);
    app.click_on("Edit levels");
    app.click_on("New");
    app.click_on("As a separate map");
    app.keys("Ctrl+S");
    type_text(&mut app, "wide");
    app.tap("Enter Escape");
    app.assert_shows("> Use “wide” in this project");
    app.tap("Enter");
    app.assert_shows("no fruit");
    assert_eq!(read_to_string(&own_map).unwrap(), SMALL_MAZE);

    data.write("maps/waka/wide.txt", "1111111\n1p77771\n1111111\n");
    app.tap("Enter");
    assert_eq!(read_to_string(data.path().join("maps/waka/my-map.txt")).unwrap(), SMALL_MAZE);
    app.tap("Enter");
    assert_eq!(board_width(&app), 7);
}

#[test]
fn an_export_asks_first_while_the_map_has_unsaved_work() {
    let data = Scratch::with(&[]);
    let mut app = waka_project(&data);
    app.click_on("Edit levels");
    app.drag("MouseRight", &[(1, 4)]);
    app.tap("Escape");
    app.assert_shows("Edit levels Not saved");
    app.click_on("Export a zip");
    app.click_on("Open the editor");
    assert!(STARTED_EXPORTS.take().is_empty());
    app.keys("Ctrl+S Escape");
    app.assert_not_shown("Not saved");
    app.click_on("Export a zip");
    assert_eq!(STARTED_EXPORTS.take().len(), 1);
}

#[test]
fn a_mod_names_its_card_and_map_and_the_options_say_where_the_scores_went() {
    let data = Scratch::with(&[]);
    create(&data, "Mod a game", "Waka Waka", "Sam's Maze");
    data.write("mods/sams-maze/resources/sams-maze/map.txt", SMALL_MAZE);
    let mut app = menu(&data);
    app.select_row("Sam's Maze");
    app.tap("Tab");
    app.assert_shows("Map Sams maze");
    app.assert_shows("Saves and scores are separate while these mods are on: Sam's Maze.");
}

#[test]
fn a_project_needs_the_mod_that_its_base_comes_from_and_is_exported_with_no_other() {
    let data = Scratch::with(&[
        ("settings.json", r#"{"mods": ["base", "other"]}"#),
        ("mods/base/rulesets/crates.ron", r#"(extends: "sokoban", title: "Crates")"#),
        ("mods/other/rulesets/sokoban.patch.ron", r#"(description: "Changed")"#),
    ]);
    let mut app = create(&data, "from another", "Crates", "");
    app.leave_game();
    assert!(read_to_string(data.path().join("mods/my-crates/mod.ron")).unwrap().contains(r#"needs: ["base"]"#));
    app.click_on("Export a zip");
    let (request, _) = STARTED_EXPORTS.take().remove(0);
    assert_eq!((request.ruleset.as_str(), request.form), ("my-crates", ExportForm::Zip));
    assert_eq!(request.mods, ["mods/base", "mods/my-crates"].map(|folder| data.path().join(folder)));
    assert_eq!(request.file, data.path().join("exports/my-crates.zip"));
}

#[test]
fn an_export_runs_once_and_says_where_its_file_is_or_why_it_failed() {
    let data = Scratch::with(&[]);
    let mut app = waka_project(&data);
    app.select_row("Export a web page");
    let mut export = |is_written: bool, messages: &str, expected: &str| {
        app.press("Enter Enter");
        app.assert_shows("Working…");
        let [(_, sender)] = &STARTED_EXPORTS.take()[..] else { panic!("not one export") };
        sender.send(ExportOutcome { is_written, messages: messages.to_owned() }).unwrap();
        app.step();
        app.assert_shows(expected);
        app.assert_not_shown("Compiling");
    };
    export(false, "   Compiling rhai\nerror: no target\n  |\n  = note: add it\n", "error: no target note: add it");
    export(true, "   Compiling rhai\n", "my-waka-waka.html");
    app.click_on("Open the exports folder");
    assert_eq!(SHOWN_FOLDERS.take(), [data.path().join("exports")]);
}

#[test]
fn a_projects_page_shows_its_error_until_the_file_is_fixed() {
    let data = Scratch::with(&[]);
    let mut app = waka_project(&data);
    for (patch, is_broken) in [("(title: ", true), ("()", false)] {
        data.write("mods/my-waka-waka/rulesets/waka.patch.ron", patch);
        app.reload_changed_files();
        assert_eq!(app.draw().words().contains("invalid RON"), is_broken);
        assert_eq!(app.draw().words().contains("Play Cannot start"), is_broken);
    }
}

#[test]
fn a_project_that_is_switched_off_still_plays_from_its_page_but_not_from_the_gallery() {
    let data = Scratch::with(&[]);
    let mut app = waka_project(&data);
    data.write("mods/my-waka-waka/resources/my-waka-waka/map.txt", SMALL_MAZE);
    app.click_on("Use in the main menu");
    app.tap("Home Enter");
    assert_eq!(board_width(&app), 5);
    app.leave_game();
    app.tap("Escape Escape");
    app.run(SETTLE_FRAMES);
    app.assert_not_shown("My Waka Waka");
    app.select_row("Waka Waka");
    app.tap("Enter");
    assert_eq!(board_width(&app), 28);
}
