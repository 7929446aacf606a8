//! Makes file names case-sensitive, so that a pack behaves the same on Windows and macOS as on Linux.

use std::io;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::files::{FileSource, child_path};

/// Wraps a source so that `Rules.rhai` is not found as `rules.rhai`, even on a disk that ignores case.
#[derive(Debug)]
pub struct ExactCase<S> {
    source: S,
    /// The paths seen in folder listings so far, so that a folder is not listed again for each of its files.
    seen_paths: Mutex<FxHashSet<String>>,
}

impl<S: FileSource> ExactCase<S> {
    pub fn new(source: S) -> ExactCase<S> {
        ExactCase { source, seen_paths: Mutex::default() }
    }

    /// Whether the file, or one of its parent folders, exists only with different upper and lower case.
    fn is_miscased(&self, path: &str) -> bool {
        let mut seen_paths = self.seen_paths.lock().unwrap_or_else(PoisonError::into_inner);
        let ends = path.match_indices('/').map(|(offset, _)| offset).chain([path.len()]);
        for prefix in ends.map(|end| &path[..end]) {
            if seen_paths.contains(prefix) {
                continue;
            }
            let (folder, name) = prefix.rsplit_once('/').unwrap_or(("", prefix));
            let names = self.source.list(folder);
            seen_paths.extend(names.iter().map(|name| child_path(folder, name)));
            if !seen_paths.contains(prefix) && names.iter().any(|other| differ_only_by_case(name, other)) {
                return true;
            }
        }
        false
    }
}

impl<S: FileSource> FileSource for ExactCase<S> {
    fn has(&self, path: &str) -> bool {
        self.source.has(path) && !self.is_miscased(path)
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        if self.is_miscased(path) { Err(io::ErrorKind::NotFound.into()) } else { self.source.read(path, limit) }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names = self.source.list(folder);
        if names.is_empty() || self.is_miscased(folder) { Vec::new() } else { names }
    }

    fn display_name(&self, path: &str) -> String {
        self.source.display_name(path)
    }
}

pub fn differ_only_by_case(one: &str, other: &str) -> bool {
    one != other && one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}
