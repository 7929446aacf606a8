//! The player's data folder, which holds saves, results, settings, drafts and installed mods.

use std::any::Any;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::atomic::write_data_file;
use super::disk::{Disk, names_in};
use super::temporary::{remove_leftovers, unused_numbered_name};
use crate::pack::{MAC_METADATA_FOLDER, Manifest};
use crate::play::{
    BEST_FOLDER, DRAFTS_FOLDER, LASTING_FOLDER, MODS_FOLDER, REPLAYS_FOLDER, SAVES_FOLDER, SCORE_REPLAYS_FOLDER, Store,
};
use crate::source::{Diagnostic, Report, UserFiles, is_named_like_a_zip, join_pack_path, show_path};

pub const LOCK_FILE: &str = "lock";
const EXPORTED_GAME_PREFIX: &str = "gridling-";
const CLAIMS_FOLDER: &str = "in-use";
/// A window that has been suspended while it held the lock must not hang the others.
const MAX_LOCK_WAIT: Duration = Duration::from_secs(10);
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Debug)]
pub struct DataFolder(pub PathBuf);

impl DataFolder {
    /// Returns Gridling's data folder: `GRIDLING_DATA` if that is set, or else the system's usual place.
    pub fn find() -> DataFolder {
        DataFolder(folder_from_env().unwrap_or_else(|| default_folder("gridling")))
    }

    /// Returns the data folder of the exported program with this `identity`.
    pub fn of_exported_game(identity: &str) -> DataFolder {
        let name = format!("{EXPORTED_GAME_PREFIX}{identity}");
        DataFolder(folder_from_env().map_or_else(|| default_folder(&name), |chosen| chosen.join(&name)))
    }

    /// Lists the data folders of Gridling and of exported programs, both in `GRIDLING_DATA` and in the usual place.
    pub fn all() -> Vec<DataFolder> {
        let usual = default_folder("gridling");
        let mut folders = vec![usual.clone()];
        // On Windows the usual folder is `gridling\data`.
        if let Some(parent) = usual.ancestors().find(|folder| folder.ends_with("gridling")).and_then(Path::parent) {
            folders.extend(exported_games_in(parent).map(|name| default_folder(&name)));
        }
        if let Some(chosen) = folder_from_env() {
            folders.extend(exported_games_in(&chosen).map(|name| chosen.join(name)));
            folders.push(chosen);
        }
        folders.into_iter().map(DataFolder).collect()
    }

    /// Removes the temporary files of writes that were cut off by a kill.
    pub fn remove_leftovers(&self) {
        let saves = self.path_of(SAVES_FOLDER);
        let fixed = [BEST_FOLDER, SCORE_REPLAYS_FOLDER, DRAFTS_FOLDER, LASTING_FOLDER, REPLAYS_FOLDER, SAVES_FOLDER]
            .map(|name| self.path_of(name));
        remove_leftovers(&self.0);
        for folder in fixed.into_iter().chain(names_in(&saves).map(|name| saves.join(name))) {
            remove_leftovers(&folder);
        }
    }

    /// Writes one entry. An error has the system's error kind as well as the message for the player.
    fn write_entry(&self, name: &str, text: &str) -> Result<(), (io::ErrorKind, Diagnostic)> {
        let path = self.path_of(name);
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder).map_err(|error| {
            (error.kind(), Diagnostic::error(format!("cannot create {}: {error}", show_path(folder))))
        })?;
        write_data_file(&path, text.as_bytes()).map_err(|error| (error.kind(), Diagnostic::cannot_write(&path, error)))
    }

    pub fn installed_mods(&self, report: &mut Report) -> Vec<Manifest> {
        self.mod_folders().iter().filter_map(|folder| Manifest::read(&Disk, folder, report)).collect()
    }
}

impl Store for DataFolder {
    fn has(&self, name: &str) -> bool {
        self.path_of(name).is_file()
    }

