//! The Mods page: its folder, new mods, zips and the examples.

use crate::app::app::App;
use crate::app::test_workshop::{DOWNLOADS_FOLDER, SHOWN_FOLDERS};
use crate::app::testing::{SETTLE_FRAMES, menu};
use crate::export::zip_of_mod;
use crate::play::LoadOptions;
use crate::source::Report;
use crate::testing::{Scratch, bundled, load_from};

fn mods_page(data: &Scratch) -> App {
    let mut app = menu(data);
    app.click_on("Mods");
    app
}

/// A zip of the mod `gold`, which gives Waka Waka this title.
fn gold_zip(title: &str) -> Vec<u8> {
    let source = Scratch::with(&[("gold/rulesets/waka.patch.ron", &format!("(title: {title:?})"))]);
    let options = LoadOptions { mods: vec![source.path().join("gold")], ..bundled("waka") };
    zip_of_mod(&options, &load_from(&options).setup, &mut Report::default()).unwrap()
}

#[test]
fn the_page_creates_and_opens_the_mods_folder() {
    let data = Scratch::with(&[]);
    let mut app = mods_page(&data);
    assert!(data.path().join("mods").is_dir());
    app.click_on("Open the mods folder");
    assert_eq!(SHOWN_FOLDERS.take(), [data.path().join("mods")]);
}

#[test]
fn a_mod_is_noticed_when_it_arrives_when_it_is_complete_and_when_it_goes() {
    let data = Scratch::with(&[]);
    let mut app = mods_page(&data);
    let zip = gold_zip("Gold");
    for (bytes, row) in [(&zip[..100], "> gold.zip ERROR"), (&zip[..], "> gold off")] {
        data.write("mods/gold.zip", bytes);
        app.run(SETTLE_FRAMES);
        app.assert_shows(row);
    }
    app.tap("Enter");
    std::fs::remove_file(data.path().join("mods/gold.zip")).unwrap();
    app.run(SETTLE_FRAMES);
    app.assert_not_shown("gold");
    app.press_and_settle("Escape");
    app.assert_shows("Waka Waka");
}

#[test]
fn each_example_is_added_switched_on_and_then_no_longer_offered() {
    let data = Scratch::with(&[]);
    let mut app = mods_page(&data);
    app.assert_shows("> floes example Add towers example Add tunnels example Add");
    app.assert_shows("Changes Penguin Hunt");
    app.press_and_settle("PadA PadDown");
    app.assert_shows("Adds Towers");
    app.press_and_settle("PadA PadDown PadA");
    app.assert_not_shown("example");
    app.press_and_settle("Escape");
    app.assert_shows("Mod: floes");
    app.assert_shows("Mod: tunnels");
    app.assert_not_shown("Cannot start");
}

#[test]
fn a_removed_mod_is_switched_off_and_its_files_are_kept() {
    let data = Scratch::with(&[("settings.json", r#"{"mods": ["gold"]}"#), ("removed-mods/gold/old.txt", "")]);
    let patch = data.write("mods/gold/rulesets/waka.patch.ron", "()");
    let mut app = mods_page(&data);
    app.press_and_settle("Delete Escape");
    assert!(patch.exists());
    app.press_and_settle("Delete Enter");
    app.assert_not_shown("gold");
    assert!(app.context.preferences.mods.is_empty());
    for file in ["gold/old.txt", "gold-2/rulesets/waka.patch.ron"] {
        assert!(data.path().join("removed-mods").join(file).exists());
    }
}

#[test]
fn a_zip_is_found_in_a_folder_and_its_update_replaces_it_without_deleting_it() {
    let (data, downloads) = (Scratch::with(&[]), Scratch::with(&[("notes.txt", "")]));
    DOWNLOADS_FOLDER.set(downloads.path().to_owned());
    let mut app = mods_page(&data);
    for (title, enabled) in [("Gold", "gold.zip"), ("Golder", "gold-2.zip"), ("Gold", "gold.zip")] {
        downloads.write("games/gold.zip", gold_zip(title));
        app.click_on("Add a zip");
        app.assert_not_shown("notes");
        app.press_and_settle("Enter Enter");
        assert_eq!(app.context.preferences.mods, [enabled]);
    }
    assert_eq!(data.store().mod_folders().len(), 2);
    app.press_and_settle("Escape");
    app.assert_shows("Gold Collect every fruit");
}

#[test]
fn a_double_click_on_a_folder_installs_nothing() {
    let (data, downloads) = (Scratch::with(&[]), Scratch::with(&[]));
    downloads.write("games/gold.zip", gold_zip("Gold"));
    DOWNLOADS_FOLDER.set(downloads.path().to_owned());
    let mut app = mods_page(&data);
    app.click_on("Add a zip");
    let row = app.position_of("games");
    for installed in [0, 0, 1] {
        app.click(row);
        assert_eq!(data.store().mod_folders().len(), installed);
        app.run(20);
    }
}

#[test]
fn a_file_that_is_not_a_zipped_mod_is_refused_in_its_row() {
    let (data, downloads) = (Scratch::with(&[]), Scratch::with(&[("broken.zip", "PK")]));
    // This is a zip with no entries.
    downloads.write("empty.zip", [&b"PK\x05\x06"[..], &[0; 18]].concat());
    DOWNLOADS_FOLDER.set(downloads.path().to_owned());
    let mut app = mods_page(&data);
    app.click_on("Add a zip");
    app.tap("Enter");
    app.assert_shows("not a zip");
    app.tap("Down Enter");
    app.assert_shows("does not hold one mod");
    assert!(data.store().mod_folders().is_empty());
}
