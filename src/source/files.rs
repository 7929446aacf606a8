//! The two traits through which a host gives files to the engine, an in-memory source, and helpers for paths.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::io::{self, Cursor, Read, Seek};
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::Arc;

use super::diagnostic::Diagnostic;
use super::encoding::decode_text;
use super::span::TextFile;
use crate::limits;

/// A tree of pack files: the bundled ones, a folder on disk, a zip, or files in memory. Paths use `/`, never contain
/// `..`, and are case-sensitive.
pub trait FileSource: Debug + Send + Sync {
    /// Whether there is a file or folder at this path.
    fn has(&self, path: &str) -> bool;

    /// Fails for a file of more than `limit` bytes.
    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>>;

    /// The names in a folder, in any order. The top folder is `""`.
    fn list(&self, folder: &str) -> Vec<String>;

    /// The name that messages use for the file at `path`.
    fn display_name(&self, path: &str) -> String;
}

impl dyn FileSource {
    pub fn read_bytes(&self, path: &str, limit: usize) -> Result<Vec<u8>, Diagnostic> {
        self.read(path, limit)
            .map_err(|cause| Diagnostic::error(format!("cannot read {}: {cause}", self.display_name(path))))
    }

    pub fn read_text(&self, path: &str) -> Result<Arc<TextFile>, Diagnostic> {
        decode_text(&self.display_name(path), &self.read_bytes(path, limits::MAX_TEXT_FILE_BYTES)?)
    }
}

/// The files and folders that a user can name by path, such as a map, a config or a mod. They may be anywhere.
pub trait UserFiles: Debug + Send + Sync {
    fn find(&self, path: &Path) -> Option<FileInfo>;

    /// Fails for a file of more than `limit` bytes.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    fn open_folder(&self, path: &Path) -> Arc<dyn FileSource>;

    /// Opens a file for random access. This is for zips, of which only parts are read.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>> {
        Ok(Box::new(Cursor::new(self.read(path, limits::MAX_ZIP_UNPACKED_BYTES)?)))
    }

    /// The packs that an exported game carries, which replace the bundled ones.
    fn exported_packs(&self) -> Option<Arc<dyn FileSource>> {
        None
    }
}

/// Stands in for the user's files where only a pack's own may be read.
#[derive(Debug)]
pub struct NoUserFiles;

impl UserFiles for NoUserFiles {
    fn find(&self, _path: &Path) -> Option<FileInfo> {
        None
    }

    fn read(&self, _path: &Path, _limit: usize) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn open_folder(&self, _path: &Path) -> Arc<dyn FileSource> {
        Arc::new(MemoryFiles::new("", []))
    }
}

pub trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

#[derive(Debug, PartialEq, Eq)]
pub struct FileInfo {
    /// The canonical path, which is the same however the path was written.
    pub real_path: PathBuf,
    pub is_folder: bool,
}

impl dyn UserFiles + '_ {
    pub fn is_folder(&self, path: &Path) -> bool {
        self.find(path).is_some_and(|found| found.is_folder)
    }

    pub fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        self.find(a).is_some_and(|found| self.find(b) == Some(found))
    }

    /// Reads and decodes a file. `what` is the noun for it in errors, such as "map file".
    pub fn read_text(&self, path: &Path, what: &str) -> Result<Arc<TextFile>, Diagnostic> {
        decode_read_result(self.read(path, limits::MAX_TEXT_FILE_BYTES), path, what)
    }
}

/// Decodes the result of reading the file at `path`. `what` is the noun for it in errors, such as "map file".
pub fn decode_read_result(read: io::Result<Vec<u8>>, path: &Path, what: &str) -> Result<Arc<TextFile>, Diagnostic> {
    let name = show_path(path);
    match read {
        Ok(bytes) => decode_text(&name, &bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(Diagnostic::error(format!("{what} {name} not found")))
        }
        Err(error) => Err(Diagnostic::error(format!("cannot read {what} {name}: {error}"))),
    }
}

pub fn read_limited(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::other(format!("it is past the file size limit of {} KiB", limit / 1024)));
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// The path of `name` inside `folder` in a `FileSource`, whose top folder is `""`.
pub fn child_path(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// Joins `inner`, which has `/` between its parts, to `folder` with the system's own separator.
pub fn join_pack_path(folder: &Path, inner: &str) -> PathBuf {
    inner.split('/').fold(folder.to_owned(), |path, part| path.join(part))
}

/// Formats a path for a message, with only the system's own separator. Windows accepts `/`, but does not use it.
pub fn show_path(path: &Path) -> String {
    path.display().to_string().replace('/', MAIN_SEPARATOR_STR)
}

#[derive(Debug)]
pub struct MemoryFiles {
    /// The prefix of every path in messages.
    name: String,
    files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl MemoryFiles {
    pub fn new(name: &str, files: impl IntoIterator<Item = (String, Cow<'static, [u8]>)>) -> MemoryFiles {
        MemoryFiles { name: name.to_owned(), files: files.into_iter().collect() }
    }

    /// The paths of all files below `folder`, relative to it.
    fn paths_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = child_path(folder, "");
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

    fn display_name(&self, path: &str) -> String {
        format!("{}/{path}", self.name)
    }
}
