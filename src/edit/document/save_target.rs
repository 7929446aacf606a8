//! Finds the map to edit, and decides where it is saved: in its own file, or as a copy in the player's store.

use std::io;
use std::path::{Path, PathBuf};

use super::own_maps::saved_map_copies;
use crate::edit::assets::EditorAssets;
use crate::limits;
use crate::pack::{Manifest, MapFile, MapLocation, MapLookup, Root};
use crate::play::{LoadOptions, Store};
use crate::source::{Diagnostic, Named, Report, Reported, UserFiles, join_pack_path, show_path};

/// The game and level that the editor is asked to open.
pub struct EditRequest {
    pub load_options: LoadOptions,
    /// The level to open, counted from 1. `None` leaves the choice to the settings.
    pub level: Option<usize>,
    pub seed: Option<u64>,
}

/// Where the map that is being edited is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveTarget {
    /// A file of the user's, which need not exist yet.
    File(PathBuf),
    /// The map is bundled, zipped or in no file, so saving writes a copy that is named after `file_name`.
    NoFile {
        file_name: String,
        /// Identifies the map among drafts: the ruleset's name, and the map's path or text.
        origin: String,
        /// The zipped mod that the map is in, if any.
        mod_name: Option<String>,
    },
    /// A new map, which gets its name when it is first saved. Each game has a draft of at most one such map.
    Untitled,
}

pub struct FoundMap {
    pub target: SaveTarget,
    /// The map's contents. `None` if its file does not exist, or if the game has no map.
    pub bytes: Option<Vec<u8>>,
    /// The index of the level to open.
    pub level: usize,
}

impl FoundMap {
    pub const UNTITLED: FoundMap = FoundMap { target: SaveTarget::Untitled, bytes: None, level: 0 };
}

impl SaveTarget {
    pub fn name(&self) -> String {
        match self {
            SaveTarget::File(path) => show_path(path),
            SaveTarget::NoFile { file_name, .. } => file_name.clone(),
            SaveTarget::Untitled => "new-map.txt".to_owned(),
        }
    }

    /// The last part of `name`, without any folders.
    pub fn file_name(&self) -> String {
        let name = self.name();
        Path::new(&name).file_name().map_or(name.clone(), |name| name.to_string_lossy().into_owned())
    }

    /// A text that identifies the map, and is the same whatever path or link it was opened by.
    pub fn identity(&self, user_files: &dyn UserFiles) -> String {
        match self {
            SaveTarget::File(path) => real_path(path, user_files).to_string_lossy().into_owned(),
            SaveTarget::NoFile { origin, .. } => origin.clone(),
            SaveTarget::Untitled => "a new map".to_owned(),
        }
    }
}

/// Finds the map that `gridling play` would load.
pub fn find_map(
    assets: &EditorAssets,
    level: Option<usize>,
    store: &dyn Store,
    report: &mut Report,
) -> Result<FoundMap, Reported> {
    let lookup = MapLookup { files: assets.files(), user_files: assets.user_files(), rules: assets.rules() };
    let choices = &assets.load_options.choices;
    let locations = lookup.chosen_locations(choices, report)?;
    let level = level.or(choices.level_in_list).unwrap_or(assets.compiled.setup.start_level()).saturating_sub(1);
    let found = match &locations[..] {
        [] => Ok(FoundMap { target: no_file("map.txt", assets, "no map", None), bytes: None, level: 0 }),
        [MapLocation::Text(text)] if let Some(found) = file_with_text(&text.text, level, assets, store) => Ok(found),
        [location] => read_location(location, assets).map(|found| FoundMap { level, ..found }),
        list => read_location(&list[level.min(list.len() - 1)], assets),
    };
    report.add_if_err(found)
}

/// Reads a map file. Returns `None` if it does not exist.
pub fn read_if_exists(path: &Path, user_files: &dyn UserFiles) -> Result<Option<Vec<u8>>, Diagnostic> {
    match user_files.read(path, limits::MAX_TEXT_FILE_BYTES) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Diagnostic::error(format!("cannot read map file {}: {error}", show_path(path)))),
    }
}

