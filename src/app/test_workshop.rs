//! A `Workshop` for tests. It writes real files, but starts no file manager and no export.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use super::host::{ExampleMod, ExportOutcome, ExportRequest, NewPack, Workshop};
use crate::source::Diagnostic;
use crate::testing::DesktopWorkshop;

thread_local! {
    /// The folders that the apps on this thread have asked a file manager to show.
    pub static SHOWN_FOLDERS: RefCell<Vec<PathBuf>> = RefCell::default();
    /// The exports that the apps on this thread have started. A test ends one by sending its outcome.
    pub static STARTED_EXPORTS: RefCell<Vec<(ExportRequest, Sender<ExportOutcome>)>> = RefCell::default();
    pub static DOWNLOADS_FOLDER: RefCell<PathBuf> = RefCell::default();
}

pub struct TestWorkshop;

impl Workshop for TestWorkshop {
    fn write_pack(&self, folder: &Path, pack: &NewPack) -> Result<(), Diagnostic> {
        DesktopWorkshop.write_pack(folder, pack)
    }

    fn example_mods(&self) -> Vec<ExampleMod> {
        DesktopWorkshop.example_mods()
    }

    fn write_example_mod(&self, name: &str, folder: &Path) -> Result<(), Diagnostic> {
        DesktopWorkshop.write_example_mod(name, folder)
    }

    fn write_new_file(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        DesktopWorkshop.write_new_file(path, bytes)
    }

    fn create_folder(&self, folder: &Path) -> Result<(), Diagnostic> {
        DesktopWorkshop.create_folder(folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<(), Diagnostic> {
        DesktopWorkshop.rename(from, to)
    }

    fn show_folder(&self, folder: &Path) -> Result<(), Diagnostic> {
        SHOWN_FOLDERS.with_borrow_mut(|shown| shown.push(folder.to_owned()));
        Ok(())
    }

    fn downloads_folder(&self) -> PathBuf {
        DOWNLOADS_FOLDER.with_borrow(PathBuf::clone)
    }

    fn start_export(&self, request: &ExportRequest) -> Receiver<ExportOutcome> {
        let (sender, receiver) = channel();
        STARTED_EXPORTS.with_borrow_mut(|started| started.push((request.clone(), sender)));
        receiver
    }
}
