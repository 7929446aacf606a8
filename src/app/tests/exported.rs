//! The screens of a page or a program, and a mod that is dropped on Gridling's own.

use std::path::PathBuf;

use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::screen::AppContext;
use crate::app::testing::{A_WHILE, TestHost, menu};
use crate::export::{pack, zip_of_mod};
use crate::pack::MapChoice;
use crate::play::{Bundle, LoadOptions};
use crate::source::Report;
use crate::testing::{Scratch, bundled, load_load_options};

fn exported(load_options: &LoadOptions, data: &Scratch) -> App {
    let zip =
        pack(load_options, &load_load_options(load_options), Some(5), None, &[]).unwrap().files.to_bytes().unwrap();
    let bundle = Bundle::open(zip, load_options.platform.metrics.clone()).unwrap();
    App::of_exported_game(AppContext::of_bundle(Box::new(TestHost::default()), bundle, data.store()))
}

fn sokoban_on(map: PathBuf) -> LoadOptions {
    let mut load_options = bundled("sokoban");
    load_options.choices.map = Some(MapChoice::Path(map.to_str().unwrap().to_owned()));
    load_options
}

#[test]
fn its_menu_has_only_that_game_and_a_new_game_keeps_its_map_and_seed() {
    let data = Scratch::with(&[]);
    let mut app = exported(&sokoban_on(data.write("own.xsb", "#@  $.#")), &data);
    app.press("Right Escape");
    app.run(A_WHILE);
    app.shows("Settings");
    ["Mods", "Waka", "GRIDLING"].into_iter().for_each(|words| app.does_not_show(words));
    app.shows("> Continue");
    app.press("Down Enter Down Enter");
    assert_eq!((app.tick(), app.play().seed), (0, 5));
    assert_eq!(app.play().game().setup().map_lines().unwrap(), ["#@  $.#"]);
}

#[test]
fn a_save_goes_on_in_a_later_export_which_says_if_its_maps_have_changed() {
    let data = Scratch::with(&[]);
    let mut app = exported(&sokoban_on(data.write("own.xsb", "#@  $.#\n")), &data);
    app.press("Right");
    app.close();
    exported(&sokoban_on(data.path().join("own.xsb")), &data).does_not_show("has changed");
    let mut app = exported(&sokoban_on(data.write("own.xsb", "#@   $.#\n")), &data);
    assert_eq!(app.tick(), 1);
    app.shows("This level has changed");
}

#[test]
fn a_dropped_zip_opens_its_game_and_stays_in_the_menu_in_place_of_its_namesake() {
    let data = Scratch::with(&[
        ("mods/old/mod.ron", r#"(name: "crates")"#),
        ("mods/old/rulesets/crates.ron", r#"(extends: "sokoban", title: "Old Crates")"#),
        ("mods/old/rulesets/crates.patch.ron", r#"(title: "Old Crates")"#),
        ("settings.json", r#"{"mods": ["old"]}"#),
        ("crates/rulesets/crates.ron", r#"(extends: "sokoban", title: "New Crates")"#),
        ("gold/rulesets/mines.patch.ron", r#"(title: "Gold Mines")"#),
    ]);
    let load_options = LoadOptions { mods: vec![data.path().join("crates")], ..bundled("crates") };
    let zip = zip_of_mod(&load_options, &load_load_options(&load_options).setup, &mut Report::default()).unwrap();
    std::fs::write(data.path().join("crates.zip"), zip).unwrap();
    let mut app = menu(&data);
    app.handle(&InputEvent::Drop(data.write("broken.zip", "PK")));
    app.shows("no zip");
    for (dropped, title) in [("gold", "Gold Mines"), ("crates.zip", "New Crates")] {
        app.handle(&InputEvent::Drop(data.path().join(dropped)));
        assert!(app.title().starts_with(title), "{}", app.title());
    }
    app.press("Escape");
    app.run(A_WHILE);
    app.shows("> New Crates");
    app.shows("Gold Mines");
}
