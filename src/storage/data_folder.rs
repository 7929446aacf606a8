//! The player's data folder.

use std::any::Any;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::atomic::write_data_file;
use super::claim::Claim;
use super::disk::Disk;
use super::temporary::remove_leftovers;
use crate::pack::{MAC_METADATA_FOLDER, Manifest};
use crate::play::{BEST_FOLDER, DRAFTS_FOLDER, MODS_FOLDER, REPLAYS_FOLDER, SAVES_FOLDER, Store};
use crate::source::{Diagnostic, Report, UserFiles, is_named_like_a_zip, join_parts, show_path};

pub const LOCK_FILE: &str = "lock";
const EXPORTED_GAME_PREFIX: &str = "gridling-";
const CLAIMS_FOLDER: &str = "in-use";
/// A window that has been suspended while it held the lock must not hang the others.
const LONGEST_WAIT_FOR_LOCK: Duration = Duration::from_secs(10);
const BETWEEN_TRIES: Duration = Duration::from_millis(5);

#[derive(Debug)]
pub struct DataFolder(pub PathBuf);

impl DataFolder {
    pub fn find() -> DataFolder {
        DataFolder(chosen_folder().unwrap_or_else(|| usual_folder("gridling")))
    }

    /// `identity` tells it from all other games.
    pub fn of_exported_game(identity: &str) -> DataFolder {
        let name = format!("{EXPORTED_GAME_PREFIX}{identity}");
        DataFolder(chosen_folder().map_or_else(|| usual_folder(&name), |chosen| chosen.join(&name)))
    }

    /// Lists the data folders of Gridling and of exported programs, both in `GRIDLING_DATA` and in the usual place.
    pub fn all() -> Vec<DataFolder> {
        let usual = usual_folder("gridling");
        let mut folders = vec![usual.clone()];
        // On Windows the usual folder is `gridling\data`.
        if let Some(parent) = usual.ancestors().find(|folder| folder.ends_with("gridling")).and_then(Path::parent) {
            folders.extend(exported_games_in(parent).map(|name| usual_folder(&name)));
        }
        if let Some(chosen) = chosen_folder() {
            folders.extend(exported_games_in(&chosen).map(|name| chosen.join(name)));
            folders.push(chosen);
        }
        folders.into_iter().map(DataFolder).collect()
    }

    /// Removes the temporary files of writes that were cut off by a kill.
    pub fn remove_leftovers(&self) {
        let saves = self.path_of(SAVES_FOLDER);
        let mut folders = vec![
            self.0.clone(),
            self.path_of(BEST_FOLDER),
            self.path_of(DRAFTS_FOLDER),
            self.path_of(REPLAYS_FOLDER),
            saves.clone(),
        ];
        folders.extend(self.list(SAVES_FOLDER).iter().map(|name| saves.join(name)));
        for folder in folders {
            remove_leftovers(&folder);
        }
    }

    /// A failure has the system's reason, and the message for the player.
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
        let entries = std::fs::read_dir(self.path_of(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    /// Where there can be no lock, as in a folder that cannot be written, the caller goes on without one.
    fn lock(&self) -> Box<dyn Any> {
        _ = std::fs::create_dir_all(&self.0);
        Box::new(lock_file(&self.path_of(LOCK_FILE)))
    }

    fn claim(&self, name: &str) -> Option<Box<dyn Any>> {
        Some(Box::new(Claim::take(&self.path_of(CLAIMS_FOLDER).join(name.replace('/', "-")))?))
    }

    fn set_aside(&self, name: &str) -> Option<PathBuf> {
        let path = self.path_of(name);
        let mut names = (1..).map(|number| path.with_extension(format!("set-aside-{number}")));
        let free = names.find(|aside| aside.symlink_metadata().is_err())?;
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
        join_parts(&self.0, name)
    }
}

fn chosen_folder() -> Option<PathBuf> {
    std::env::var_os("GRIDLING_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// Lists the names in `folder` that exported programs give to their data folders.
fn exported_games_in(folder: &Path) -> impl Iterator<Item = String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| name.starts_with(EXPORTED_GAME_PREFIX))
}

fn usual_folder(program: &str) -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", program);
    folders.map_or_else(|| format!(".{program}").into(), |folders| folders.data_dir().to_owned())
}

/// The system ends the lock when the file is closed, even by a kill.
fn lock_file(path: &Path) -> Option<File> {
    let file = File::options().create(true).truncate(false).write(true).open(path).ok()?;
    let began = Instant::now();
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && began.elapsed() < LONGEST_WAIT_FOR_LOCK {
        std::thread::sleep(BETWEEN_TRIES);
    }
    Some(file)
}
