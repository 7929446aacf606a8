//! What the tests of progress share.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::site::Site;
use crate::app::app::App;
use crate::app::game::{GameScreen, PlayOptions};
use crate::app::screen::AppContext;
use crate::app::testing::{A_WHILE, TestHost};
use crate::export::{ExportedFiles, pack, random_id};
use crate::pack::MapChoice;
use crate::play::{Bundle, LoadOptions, Play, Saves, Store, StoreEntry, take_over_former_export};
use crate::source::Report;
use crate::testing::{bundled, load_load_options, no_hurry};

/// A level that is won by so many steps to the right.
pub fn corridor(steps: usize) -> String {
    format!("#@{}$.#", "-".repeat(steps - 1))
}

/// A collection of such levels.
pub fn corridors(steps: &[usize]) -> String {
    steps.iter().map(|&steps| corridor(steps)).collect::<Vec<_>>().join("\n\n")
}

pub fn on_map(mut load_options: LoadOptions, map: &Path) -> LoadOptions {
    load_options.choices.map = Some(MapChoice::Path(map.to_str().unwrap().to_owned()));
    load_options
}

pub fn sokoban_on(map: &Path) -> LoadOptions {
    on_map(bundled("sokoban"), map)
}

/// As `gridling play --continue` does.
pub fn continued(store: &Arc<dyn Store>, load_options: &LoadOptions) -> App {
    let mut context =
        AppContext::new(Box::new(TestHost::default()), load_options.platform.clone(), store.clone(), Vec::new());
    let setup = load_load_options(load_options).setup;
    let resumed = Saves::of(store, &setup.rules).resume(None, load_options, &setup).unwrap();
    let game = GameScreen::resume(resumed, PlayOptions::default(), &mut context, &mut Report::default()).unwrap();
    App::new(context, Some(game))
}

/// Every earlier game, newest first, with its history rebuilt.
pub fn earlier_games(store: &Arc<dyn Store>, load_options: &LoadOptions) -> Vec<Play> {
    let setup = load_load_options(load_options).setup;
    let saves = Saves::of(store, &setup.rules);
    let open = |game| {
        let mut play = saves.peek(Some(game), load_options, &setup).unwrap();
        play.rebuild(&no_hurry());
        play
    };
    saves.earlier().into_iter().map(open).collect()
}

/// Packs a game as `gridling export` does on the machine whose data folder is `author`.
pub fn export(load_options: &LoadOptions, author: &Arc<dyn Store>, replaced: &[Bundle]) -> Bundle {
    let compiled = load_load_options(load_options);
    let id = ExportedFiles::of(load_options, &compiled.setup).map(|files| {
        let id = files.find_earlier(author, replaced).map_or_else(random_id, |earlier| earlier.id);
        files.remember(&id, author).unwrap();
        id
    });
    let zip = pack(load_options, &compiled, None, id, replaced).unwrap().files.to_bytes().unwrap();
    Bundle::open(zip, load_options.platform.metrics.clone()).unwrap()
}

/// An export by an author who has exported nothing before.
pub fn export_anew(load_options: &LoadOptions) -> Bundle {
    export(load_options, &Site::default().store("author"), &[])
}

/// Starts an exported game as a page does.
pub fn open_page(bundle: &Bundle, site: &Site) -> App {
    let store = site.store(&bundle.label.identity);
    take_over_former_export(bundle, &site.store(&bundle.label.name_based_identity()), &store);
    App::of_exported_game(AppContext::of_bundle(Box::new(TestHost::default()), bundle.clone(), store))
}

/// The text of a file with these fields in format 1.
pub fn in_format_1(mut fields: Value) -> String {
    fields["format"] = json!(1);
    let mut sorted = fields.clone();
    sorted.sort_all_objects();
    fields["checksum"] = json!(format!("{:016x}", xxh3_64(sorted.to_string().as_bytes())));
    format!("{fields:#}")
}

/// A save as the last release wrote it, with the whole map file inside.
pub fn old_save(play: &Play) -> String {
    let mut fields = serde_json::to_value(crate::play::SavedGame::of(play, None)).unwrap();
    let object = fields.as_object_mut().unwrap();
    for new_field in ["collection", "map_origin", "furthest_level"] {
        object.remove(new_field);
    }
    if let Some(map) = &play.game().setup().map {
        let rows: Vec<&str> = map.file.text.lines().collect();
        fields["map"] = json!({ "whole_file": true, "reading": "second", "rows": rows });
    }
    in_format_1(fields)
}

/// Stores `latest` and the `earlier` games, oldest first, as the last release did.
pub fn store_old_saves(store: &Arc<dyn Store>, latest: &Play, earlier: &[&Play]) {
    let rules = latest.game().rules();
    let mods: Vec<&str> = rules.mods.iter().map(|stamp| stamp.name.as_str()).collect();
    let entry = StoreEntry::new(store, "saves", &rules.name, &mods.join("/"));
    entry.write(&old_save(latest)).unwrap();
    for (number, play) in earlier.iter().enumerate() {
        let text = old_save(play);
        let name = format!("{}.earlier/{}-{:016x}.json", entry.stem(), number + 1, xxh3_64(text.as_bytes()));
        store.write(&name, &text).unwrap();
    }
}

impl App {
    /// Wins the corridor on screen, and waits for the end screen.
    pub fn win_corridor(&mut self) {
        while !self.play().game().is_over() {
            self.press("Right");
        }
        self.run(A_WHILE);
    }

    /// The level's number, how many levels there are, and the first row of the board.
    pub fn whereabouts(&self) -> (usize, usize, String) {
        let play = self.play();
        let (game, setup) = (play.game(), play.game().setup());
        (game.level(), setup.levels(), setup.map_of(game.state()).unwrap().unwrap().lines[0].clone())
    }
}
