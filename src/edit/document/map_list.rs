//! Lists the maps that the editor can open, and says in a user's words where a map is.

use std::fmt;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::own_maps::{folder_of_own_maps, saved_map_copies};
use super::save_target::{FoundMap, SaveTarget, read_location, real_path};
use crate::edit::assets::EditorAssets;
use crate::pack::{Choices, MapLocation, MapLookup};
use crate::play::Store;
use crate::source::{Diagnostic, Report, name_as_words};

/// Where a map is kept. It is displayed as in "in the mod hard".
#[derive(Clone, PartialEq, Eq)]
pub enum SaveLocation {
    /// The folder of the mod with this name.
    Mod(String),
    /// Any other folder, of which this is the last name.
    Folder(String),
    OwnMaps,
    ZippedMod(String),
    /// The map is bundled, generated or part of a saved game.
    Game,
    Nowhere,
}

impl SaveLocation {
    pub fn of(target: &SaveTarget, assets: &EditorAssets, store: &dyn Store) -> SaveLocation {
        let real = |path: &Path| real_path(path, assets.user_files());
        let folder = match target {
            SaveTarget::File(path) => real(path.parent().unwrap_or(path)),
            SaveTarget::NoFile { mod_name: Some(name), .. } => return SaveLocation::ZippedMod(name.clone()),
            SaveTarget::NoFile { mod_name: None, .. } => return SaveLocation::Game,
            SaveTarget::Untitled => return SaveLocation::Nowhere,
        };
        if folder == real(&store.path_of(&folder_of_own_maps(assets.rules()))) {
            return SaveLocation::OwnMaps;
        }
        match assets.files().mods().find(|manifest| folder.starts_with(real(&manifest.root))) {
            Some(manifest) => SaveLocation::Mod(manifest.name.clone()),
            None => SaveLocation::Folder(folder.file_name().unwrap_or(folder.as_os_str()).display().to_string()),
        }
    }
}

impl fmt::Display for SaveLocation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SaveLocation::Mod(name) => write!(f, "in the mod {name}"),
            SaveLocation::Folder(name) => write!(f, "in the folder {name}"),
            SaveLocation::OwnMaps => f.write_str("in your maps"),
            SaveLocation::ZippedMod(name) => write!(f, "in the zipped mod {name}"),
            SaveLocation::Game => f.write_str("part of the game"),
            SaveLocation::Nowhere => f.write_str("no name yet"),
        }
    }
}

/// A map that the editor can open.
pub struct ListedMap {
    /// The map's name in the ruleset, or else that of its file.
    pub title: String,
    pub target: SaveTarget,
    source: MapLocation,
}

impl ListedMap {
    pub fn read(&self, assets: &EditorAssets) -> Result<FoundMap, Diagnostic> {
        read_location(&self.source, assets)
    }
}

/// The ruleset's maps, the one that the editor was opened on, and the player's own. Those that can be saved in place
/// come first.
pub fn list_maps(assets: &EditorAssets, store: &dyn Store) -> Vec<ListedMap> {
    let rules = assets.rules();
    let lookup = MapLookup { files: assets.files(), user_files: assets.user_files(), rules };
    let chosen_by = |choices: &Choices| lookup.chosen_locations(choices, &mut Report::default()).unwrap_or_default();
    let named = rules.maps.iter().filter_map(|map| match &map.paths[..] {
        [path] => Some((Some(name_as_words(&map.name)), MapLocation::Pack(path.clone()))),
        _ => None,
    });
    let mut unnamed = chosen_by(&Choices::default());
    unnamed.extend(rules.maps.iter().flat_map(|map| &map.paths).cloned().map(MapLocation::Pack));
    unnamed.extend(saved_map_copies(store, rules).into_iter().map(MapLocation::User));
    unnamed.extend(chosen_by(&assets.load_options.choices));
    let listed = |(title, source): (Option<String>, MapLocation)| {
        let target = match &source {
            MapLocation::User(path) => assets.user_files().find(path).map(|_| SaveTarget::File(path.clone()))?,
            MapLocation::Pack(_) => read_location(&source, assets).ok()?.target,
            MapLocation::Text(_) => return None,
        };
        Some(ListedMap { title: title.unwrap_or_else(|| target.file_name()), target, source })
    };
    let mut maps = Vec::from_iter(named.chain(unnamed.into_iter().map(|source| (None, source))).filter_map(listed));
    let mut seen = FxHashSet::default();
    maps.retain(|map| seen.insert(map.target.identity(assets.user_files())));
    maps.sort_by_key(|map| !matches!(map.target, SaveTarget::File(_)));
    maps
}
