//! Makes a pack mean the same on a disk that ignores the case of names as on one that does not.

use std::io;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::files::FileSource;

/// A source that has `Rules.rhai` under that spelling only.
#[derive(Debug)]
pub struct ExactCase<S> {
    source: S,
    /// The paths that its folders have listed, so that a folder is not listed again for each of its files.
    listed: Mutex<FxHashSet<String>>,
}

impl<S: FileSource> ExactCase<S> {
    pub fn new(source: S) -> ExactCase<S> {
        ExactCase { source, listed: Mutex::default() }
    }

    /// Whether the file, or a folder on the way to it, is there only in other capitals.
    fn is_miscased(&self, path: &str) -> bool {
        let mut listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        for step in ends.map(|end| &path[..end]) {
            if listed.contains(step) {
                continue;
            }
            let (folder, name) = step.rsplit_once('/').unwrap_or(("", step));
            let names = self.source.list(folder);
            listed.extend(names.iter().map(|name| path_in(folder, name)));
            if !listed.contains(step) && names.iter().any(|other| differ_only_by_case(name, other)) {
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

    fn name_of(&self, path: &str) -> String {
        self.source.name_of(path)
    }
}

pub fn differ_only_by_case(one: &str, other: &str) -> bool {
    one != other && one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

/// The top folder of a source is `""`.
pub fn path_in(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}
