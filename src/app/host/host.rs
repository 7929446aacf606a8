//! What the app needs of its host, besides a `Platform` and a `Store`.

use std::path::{Path, PathBuf};

use crate::play::Replay;
use crate::source::Diagnostic;

/// A page cannot close itself.
pub const CAN_QUIT: bool = !cfg!(target_family = "wasm");

/// Nor has it any files to edit.
pub const CAN_EDIT: bool = !cfg!(target_family = "wasm");

/// Only a page can hand its player a file without asking where to put it.
pub const CAN_DOWNLOAD: bool = cfg!(target_family = "wasm");

pub trait Host {
    /// Short enough to read off the screen and type again.
    fn fresh_seed(&self) -> u64;

    /// Writes whole lines to where a modder looks for errors and prints.
    fn log(&self, text: &str);

    /// Shows a message until the player dismisses it. Returns false if the host has no way to.
    fn alert(&self, _text: &str) -> bool {
        false
    }

    /// Runs a job without holding up the frame. A host with no threads runs it at once.
    fn in_background(&self, job: Box<dyn FnOnce() + Send>);

    /// Watches the pack folders of `roots`, and single `files`.
    fn watch(&self, roots: &[&Path], files: &[PathBuf]) -> Result<Box<dyn FileWatch>, Diagnostic>;

    fn write_replay(&self, path: &Path, replay: &Replay) -> Result<(), Diagnostic>;

    /// Whole or not at all, with any folders that it needs.
    fn write_map(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic>;

    /// Writes a new file with a name like `file_name`, in the given folder or else wherever it can, and gives its path.
    fn write_rescue_copy(
        &self,
        _folder: Option<&Path>,
        file_name: &Path,
        _bytes: &[u8],
    ) -> Result<PathBuf, Diagnostic> {
        Err(Diagnostic::cannot_write(file_name, "this host has no files"))
    }
}

pub trait FileWatch {
    /// True once for each burst of changes.
    fn has_news(&mut self) -> bool;

    /// Says once that some changes may go unseen, and why.
    fn take_warning(&mut self) -> Option<Diagnostic> {
        None
    }
}
