//! The `Workshop` of a desktop.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use directories::UserDirs;

use super::example_mods::{example_mods, write_example_mod};
use super::export_process::start_export;
use super::new_files::write_new_file;
use super::scaffold::write_pack;
use crate::app::{ExampleMod, ExportOutcome, ExportRequest, NewPack, Workshop};
use crate::source::{Diagnostic, show_path};

pub struct DesktopWorkshop;

impl Workshop for DesktopWorkshop {
    fn write_pack(&self, folder: &Path, pack: &NewPack) -> Result<(), Diagnostic> {
        write_pack(folder, pack)
    }

    fn example_mods(&self) -> Vec<ExampleMod> {
        example_mods()
    }

    fn write_example_mod(&self, name: &str, folder: &Path) -> Result<(), Diagnostic> {
        write_example_mod(name, folder)
    }

    fn write_new_file(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        write_new_file(path, bytes)
    }

    fn create_folder(&self, folder: &Path) -> Result<(), Diagnostic> {
        std::fs::create_dir_all(folder).map_err(|error| Diagnostic::cannot_write(folder, error))
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<(), Diagnostic> {
        std::fs::rename(from, to).map_err(|error| Diagnostic::cannot_write(to, error))
    }

    fn show_folder(&self, folder: &Path) -> Result<(), Diagnostic> {
        let message = || format!("No file manager could be started. The folder is {}", show_path(folder));
        open::that_detached(folder).map_err(|_| Diagnostic::error(message()))
    }

    fn downloads_folder(&self) -> PathBuf {
        let Some(user) = UserDirs::new() else { return std::env::current_dir().unwrap_or_default() };
        let downloads = user.download_dir().map_or_else(|| user.home_dir().join("Downloads"), Path::to_owned);
        if downloads.is_dir() { downloads } else { user.home_dir().to_owned() }
    }

    fn start_export(&self, request: &ExportRequest) -> Receiver<ExportOutcome> {
        start_export(request)
    }
}
