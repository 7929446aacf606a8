//! Finds a mod inside the folder that its archive was unpacked into.

use std::path::{Path, PathBuf};

use super::bundled::PACK_FOLDERS;
use crate::limits;
use crate::source::UserFiles;

/// macOS puts this into archives. It mirrors their folders, so it looks like a mod.
pub const MAC_METADATA_FOLDER: &str = "__MACOSX";
pub const MANIFEST_FILE: &str = "mod.ron";
/// An archive may have a folder of its own around the mod's, and be unpacked into another.
const MAX_STEPS_DOWN: usize = 2;

/// The folder itself if it is a mod, or else the nearest ones inside it that are.
pub fn mods_within(user_files: &dyn UserFiles, folder: &Path) -> Vec<PathBuf> {
    let is_mod = |folder: &&PathBuf| {
        let source = user_files.open_folder(folder);
        PACK_FOLDERS.iter().chain(&[MANIFEST_FILE]).any(|name| source.has(name))
    };
    let mut folders = vec![folder.to_owned()];
    for _ in 0..=MAX_STEPS_DOWN {
        let mods: Vec<PathBuf> = folders.iter().filter(is_mod).cloned().collect();
        if !mods.is_empty() {
            return mods;
        }
        let inner = folders.iter().flat_map(|folder| folders_in(user_files, folder));
        folders = inner.take(limits::FILES_PER_FOLDER).collect();
    }
    Vec::new()
}

fn folders_in(user_files: &dyn UserFiles, folder: &Path) -> Vec<PathBuf> {
    let Some(outer) = user_files.find(folder).filter(|_| !folder.ends_with(MAC_METADATA_FOLDER)) else {
        return Vec::new();
    };
    let mut names = user_files.open_folder(folder).list("");
    names.retain(|name| !name.starts_with('.') && name != MAC_METADATA_FOLDER);
    names.sort();
    // A stranger's link must not lead out.
    let is_inner_folder = |path: &PathBuf| {
        user_files.find(path).is_some_and(|inner| inner.is_folder && inner.real_path.parent() == Some(&outer.real_path))
    };
    names.into_iter().map(|name| folder.join(name)).filter(is_inner_folder).collect()
}
