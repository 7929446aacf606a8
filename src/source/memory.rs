//! A file source that is held in memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::exact_case::path_in;
use super::files::{FileSource, read_limited};

#[derive(Debug)]
pub struct MemoryFiles {
    /// What stands before a path in messages.
    name: String,
    files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl MemoryFiles {
    pub fn new(name: &str, files: impl IntoIterator<Item = (String, Cow<'static, [u8]>)>) -> MemoryFiles {
        MemoryFiles { name: name.to_owned(), files: files.into_iter().collect() }
    }

    /// The paths inside a folder, as seen from it.
    fn paths_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = path_in(folder, "");
        self.files.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
    }
}

impl FileSource for MemoryFiles {
    fn has(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.paths_in(path).next().is_some()
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.files.get(path).ok_or_else(|| io::Error::other("it is not a file"))?;
        read_limited(&**bytes, limit)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names: BTreeSet<&str> = self.paths_in(folder).filter_map(|path| path.split('/').next()).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    fn name_of(&self, path: &str) -> String {
        format!("{}/{path}", self.name)
    }
}
