//! The `Host` of a desktop, which has real files, threads and a terminal.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;

use crate::app::{FileWatch, Host};
use crate::play::{Replay, Timestamp};
use crate::source::Diagnostic;
use crate::storage::{Watcher, write_document, write_replay, write_rescue_copy};
use crate::system::{run_job, terminal};

pub struct DesktopHost;

impl Host for DesktopHost {
    fn fresh_seed(&self) -> u64 {
        RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000_000
    }

    fn timestamp(&self) -> Timestamp {
        let now = jiff::Timestamp::now();
        Timestamp { unix_seconds: now.as_second(), offset_seconds: TimeZone::system().to_offset(now).seconds() }
    }

    fn log(&self, text: &str) {
        terminal::print(text);
    }

    /// If no thread can be started, the job is dropped, which the code that waits for its result can detect.
    fn run_in_background(&self, job: Box<dyn FnOnce() + Send>) {
        _ = std::thread::Builder::new().spawn(|| run_job(job));
    }

    fn watch(&self, roots: &[&Path], files: &[PathBuf]) -> Result<Box<dyn FileWatch>, Diagnostic> {
        Ok(Box::new(Watcher::new(roots, files)?))
    }

    fn write_replay(&self, path: &Path, replay: &Replay) -> Result<(), Diagnostic> {
        write_replay(path, replay)
    }

    fn write_map(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        write_document(path, bytes)
    }

    fn write_rescue_copy(&self, folder: Option<&Path>, file_name: &Path, bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
        write_rescue_copy(folder, file_name, bytes)
    }
}