    fn modified_at(&self, name: &str) -> Option<i64> {
        let modified = self.path_of(name).metadata().ok()?.modified().ok()?;
        modified.duration_since(std::time::UNIX_EPOCH).ok()?.as_secs().try_into().ok()
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        Disk.read(&self.path_of(name), limit)
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Diagnostic> {
        self.write_entry(name, text).map_err(|(_, error)| error)
    }

    fn write_if_room(&self, name: &str, text: &str) -> Result<bool, Diagnostic> {
        match self.write_entry(name, text) {
            Ok(()) => Ok(true),
            Err((io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded, _)) => Ok(false),
            Err((_, error)) => Err(error),
        }
    }

    fn remove(&self, name: &str) {
        _ = std::fs::remove_file(self.path_of(name));
    }

    fn list(&self, folder: &str) -> Vec<String> {
        names_in(&self.path_of(folder)).collect()
    }

    /// Locks the folder against other windows. If that fails, as in a read-only folder, the caller continues unlocked.
    fn lock(&self) -> Box<dyn Any> {
        _ = std::fs::create_dir_all(&self.0);
        Box::new(lock_file(&self.path_of(LOCK_FILE)))
    }

    fn claim(&self, name: &str) -> Option<Box<dyn Any>> {
        Some(Box::new(Claim::take(&self.path_of(CLAIMS_FOLDER).join(name.replace('/', "-")))?))
    }

    fn set_aside(&self, name: &str) -> Option<PathBuf> {
        let path = self.path_of(name);
        let free = unused_numbered_name(&path.with_extension(""), "set-aside");
        std::fs::rename(&path, &free).ok().map(|()| free)
    }

    fn mod_folders(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.path_of(MODS_FOLDER)).into_iter().flatten().flatten();
        let mut folders: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        // macOS leaves a `._NAME.zip` beside a zip on some disks.
        let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        folders.retain(|path| path.is_dir() || is_named_like_a_zip(path) && !is_hidden(path));
        folders.retain(|folder| !folder.ends_with(MAC_METADATA_FOLDER));
        folders.sort();
        folders
    }

    fn path_of(&self, name: &str) -> PathBuf {
        join_pack_path(&self.0, name)
    }
}

fn folder_from_env() -> Option<PathBuf> {
    std::env::var_os("GRIDLING_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// Lists the names in `folder` that exported programs give to their data folders.
fn exported_games_in(folder: &Path) -> impl Iterator<Item = String> {
    names_in(folder).filter(|name| name.starts_with(EXPORTED_GAME_PREFIX))
}

fn default_folder(program: &str) -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", program);
    folders.map_or_else(|| format!(".{program}").into(), |folders| folders.data_dir().to_owned())
}

/// Opens and locks a file. The system releases the lock when the file is closed or the process is killed.
fn lock_file(path: &Path) -> Option<File> {
    let file = File::options().create(true).truncate(false).write(true).open(path).ok()?;
    let began = Instant::now();
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && began.elapsed() < MAX_LOCK_WAIT {
        std::thread::sleep(LOCK_RETRY_INTERVAL);
    }
    Some(file)
}

/// Marks an entry as in use by one window, by locking a separate file. The system unlocks it if the process is killed.
struct Claim {
    /// The locked file, or `None` if locking is not possible, as in a read-only folder.
    locked: Option<(PathBuf, Handle)>,
}

impl Claim {
    /// Returns `None` while another claim on `path` is held, in this process or another.
    fn take(path: &Path) -> Option<Claim> {
        _ = path.parent().map(std::fs::create_dir_all);
        let unlocked = Some(Claim { locked: None });
        let opened = File::options().create(true).truncate(false).write(true).open(path).or_else(|_| File::open(path));
        let Ok(handle) = opened.and_then(Handle::from_file) else { return unlocked };
        match handle.as_file().try_lock() {
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(_)) => unlocked,
            Ok(()) if Handle::from_path(path).is_ok_and(|present| present == handle) => {
                Some(Claim { locked: Some((path.to_owned(), handle)) })
            }
            // The last holder has removed the file since it was opened here, so it was in use a moment ago.
            Ok(()) => None,
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((path, _)) = &self.locked {
            _ = std::fs::remove_file(path);
        }
    }
}
