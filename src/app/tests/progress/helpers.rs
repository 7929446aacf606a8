//! What the tests of progress share.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::site::Site;
use crate::app::testing::{A_WHILE, TestHost};
use crate::app::{App, AppContext, GameScreen, PlayOptions};
use crate::export::{ExportedFiles, pack, random_id};
use crate::pack::MapChoice;
use crate::play::{Parcel, Play, Recipe, Saves, Store, StoreEntry, take_over_former_export};
use crate::source::Report;
use crate::testing::{bundled, load_recipe, no_hurry};

/// A level that is won by so many steps to the right.
pub fn corridor(steps: usize) -> String {
    format!("#@{}$.#", "-".repeat(steps - 1))
}

/// A collection of such levels.
pub fn corridors(steps: &[usize]) -> String {
    steps.iter().map(|&steps| corridor(steps)).collect::<Vec<_>>().join("\n\n")
}

pub fn on_map(mut recipe: Recipe, map: &Path) -> Recipe {
    recipe.choices.map = Some(MapChoice::Path(map.to_str().unwrap().to_owned()));
    recipe
}

pub fn sokoban_on(map: &Path) -> Recipe {
    on_map(bundled("sokoban"), map)
}

/// As `gridling play --continue` does.
pub fn continued(store: &Arc<dyn Store>, recipe: &Recipe) -> App {
    let mut context =
        AppContext::new(Box::new(TestHost::default()), recipe.platform.clone(), store.clone(), Vec::new());
    let setup = load_recipe(recipe).setup;
    let resumed = Saves::of(store, &setup.rules).resume(None, recipe, &setup).unwrap();
    let game = GameScreen::resume(resumed, PlayOptions::default(), &mut context, &mut Report::default()).unwrap();
    App::new(context, Some(game))
}

/// Every earlier game, newest first, with its history rebuilt.
pub fn earlier_games(store: &Arc<dyn Store>, recipe: &Recipe) -> Vec<Play> {
    let setup = load_recipe(recipe).setup;
    let saves = Saves::of(store, &setup.rules);
    let open = |game| {
        let mut play = saves.peek(Some(game), recipe, &setup).unwrap();
        play.rebuild(&no_hurry());
        play
    };
    saves.earlier().into_iter().map(open).collect()
}

/// Packs a game as `gridling export` does on the machine whose data folder is `author`.
pub fn export(recipe: &Recipe, author: &Arc<dyn Store>, replaced: &[Parcel]) -> Parcel {
    let compiled = load_recipe(recipe);
    let id = ExportedFiles::of(recipe, &compiled.setup).map(|files| {
        let id = files.find_earlier(author, replaced).map_or_else(random_id, |earlier| earlier.id);
        files.remember(&id, author).unwrap();
        id
    });
    let zip = pack(recipe, &compiled, None, id, replaced).unwrap().files.to_bytes().unwrap();
    Parcel::open(zip, recipe.platform.gauges.clone()).unwrap()
}

/// An export by an author who has exported nothing before.
pub fn export_anew(recipe: &Recipe) -> Parcel {
    export(recipe, &Site::default().store("author"), &[])
}

/// Starts an exported game as a page does.
pub fn open_page(parcel: &Parcel, site: &Site) -> App {
    let store = site.store(&parcel.label.identity);
    take_over_former_export(parcel, &site.store(&parcel.label.name_based_identity()), &store);
    App::of_exported_game(AppContext::of_parcel(Box::new(TestHost::default()), parcel.clone(), store))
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
