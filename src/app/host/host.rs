//! What the app needs of its host, besides a `Platform` and a `Store`.

use std::path::{Path, PathBuf};

use crate::play::{Replay, Timestamp};
use crate::source::Diagnostic;

/// Whether the app can quit. A web page cannot close itself.
pub const CAN_QUIT: bool = !cfg!(target_family = "wasm");

/// Whether the level editor is available. A web page has no files to edit.
pub const CAN_EDIT: bool = !cfg!(target_family = "wasm");

/// Whether the host can give the player a file as a download, without asking where to put it. Only a web page can.
pub const CAN_DOWNLOAD: bool = cfg!(target_family = "wasm");

pub trait Host {
    /// A random seed that is short enough to read from the screen and type again.
    fn fresh_seed(&self) -> u64;

    /// The present date and time, for saves and scores.
    fn timestamp(&self) -> Timestamp;

    /// Writes whole lines to the modder's log: the terminal or the browser's console.
    fn log(&self, text: &str);

    /// Shows a message until the player dismisses it. Returns false if the host cannot do that.
    fn alert(&self, _text: &str) -> bool {
        false
    }

    /// Runs a job on another thread. The default, for a host with no threads, runs it at once.
    fn run_in_background(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }

    /// Watches for changes in the pack folders under `roots`, and in each of `files`.
    fn watch(&self, roots: &[&Path], files: &[PathBuf]) -> Result<Box<dyn FileWatch>, Diagnostic>;

    fn write_replay(&self, path: &Path, replay: &Replay) -> Result<(), Diagnostic>;

    /// Writes a map file atomically, and creates any missing folders.
    fn write_map(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic>;

    /// Saves unsaved work under a new name like `name`, in `folder` or else wherever possible. Returns the path.
    fn write_rescue_copy(&self, _folder: Option<&Path>, name: &Path, _bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
        Err(Diagnostic::cannot_write(name, "this host has no files"))
    }
}

pub trait FileWatch {
    /// Whether the files have changed since the last call. A burst of changes is reported once.
    fn poll_changes(&mut self) -> bool;

    /// Returns, only once, a warning that some changes may be missed.
    fn take_warning(&mut self) -> Option<Diagnostic> {
        None
    }
}
