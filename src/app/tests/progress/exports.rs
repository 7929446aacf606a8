//! Which exports share their players' progress, and progress files.

use super::helpers::{corridor, corridors, earlier_games, export, export_anew, on_map, open_page, sokoban_on};
use super::site::Site;
use crate::app::app::App;
use crate::play::{Bundle, LoadOptions, Play, ProgressFile};
use crate::source::TextFile;
use crate::testing::{Scratch, bundled};

/// A mod in `folder` with a game called `mine` on these corridors.
fn mine(files: &Scratch, folder: &str, fields: &str, levels: &[usize]) -> LoadOptions {
    files.write(
        &format!("{folder}/rulesets/mine.ron"),
        format!(r#"(extends: "sokoban", map: (file: "mine/l.txt"), {fields})"#),
    );
    files.write(&format!("{folder}/resources/mine/l.txt"), corridors(levels));
    LoadOptions { mods: vec![files.path().join(folder)], ..bundled("mine") }
}

fn identity(bundle: &Bundle) -> &str {
    &bundle.label.identity
}

#[test]
fn a_game_is_known_by_its_id_whatever_its_title_folder_and_machine() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let mut app = open_page(&export_anew(&mine(&files, "mine", r#"id: "a""#, &[1, 3])), &site);
    app.press("Right Enter Right");
    app.close();
    assert_eq!(open_page(&export_anew(&mine(&files, "mine", r#"id: "b""#, &[1, 3])), &site).tick(), 0);

    let mut app = open_page(&export_anew(&mine(&files, "mine-2", r#"id: "a", title: "New""#, &[1, 3, 4])), &site);
    assert_eq!((app.whereabouts(), app.tick()), ((2, 3, corridor(3)), 1));
    app.win_corridor();
    app.shows("Game updated: no best result");
    app.press("O");
    app.shows("2 of 3 solved");
}

#[test]
fn a_new_version_of_an_exported_mod_starts_its_best_results_afresh_but_unsolves_nothing() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let version = |version: &str| {
        files.write("mine/mod.ron", format!(r#"(name: "mine", version: "{version}")"#));
        export_anew(&mine(&files, "mine", r#"id: "a""#, &[2, 3]))
    };
    open_page(&version("0.1"), &site).win_corridor();
    let mut app = open_page(&version("0.2"), &site);
    app.press("O");
    app.shows("1 SOLVED 2");
    app.does_not_show("moves");
}

#[test]
fn what_has_no_id_differs_between_authors_and_survives_its_authors_edits() {
    let files = Scratch::with(&[]);
    type OnLevels<'a> = &'a dyn Fn(&[usize]) -> LoadOptions;
    let games: [OnLevels; 4] = [
        &|levels| sokoban_on(&files.write("levels.xsb", corridors(levels))),
        &|levels| mine(&files, "a/mine", "", levels),
        &|levels| mine(&files, "b/mine", r#"id: "my-mine""#, levels),
        &|levels| on_map(mine(&files, "c/mine", r#"id: "c""#, &[1]), &files.write("for-c.xsb", corridors(levels))),
    ];
    for game in games {
        let author = Site::default().store("author");
        let first = export(&game(&[2, 3]), &author, &[]);
        assert_ne!(identity(&first), identity(&export_anew(&game(&[2, 3]))));
        assert_eq!(identity(&first), identity(&export(&game(&[7, 8, 9]), &author, &[])));
        let label = serde_json::to_string(&*first.label).unwrap();
        assert!(!label.contains(files.path().to_str().unwrap()), "{label}");
    }
}

#[test]
fn one_authors_collections_of_one_name_are_apart_unless_one_is_a_version_of_the_other() {
    let files = Scratch::with(&[]);
    let collection =
        |folder: &str, levels: &[usize]| sokoban_on(&files.write(&format!("{folder}/levels.xsb"), corridors(levels)));
    let author = Site::default().store("author");
    let first = export(&collection("first", &[2, 3]), &author, &[]);
    let replaced = std::slice::from_ref(&first);
    assert_ne!(identity(&first), identity(&export(&collection("second", &[6, 7, 8]), &author, replaced)));
    assert_eq!(identity(&first), identity(&export(&collection("moved", &[2, 4, 5]), &author, &[])));
    assert_ne!(identity(&first), identity(&export(&collection("hard", &[2, 11, 12, 13, 14, 15]), &author, &[])));
    let namesake = sokoban_on(&files.write("first/easy.xsb", corridors(&[2, 9])));
    assert_ne!(identity(&first), identity(&export(&namesake, &author, &[])));
    let other_machine = Site::default().store("author");
    export(&collection("cloned", &[2, 4, 5]), &other_machine, &[]);
    assert_eq!(identity(&first), identity(&export(&collection("cloned", &[2, 4, 5]), &other_machine, replaced)));
}

#[test]
fn a_game_keeps_its_identity_when_its_export_id_becomes_its_id() {
    let files = Scratch::with(&[]);
    let without = export_anew(&mine(&files, "mine", "", &[1]));
    let with =
        export_anew(&mine(&files, "mine", &format!("id: {:?}", without.label.export_id.as_ref().unwrap()), &[1]));
    assert_eq!((identity(&with), &with.label.export_id), (identity(&without), &None));
}

#[test]
fn a_mended_level_reaches_a_player_who_had_begun_the_one_before() {
    let (files, site) = (Scratch::with(&[]), Site::default());
    let old = export_anew(&mine(&files, "v1/mine", "", &[2, 3]));
    let mut app = open_page(&old, &site);
    app.press("Right");
    app.close();
    let new = export(&mine(&files, "v2/mine", "", &[2, 4, 5]), &Site::default().store("author"), &[old]);
    let mut app = open_page(&new, &site);
    app.press("Right Enter");
    assert_eq!(app.whereabouts(), (2, 3, corridor(4)));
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
    let bundle = export_anew(&mine(&files, "mine", r#"id: "a""#, &[2, 3, 5]));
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
    app.shows("1 SOLVED 2 moves Watch Save 2 SOLVED 3 moves Watch");

    let other = export_anew(&mine(&files, "mine", r#"id: "b""#, &[2, 3, 5]));
    let refusal = |text: &str, bundle: &Bundle| {
        ProgressFile::from_text(&TextFile::new("p.json", text), &bundle.label).err().unwrap().message
    };
    assert!(refusal(&text, &other).contains("progress of another game"));
    assert!(refusal(&text[..text.len() / 2], &bundle).contains("cut short"));
}
