//! The files in data folders that no command's output may replace.

use std::path::{Path, PathBuf};

use same_file::is_same_file;

use super::data_folder::{DataFolder, LOCK_FILE};
use super::disk::real_path;
use crate::play::{
    BEST_FOLDER, DRAFTS_FOLDER, EXPORTS_FILE, LASTING_FOLDER, MAPS_FOLDER, MODS_FOLDER, SAVES_FOLDER, SETTINGS_FILE,
};

/// The entries that hold progress. The rest is not protected, since `GRIDLING_DATA` may name a folder with other uses.
const PROGRESS_ENTRIES: [&str; 8] =
    [EXPORTS_FILE, SAVES_FOLDER, BEST_FOLDER, LASTING_FOLDER, MAPS_FOLDER, DRAFTS_FOLDER, SETTINGS_FILE, LOCK_FILE];

/// Whether a write to `path` would land among the saves, results, maps, drafts or settings of Gridling or of an
/// exported program. The file does not have to exist.
pub fn is_progress_path(path: &Path) -> bool {
    let real = real_path(path);
    let has_other_names = has_hard_links(&real);
    data_folders_for(&real).iter().any(|folder| {
        let mut entries = PROGRESS_ENTRIES.iter().map(|name| real_path(&folder.join(name)));
        entries.any(|entry| real.starts_with(&entry) || has_other_names && contains_file(&entry, &real))
    })
}

/// Whether `path` is an existing file in a data folder's `mods/`.
pub fn is_installed_mod_file(path: &Path) -> bool {
    let real = real_path(path);
    real.is_file()
        && data_folders_for(&real).iter().any(|folder| real.starts_with(real_path(&folder.join(MODS_FOLDER))))
}

/// Lists the known data folders, and any folder above `file` that was used under another `GRIDLING_DATA`.
fn data_folders_for(file: &Path) -> Vec<PathBuf> {
    let is_data_folder = |folder: &&Path| folder.join(LOCK_FILE).is_file() && folder.join(SAVES_FOLDER).is_dir();
    let above = file.ancestors().filter(is_data_folder).map(Path::to_owned);
    DataFolder::all().into_iter().map(|folder| folder.0).chain(above).collect()
}

#[cfg(unix)]
fn has_hard_links(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file() && std::os::unix::fs::MetadataExt::nlink(&metadata) > 1)
}

/// Other systems do not tell how many names a file has, so any file may have more than one.
#[cfg(not(unix))]
fn has_hard_links(file: &Path) -> bool {
    file.is_file()
}

/// Whether `entry` is `file` under another name, or a folder that holds such a file. Links to folders are not followed.
fn contains_file(entry: &Path, file: &Path) -> bool {
    if entry.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
        return entry.read_dir().into_iter().flatten().flatten().any(|inner| contains_file(&inner.path(), file));
    }
    entry.is_file() && is_same_file(entry, file).unwrap_or(false)
}