pub fn read_location(location: &MapLocation, assets: &EditorAssets) -> Result<FoundMap, Diagnostic> {
    let (target, bytes) = match location {
        MapLocation::User(path) => (SaveTarget::File(path.clone()), read_if_exists(path, assets.user_files())?),
        MapLocation::Pack(path) => read_in_pack(path, assets).map_err(|error| error.or_span(Some(&path.span)))?,
        MapLocation::Text(file) => (no_file("map.txt", assets, &file.text, None), Some(file.text.clone().into())),
    };
    Ok(FoundMap { target, bytes, level: 0 })
}

/// Reads a map that a pack names. One in a mod's folder is saved there, and a missing one in the topmost folder.
fn read_in_pack(path: &Named, assets: &EditorAssets) -> Result<(SaveTarget, Option<Vec<u8>>), Diagnostic> {
    let (files, user_files) = (assets.files(), assets.user_files());
    let (root, path) = match files.find_in_any_case(&path.name) {
        Ok(found) => found,
        Err(missing) => {
            let folder = files.roots.iter().rev().find_map(writable_folder).ok_or_else(|| missing.clone())?;
            let file = join_pack_path(folder, &path.name);
            let stays_inside = real_path(&file, user_files).starts_with(real_path(folder, user_files));
            return if stays_inside { Ok((SaveTarget::File(file), None)) } else { Err(missing) };
        }
    };
    let bytes = root.source.read_bytes(&path, limits::MAX_TEXT_FILE_BYTES)?;
    let is_bundled = !root.is_mod() && files.matches_bundled(&path);
    let target = match writable_folder(root) {
        Some(folder) if !is_bundled => SaveTarget::File(join_pack_path(folder, &path)),
        _ => no_file(path.rsplit('/').next().unwrap_or_default(), assets, &path, root.manifest()),
    };
    Ok((target, Some(bytes)))
}

fn writable_folder(root: &Root) -> Option<&Path> {
    if root.manifest().is_some_and(|manifest| manifest.is_zip) { None } else { root.folder() }
}

fn no_file(file_name: &str, assets: &EditorAssets, source: &str, manifest: Option<&Manifest>) -> SaveTarget {
    SaveTarget::NoFile {
        file_name: file_name.to_owned(),
        origin: format!("{}: {source}", assets.rules().name),
        mod_name: manifest.map(|manifest| manifest.name.clone()),
    }
}

/// Looks among the pack's maps and the player's copies for the file of a resumed game, which has only the map's text.
fn file_with_text(text: &str, level: usize, assets: &EditorAssets, store: &dyn Store) -> Option<FoundMap> {
    let rules = assets.rules();
    let lookup = MapLookup { files: assets.files(), user_files: assets.user_files(), rules };
    let mut locations = lookup.chosen_locations(&Default::default(), &mut Report::default()).unwrap_or_default();
    locations.extend(rules.maps.iter().flat_map(|map| &map.paths).cloned().map(MapLocation::Pack));
    locations.extend(saved_map_copies(store, rules).into_iter().map(MapLocation::User));
    let recorded = MapFile::read("", text.as_bytes().to_vec(), &rules.map).ok()?;
    let count = recorded.level_count();
    let has_same_levels = |found: &FoundMap| {
        let Ok(file) = MapFile::read("", found.bytes.clone().unwrap_or_default(), &rules.map) else { return false };
        file.level_count() == count && (0..count).all(|level| file.has_same_lines(level, &recorded, level))
    };
    let found = locations.iter().filter_map(|location| read_location(location, assets).ok()).find(has_same_levels)?;
    Some(FoundMap { level, ..found })
}

/// Resolves the symbolic links in a path, whose last parts need not exist.
pub fn real_path(path: &Path, user_files: &dyn UserFiles) -> PathBuf {
    let resolved = |ancestor: &Path| {
        let found = user_files.find(if ancestor.as_os_str().is_empty() { Path::new(".") } else { ancestor })?;
        Some(found.real_path.components().chain(path.strip_prefix(ancestor).ok()?.components()).collect())
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
}
