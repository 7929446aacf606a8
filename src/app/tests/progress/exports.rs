//! Exported games: their menu, which exports share a player's progress, and progress files.

use super::helpers::{bundle_of, corridor, corridors, earlier_games, export, first_export, open_page};
use super::site::Site;
use crate::app::app::App;
use crate::app::screen::AppContext;
use crate::app::testing::{SETTLE_FRAMES, TestHost};
use crate::app::tests::helpers::{on_map, play_and_close, sokoban_on};
use crate::play::{Bundle, LoadOptions, Play, ProgressFile};
use crate::source::TextFile;
use crate::testing::{Scratch, bundled};

/// Writes a mod in `folder` with a Sokoban game called `mine`, whose levels are corridors of these lengths.
fn mod_game(files: &Scratch, folder: &str, fields: &str, levels: &[usize]) -> LoadOptions {
    let ruleset = format!(r#"(extends: "sokoban", map: (file: "mine/l.txt"), {fields})"#);
    files.write(&format!("{folder}/rulesets/mine.ron"), ruleset);
    files.write(&format!("{folder}/resources/mine/l.txt"), corridors(levels));
    LoadOptions { mods: vec![files.path().join(folder)], ..bundled("mine") }
}

fn identity(bundle: &Bundle) -> &str {
    &bundle.label.identity
}

/// Exports a game with the seed 5, and starts the export with `data` as its data folder.
fn open_export(options: &LoadOptions, data: &Scratch) -> App {
    let bundle = bundle_of(options, Some(5), None, &[]);
    App::for_exported_game(AppContext::from_bundle(Box::new(TestHost::default()), bundle, data.store()))
}

#[test]
fn a_game_is_known_by_its_id_whatever_its_title_folder_and_machine() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let original = first_export(&mod_game(&files, "mine", r#"id: "a""#, &[1, 3]));
    play_and_close(open_page(&original, &site), "Right Enter Right");
    assert_eq!(open_page(&first_export(&mod_game(&files, "mine", r#"id: "b""#, &[1, 3])), &site).tick(), 0);

    let updated = r#"id: "a", title: "New", variables: (extra: 0)"#;
    let mut app = open_page(&first_export(&mod_game(&files, "mine-2", updated, &[1, 3, 4])), &site);
    assert_eq!((app.level_info(), app.tick()), ((2, 3, corridor(3)), 1));
    app.win_corridor();
    app.assert_shows("Game updated: no best result");
    app.press("O");
    app.assert_shows("2 of 3 solved");
}

#[test]
fn a_new_version_of_an_exported_mod_resets_best_results_but_levels_stay_solved() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let version = |version: &str| {
        files.write("mine/mod.ron", format!(r#"(name: "mine", version: "{version}")"#));
        first_export(&mod_game(&files, "mine", r#"id: "a""#, &[2, 3]))
    };
    open_page(&version("0.1"), &site).win_corridor();
    let mut app = open_page(&version("0.2"), &site);
    app.press("O");
    app.assert_shows("1 SOLVED 2");
    app.assert_not_shown("moves");
}

#[test]
fn an_export_without_an_id_has_an_identity_per_author_that_survives_edits() {
    let files = Scratch::with(&[]);
    type OnLevels<'a> = &'a dyn Fn(&[usize]) -> LoadOptions;
    let games: [OnLevels; 4] = [
        &|levels| sokoban_on(&files.write("levels.xsb", corridors(levels))),
        &|levels| mod_game(&files, "a/mine", "", levels),
        &|levels| mod_game(&files, "b/mine", r#"id: "my-mine""#, levels),
        &|levels| on_map(mod_game(&files, "c/mine", r#"id: "c""#, &[1]), &files.write("for-c.xsb", corridors(levels))),
    ];
    for game in games {
        let author = Site::default().store("author");
        let first = export(&game(&[2, 3]), &author, &[]);
        assert_ne!(identity(&first), identity(&first_export(&game(&[2, 3]))));
        assert_eq!(identity(&first), identity(&export(&game(&[7, 8, 9]), &author, &[])));
        let label = serde_json::to_string(&*first.label).unwrap();
        assert!(!label.contains(files.path().to_str().unwrap()), "{label}");
    }
}

#[test]
fn collections_with_the_same_file_name_share_an_identity_only_if_one_is_a_version_of_the_other() {
    let files = Scratch::with(&[]);
    let collection =
        |folder: &str, levels: &[usize]| sokoban_on(&files.write(&format!("{folder}/levels.xsb"), corridors(levels)));
    let author = Site::default().store("author");
    let first = export(&collection("first", &[2, 3]), &author, &[]);
    let replaced = std::slice::from_ref(&first);
    assert_ne!(identity(&first), identity(&export(&collection("second", &[6, 7, 8]), &author, replaced)));
    assert_eq!(identity(&first), identity(&export(&collection("moved", &[2, 4, 5]), &author, &[])));
    assert_ne!(identity(&first), identity(&export(&collection("hard", &[2, 11, 12, 13, 14, 15]), &author, &[])));
    let other_file = sokoban_on(&files.write("first/easy.xsb", corridors(&[2, 9])));
    assert_ne!(identity(&first), identity(&export(&other_file, &author, &[])));
    let other_machine = Site::default().store("author");
    export(&collection("cloned", &[2, 4, 5]), &other_machine, &[]);
    assert_eq!(identity(&first), identity(&export(&collection("cloned", &[2, 4, 5]), &other_machine, replaced)));
}

#[test]
fn a_game_keeps_its_identity_when_its_export_id_becomes_its_id() {
    let files = Scratch::with(&[]);
    let without = first_export(&mod_game(&files, "mine", "", &[1]));
    let with =
        first_export(&mod_game(&files, "mine", &format!("id: {:?}", without.label.export_id.as_ref().unwrap()), &[1]));
    assert_eq!((identity(&with), &with.label.export_id), (identity(&without), &None));
}

#[test]
fn a_fixed_level_reaches_a_player_who_had_begun_the_one_before() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let old = first_export(&mod_game(&files, "v1/mine", "", &[2, 3]));
    play_and_close(open_page(&old, &site), "Right");
    let new = export(&mod_game(&files, "v2/mine", "", &[2, 4, 5]), &Site::default().store("author"), &[old]);
    let mut app = open_page(&new, &site);
    app.press("Right Enter");
    assert_eq!(app.level_info(), (2, 3, corridor(4)));
}

fn progress_text(app: &mut App, bundle: &Bundle) -> String {
    app.save_now();
    ProgressFile::of(&*app.context.store, &bundle.label).to_text().unwrap()
}

fn load_progress(text: &str, app: &mut App, bundle: &Bundle) {
    let progress = ProgressFile::from_text(&TextFile::new("progress.json", text), &bundle.label).unwrap();
    let rules = app.play().game().setup().rules.clone();
    assert_eq!(app.reopen_exported_game(|context| progress.merge_into(&context.store, &rules)), Ok(0));
}

#[test]
fn a_progress_file_adds_to_what_a_page_has_and_replaces_nothing() {
    let files = Scratch::with(&[]);
    let bundle = first_export(&mod_game(&files, "mine", r#"id: "a""#, &[2, 3, 5]));
    let mut app = open_page(&bundle, &Site::default());
    app.press("Right Right Enter Right Left Right Right Right Enter Right R Right Right");
    let text = progress_text(&mut app, &bundle);

    let site = Site::default();
    let mut app = open_page(&bundle, &site);
    app.press("N Right Right Right Enter Right Right Right");
    for _ in 0..2 {
        load_progress(&text, &mut app, &bundle);
        let earlier = earlier_games(&site.store(identity(&bundle)), &bundle.load_options);
        assert_eq!((app.tick(), Vec::from_iter(earlier.iter().map(Play::tick))), (2, vec![1, 3]));
    }
    app.press("O");
    app.assert_shows("1 SOLVED 2 moves Watch Save 2 SOLVED 3 moves Watch");

    let other = first_export(&mod_game(&files, "mine", r#"id: "b""#, &[2, 3, 5]));
    let refusal = |text: &str, bundle: &Bundle| {
        ProgressFile::from_text(&TextFile::new("p.json", text), &bundle.label).err().unwrap().message
    };
    assert!(refusal(&text, &other).contains("progress of another game"));
    assert!(refusal(&text[..text.len() / 2], &bundle).contains("cut short"));
}

#[test]
fn the_menu_of_an_export_has_only_its_game_and_a_new_game_keeps_the_map_and_seed() {
    let data = Scratch::with(&[]);
    let mut app = open_export(&sokoban_on(&data.write("own.xsb", "#@  $.#")), &data);
    app.press("Right");
    app.leave_game();
    app.run(SETTLE_FRAMES);
    app.assert_shows("Settings");
    ["Mods", "Waka", "GRIDLING"].into_iter().for_each(|words| app.assert_not_shown(words));
    app.assert_shows("> Continue");
    app.press("Down Enter Down Enter");
    assert_eq!((app.tick(), app.play().seed), (0, 5));
    assert_eq!(app.play().game().setup().map_lines().unwrap(), ["#@  $.#"]);
}

#[test]
fn a_save_continues_in_a_later_export_which_says_if_its_maps_have_changed() {
    let data = Scratch::with(&[]);
    play_and_close(open_export(&sokoban_on(&data.write("own.xsb", "#@  $.#\n")), &data), "Right");
    open_export(&sokoban_on(&data.path().join("own.xsb")), &data).assert_not_shown("has changed");
    let mut app = open_export(&sokoban_on(&data.write("own.xsb", "#@   $.#\n")), &data);
    assert_eq!(app.tick(), 1);
    app.assert_shows("This level has changed");
}

#[test]
fn an_exported_game_speaks_of_no_seed_tick_or_inspector() {
    let data = Scratch::with(&[]);
    let mut app = open_export(&bundled("sokoban"), &data);
    app.press("Up , H");
    app.assert_shows("Close");
    for words in ["Seed", "why it moved"] {
        app.assert_not_shown(words);
    }
    app.press("H");
    app.assert_shows("Turn 0");
}

#[test]
fn a_page_changes_the_keys_of_its_one_game_and_remembers_them() {
    let (bundle, site) = (first_export(&bundled("sokoban")), Site::default());
    let mut app = open_page(&bundle, &site);
    app.press("Escape");
    app.click_on("Settings");
    app.click_on("Controls");
    app.assert_not_shown("Keys for");
    app.click_on("Move right");
    app.tap("Enter U");
    let mut app = open_page(&bundle, &site);
    app.press("Right U");
    assert_eq!(app.tick(), 1);
    app.assert_shows("↑/←/↓/U move");
}

#[test]
fn an_export_shows_its_title_once_each_time_that_it_is_opened() {
    let (files, data) = (Scratch::with(&[]), Scratch::with(&[]));
    let options = mod_game(&files, "mine", r#"screens: { "title": (on: "title") }"#, &[4]);
    for moves in 0..2 {
        let mut app = open_export(&options, &data);
        app.assert_shows("Press any key to start");
        app.press_and_settle("Escape");
        app.press("Enter");
        app.assert_not_shown("Press any key");
        assert_eq!(app.tick(), moves);
        play_and_close(app, "Right");
    }
}
