//! The `Host` and `SystemMetrics` of a web page.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::browser::{Browser, PageRequest};
use crate::app::{FileWatch, Host};
use crate::play::{Replay, Timestamp};
use crate::script::SystemMetrics;
use crate::source::Diagnostic;

#[derive(Debug)]
pub struct PageHost(pub Arc<dyn Browser>);

impl Host for PageHost {
    fn fresh_seed(&self) -> u64 {
        self.0.ask(&PageRequest::Seed)
    }

    fn timestamp(&self) -> Timestamp {
        let (unix_seconds, offset_seconds) = self.0.ask(&PageRequest::Time);
        Timestamp { unix_seconds, offset_seconds }
    }

    fn log(&self, text: &str) {
        if !text.is_empty() {
            self.0.send(&PageRequest::Log { text: text.trim_end() });
        }
    }

    fn alert(&self, text: &str) -> bool {
        self.0.send(&PageRequest::Alert { text });
        true
    }

    fn watch(&self, _: &[&Path], _: &[PathBuf]) -> Result<Box<dyn FileWatch>, Diagnostic> {
        Err(Diagnostic::warning("a page's files do not change"))
    }

    fn write_replay(&self, path: &Path, replay: &Replay) -> Result<(), Diagnostic> {
        let text = replay.to_text().map_err(|cause| Diagnostic::cannot_write(path, cause))?;
        self.0.send(&PageRequest::Download { name: &path.to_string_lossy(), text: &text });
        Ok(())
    }

    fn write_map(&self, path: &Path, _: &[u8]) -> Result<(), Diagnostic> {
        Err(Diagnostic::cannot_write(path, "a page has no files"))
    }
}

impl SystemMetrics for PageHost {
    fn now(&self) -> Duration {
        Duration::try_from_secs_f64(self.0.milliseconds() / 1000.0).unwrap_or_default()
    }

    /// A browser cannot measure processor time. Wall time is close, because a tick has the page's thread to itself.
    fn processor_time(&self) -> Duration {
        self.now()
    }

    fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }

    fn pause_other_threads(&self, _: Duration) -> Option<Box<dyn Any>> {
        None
    }
}
