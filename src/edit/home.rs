//! Finds the file that is to be edited, and says where saving it goes.

use std::io;
use std::path::{Path, PathBuf};

use super::copies::own_maps;
use super::kit::EditorAssets;
use crate::limits;
use crate::pack::{Manifest, MapFile, MapLocation, MapLookup, Root, Rules};
use crate::play::{LoadOptions, Store};
use crate::source::{Diagnostic, Named, Report, Reported, UserFiles, join_parts, show_path};

/// What the editor is opened on.
pub struct EditRequest {
    pub load_options: LoadOptions,
    /// From 1, in place of the level that the settings choose.
    pub level: Option<usize>,
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveTarget {
    /// It need not exist yet.
    File(PathBuf),
    /// For a map that is bundled, zipped or in no file. Saving writes a copy under some such name.
    NoFile {
        file_name: String,
        origin: String,
        /// The zipped mod that the map is in, if any.
        mod_name: Option<String>,
    },
}

pub struct FoundMap {
    pub home: SaveTarget,
    /// `None` for a file that is not there, and in a game without a map.
    pub bytes: Option<Vec<u8>>,
    /// From 0.
    pub level: usize,
}

impl SaveTarget {
    pub fn name(&self) -> String {
        match self {
            SaveTarget::File(path) => show_path(path),
            SaveTarget::NoFile { file_name, .. } => file_name.clone(),
        }
    }

    /// The same for every way of naming it.
    pub fn identity(&self, user_files: &dyn UserFiles) -> String {
        match self {
            SaveTarget::File(path) => real_path(path, user_files).to_string_lossy().into_owned(),
            SaveTarget::NoFile { origin, .. } => origin.clone(),
        }
    }
}

/// The map that `play` would load.
pub fn find_map(
    kit: &EditorAssets,
    level: Option<usize>,
    store: &dyn Store,
    report: &mut Report,
) -> Result<FoundMap, Reported> {
    let user_files = &*kit.load_options.platform.user_files;
    let lookup = MapLookup { files: kit.files(), user_files, rules: kit.rules() };
    let places = lookup.chosen_places(&kit.load_options.choices, report)?;
    let level =
        level.or(kit.load_options.choices.level_in_list).unwrap_or(kit.compiled.setup.level()).saturating_sub(1);
    let found = match &places[..] {
        [] => Ok(FoundMap { home: no_file("map.txt", kit.rules(), "no map", None), bytes: None, level: 0 }),
        [MapLocation::Text(text)] if let Some(found) = file_with_text(&text.text, level, kit, store) => Ok(found),
        [place] => read_place(place, kit).map(|found| FoundMap { level, ..found }),
        list => read_place(&list[level.min(list.len() - 1)], kit),
    };
    report.add_if_err(found)
}

/// `None` when the file is not there.
pub fn read_if_there(path: &Path, user_files: &dyn UserFiles) -> Result<Option<Vec<u8>>, Diagnostic> {
    match user_files.read(path, limits::TEXT_FILE_BYTES) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Diagnostic::error(format!("cannot read map file {}: {error}", show_path(path)))),
    }
}

fn read_place(place: &MapLocation, kit: &EditorAssets) -> Result<FoundMap, Diagnostic> {
    let (home, bytes) = match place {
        MapLocation::User(path) => {
            (SaveTarget::File(path.clone()), read_if_there(path, &*kit.load_options.platform.user_files)?)
        }
        MapLocation::Pack(path) => read_in_pack(path, kit).map_err(|error| error.at(Some(&path.span)))?,
        MapLocation::Text(text) => {
            (no_file("map.txt", kit.rules(), &text.text, None), Some(text.text.clone().into_bytes()))
        }
    };
    Ok(FoundMap { home, bytes, level: 0 })
}

/// A file in a mod's folder is the modder's own. One that the ruleset only names is made in the topmost folder.
fn read_in_pack(path: &Named, kit: &EditorAssets) -> Result<(SaveTarget, Option<Vec<u8>>), Diagnostic> {
    let files = kit.files();
    let user_files = &*kit.load_options.platform.user_files;
    let (root, path) = match files.find_in_any_case(&path.name) {
        Ok(found) => found,
        Err(missing) => {
            let folder = files.roots.iter().rev().find_map(writable_folder).ok_or_else(|| missing.clone())?;
            let file = join_parts(folder, &path.name);
            let stays_inside = real_path(&file, user_files).starts_with(real_path(folder, user_files));
            return if stays_inside { Ok((SaveTarget::File(file), None)) } else { Err(missing) };
        }
    };
    let bytes = root.source.read_bytes(&path, limits::TEXT_FILE_BYTES)?;
    let is_bundled = !root.is_mod() && files.is_as_bundled(&path);
    let home = match writable_folder(root).filter(|_| !is_bundled) {
        Some(folder) => SaveTarget::File(join_parts(folder, &path)),
        None => no_file(path.rsplit('/').next().unwrap_or_default(), kit.rules(), &path, root.manifest()),
    };
    Ok((home, Some(bytes)))
}

fn writable_folder(root: &Root) -> Option<&Path> {
    root.folder().filter(|_| root.manifest().is_none_or(|manifest| !manifest.is_zip))
}

fn no_file(file_name: &str, rules: &Rules, source: &str, holder: Option<&Manifest>) -> SaveTarget {
    SaveTarget::NoFile {
        file_name: file_name.to_owned(),
        origin: format!("{}: {source}", rules.name),
        mod_name: holder.map(|manifest| manifest.name.clone()),
    }
}

/// A continued game holds only its map's text, so the file is looked for among the pack's maps and the player's.
fn file_with_text(text: &str, level: usize, kit: &EditorAssets, store: &dyn Store) -> Option<FoundMap> {
    let rules = kit.rules();
    let lookup = MapLookup { files: kit.files(), user_files: &*kit.load_options.platform.user_files, rules };
    let mut places = lookup.chosen_places(&Default::default(), &mut Report::default()).unwrap_or_default();
    places.extend(rules.maps.iter().flat_map(|map| &map.paths).cloned().map(MapLocation::Pack));
    places.extend(own_maps(store, rules).into_iter().map(MapLocation::User));
    let recorded = MapFile::read("", text.as_bytes().to_vec(), &rules.map).ok()?;
    let has_same_levels = |found: &FoundMap| {
        let file = MapFile::read("", found.bytes.clone().unwrap_or_default(), &rules.map);
        file.is_ok_and(|file| {
            file.level_count() == recorded.level_count()
                && (0..file.level_count()).all(|level| file.has_same_lines(level, &recorded, level))
        })
    };
    let found = places.iter().filter_map(|place| read_place(place, kit).ok()).find(has_same_levels)?;
    Some(FoundMap { level, ..found })
}

/// Follows any links, in a path of which only the beginning may exist.
fn real_path(path: &Path, user_files: &dyn UserFiles) -> PathBuf {
    let resolved = |ancestor: &Path| {
        let found = user_files.find(if ancestor.as_os_str().is_empty() { Path::new(".") } else { ancestor })?;
        Some(found.real_path.components().chain(path.strip_prefix(ancestor).ok()?.components()).collect())
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
}
