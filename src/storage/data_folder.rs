//! The player's data folder.

use std::io;
use std::path::PathBuf;

use super::atomic::write_atomically;
use super::disk::Disk;
use crate::pack::{MAC_METADATA_FOLDER, Manifest};
use crate::play::{MODS_FOLDER, Store};
use crate::source::{Diagnostic, Report, UserFiles, join_parts};

#[derive(Debug)]
pub struct DataFolder(pub PathBuf);

impl DataFolder {
    pub fn find() -> DataFolder {
        let usual = || directories::ProjectDirs::from("", "", "gridling").map(|dirs| dirs.data_dir().to_owned());
        let chosen = std::env::var_os("GRIDLING_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        DataFolder(chosen.or_else(usual).unwrap_or_else(|| ".gridling".into()))
    }

    pub fn installed_mods(&self) -> Vec<Manifest> {
        self.mod_folders().iter().filter_map(|folder| Manifest::read(&Disk, folder, &mut Report::default())).collect()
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
        let path = self.path_of(name);
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder)
            .map_err(|error| Diagnostic::error(format!("cannot create {}: {error}", folder.display())))?;
        write_atomically(&path, text.as_bytes())
    }

    fn remove(&self, name: &str) {
        _ = std::fs::remove_file(self.path_of(name));
    }

    fn set_aside(&self, name: &str) -> Option<PathBuf> {
        let path = self.path_of(name);
        let mut names = (1..).map(|number| path.with_extension(format!("set-aside-{number}")));
        let free = names.find(|aside| aside.symlink_metadata().is_err())?;
        std::fs::rename(&path, &free).ok().map(|()| free)
    }

    fn mod_folders(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.path_of(MODS_FOLDER)).into_iter().flatten().flatten();
        let mut folders: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
        folders.retain(|folder| !folder.ends_with(MAC_METADATA_FOLDER));
        folders.sort();
        folders
    }

    fn path_of(&self, name: &str) -> PathBuf {
        join_parts(&self.0, name)
    }
}
