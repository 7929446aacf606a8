//! Helpers for the tests of progress: simple Sokoban levels, exports, and saves in old formats.

use std::sync::Arc;

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::site::Site;
use crate::app::app::App;
use crate::app::game::{GameScreen, PlayOptions};
use crate::app::screen::AppContext;
use crate::app::testing::{SETTLE_FRAMES, TestHost, menu, test_context};
use crate::app::tests::helpers::menu_at;
use crate::export::{ExportedFiles, pack_game, random_id};
use crate::play::{Bundle, LoadOptions, Play, SavedGame, Saves, Store, StoreEntry, migrate_former_export};
use crate::source::Report;
use crate::testing::{Scratch, load_from, no_deadline, pixels};

/// A Waka Waka maze whose only fruit is one step to the left.
pub const ONE_FRUIT: &str = "11111 17p01 11111";
/// The number of frames between two autosaves.
pub const AUTOSAVE_FRAMES: usize = 600;
/// A Sokoban level with room for six steps to the right. The seventh pushes the box, which wins.
pub const HALL: &str = "########### #@------$.# #---------# ###########";
pub const SIX_STEPS: &str = "Right Right Right Right Right Right";

/// A Sokoban level that is won by `steps` steps to the right.
pub fn corridor(steps: usize) -> String {
    format!("#@{}$.#", "-".repeat(steps - 1))
}

/// A level collection with one `corridor` for each number of steps.
pub fn corridors(steps: &[usize]) -> String {
    steps.iter().map(|&steps| corridor(steps)).collect::<Vec<_>>().join("\n\n")
}

/// Opens the latest save, as `gridling play --continue` does.
pub fn continued(store: &Arc<dyn Store>, options: &LoadOptions) -> App {
    let mut context = test_context(options.platform.clone(), store.clone());
    let setup = load_from(options).setup;
    let resumed = Saves::of(store, &setup.rules).resume(None, options, &setup).unwrap();
    let game = GameScreen::resume(resumed, PlayOptions::default(), &mut context, &mut Report::default()).unwrap();
    App::new(context, Some(game))
}

pub fn continue_from_menu(mut app: App, title: &str) -> App {
    app.select_row(title);
    app.tap("Enter Enter");
    app
}

pub fn continue_sokoban(data: &Scratch) -> App {
    continue_from_menu(menu(data), "Sokoban")
}

/// Opens one of the earlier games of Sokoban from the menu. The newest has index 0.
pub fn open_earlier_game(data: &Scratch, index: usize) -> App {
    let mut app = menu_at(data, "Sokoban");
    app.tap("Tab");
    app.select_row("Earlier games");
    app.tap("Enter");
    (0..index).for_each(|_| app.tap("Down"));
    app.tap("Enter");
    app
}

pub fn keeper_cell(app: &App) -> (i32, i32) {
    let (x, y) = pixels(&app.play(), "keeper")[0];
    (x / 16, y / 16)
}

/// Opens every earlier game, newest first, with its history rebuilt.
pub fn earlier_games(store: &Arc<dyn Store>, options: &LoadOptions) -> Vec<Play> {
    let setup = load_from(options).setup;
    let saves = Saves::of(store, &setup.rules);
    let open = |game| {
        let mut play = saves.peek(Some(game), options, &setup).unwrap().game.play;
        play.rebuild(&no_deadline());
        play
    };
    saves.earlier().into_iter().map(open).collect()
}

/// Exports a game as `gridling export` does with `author` as the data folder, writing over the `replaced` exports.
pub fn export(options: &LoadOptions, author: &Arc<dyn Store>, replaced: &[Bundle]) -> Bundle {
    let id = ExportedFiles::of(options, &load_from(options).setup).map(|files| {
        let id = files.find_earlier(author, replaced).map_or_else(random_id, |earlier| earlier.id);
        files.remember(&id, author).unwrap();
        id
    });
    bundle_of(options, None, id, replaced)
}

pub fn bundle_of(options: &LoadOptions, seed: Option<u64>, id: Option<String>, replaced: &[Bundle]) -> Bundle {
    let packed = pack_game(options, &load_from(options), seed, id, replaced).unwrap();
    Bundle::open(packed.files.to_bytes().unwrap(), options.platform.metrics.clone()).unwrap()
}

/// Exports a game as an author who has exported nothing before.
pub fn first_export(options: &LoadOptions) -> Bundle {
    export(options, &Site::default().store("author"), &[])
}

/// Starts an exported game as a page does.
pub fn open_page(bundle: &Bundle, site: &Site) -> App {
    let store = site.store(&bundle.label.identity);
    migrate_former_export(bundle, &site.store(&bundle.label.name_based_identity()), &store);
    App::for_exported_game(AppContext::from_bundle(Box::new(TestHost::default()), bundle.clone(), store))
}

/// Returns the text of a stored file that has these fields, with the number and checksum of format 1.
pub fn in_format_1(mut fields: Value) -> String {
    fields["format"] = json!(1);
    let mut sorted = fields.clone();
    sorted.sort_all_objects();
    fields["checksum"] = json!(format!("{:016x}", xxh3_64(sorted.to_string().as_bytes())));
    format!("{fields:#}")
}

/// Returns a save in format 1, which has the whole map file inside.
fn old_save(play: &Play) -> String {
    let mut fields = serde_json::to_value(SavedGame::of(play, None)).unwrap();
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

/// Stores `latest` and the `earlier` games, oldest first, as saves in format 1.
pub fn store_old_saves(store: &Arc<dyn Store>, latest: &Play, earlier: &[&Play]) {
    let rules = latest.game().rules();
    let mods: Vec<&str> = rules.mods.iter().map(|fingerprint| fingerprint.name.as_str()).collect();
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
        self.run(SETTLE_FRAMES);
    }

    /// Returns the level's number, the number of levels, and the first row of the level's map.
    pub fn level_info(&self) -> (usize, usize, String) {
        let play = self.play();
        let (game, setup) = (play.game(), play.game().setup());
        (game.level(), setup.level_count(), setup.map_of(game.state()).unwrap().unwrap().lines[0].clone())
    }
}
