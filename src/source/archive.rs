//! Reads a zip as if it were the folder that it would unpack to.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;
use zip::result::ZipError;

use super::diagnostic::Diagnostic;
use super::files::{FileInfo, FileSource, Seekable, UserFiles, child_path, join_pack_path, read_limited, show_path};
use super::sanitise::printable;
use crate::limits;

/// An open zip. Its files appear under the zip's own path, as in `mine.zip/rulesets/mine.ron`. Clones share the zip.
#[derive(Clone)]
pub struct Archive {
    path: PathBuf,
    zip: Arc<Mutex<ZipArchive<LimitedReader>>>,
    /// The index in the zip of each file, by path.
    files: Arc<BTreeMap<String, usize>>,
}

pub fn is_named_like_a_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

impl Archive {
    pub fn open(user_files: &dyn UserFiles, path: &Path) -> Result<Archive, Diagnostic> {
        let refuse = |cause: String| Diagnostic::error(format!("cannot use {}: {cause}", show_path(path)));
        let reader = user_files.open(path).map_err(|error| refuse(error.to_string()))?;
        Archive::new(reader, path).map_err(refuse)
    }

    /// Reads the table of contents and checks it against the limits. Files are unpacked only when they are read.
    pub fn new(reader: Box<dyn Seekable>, path: &Path) -> Result<Archive, String> {
        // The zip crate reads the whole table of contents before it can tell its length, so the reading is limited.
        let remaining = Arc::new(AtomicU64::new(limits::MAX_ZIP_DIRECTORY_BYTES as u64));
        let reader = LimitedReader { reader, remaining: remaining.clone() };
        let max = limits::MAX_ZIP_ENTRIES;
        let mut zip = ZipArchive::new(reader).map_err(|error| match error {
            _ if remaining.load(Ordering::Relaxed) == 0 => {
                format!("it is not a zip archive, is cut short, or is past the limit of {max} entries")
            }
            ZipError::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => error.to_string(),
            _ => "it is not a zip archive, or is damaged or cut short".to_owned(),
        })?;
        remaining.store(u64::MAX, Ordering::Relaxed);
        let files = index_entries(&mut zip)?;
        Ok(Archive { path: path.to_owned(), zip: Arc::new(Mutex::new(zip)), files: Arc::new(files) })
    }

    /// The folder `inner` of the zip as a file source. Messages call it `name`.
    pub fn folder(&self, inner: &str, name: &Path) -> Arc<dyn FileSource> {
        Arc::new(ZipFolder { archive: self.clone(), inner: inner.to_owned(), name: name.to_owned() })
    }

    fn inner_path(&self, path: &Path) -> Option<String> {
        let parts = path.strip_prefix(&self.path).ok()?.components().filter(|part| *part != Component::CurDir);
        let parts: Option<Vec<&str>> = parts.map(|part| part.as_os_str().to_str()).collect();
        Some(parts?.join("/"))
    }

    /// The paths of all files below `folder`, relative to it.
    fn paths_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = to_nfc(&child_path(folder, ""));
        self.files.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
    }

    fn has_file(&self, inner: &str) -> bool {
        self.files.contains_key(&to_nfc(inner))
    }

    fn has_folder(&self, inner: &str) -> bool {
        inner.is_empty() || self.paths_in(inner).next().is_some()
    }

    fn unpack(&self, inner: &str, limit: usize) -> io::Result<Vec<u8>> {
        let index = *self.files.get(&to_nfc(inner)).ok_or(io::ErrorKind::NotFound)?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(index).map_err(|error| match error {
            ZipError::CompressionMethodNotSupported(_) | ZipError::UnsupportedArchive(_) => {
                io::Error::other("its compression method is not supported; zip it again with Deflate")
            }
            error => io::Error::other(format!("the zip is damaged ({error})")),
        })?;
        if entry.is_symlink() {
            return Err(io::Error::other("it is a symbolic link; put the file itself in the zip"));
        }
        read_limited(entry, limit).map_err(|error| match error.kind() {
            io::ErrorKind::Other => error,
            _ => io::Error::other(format!("the zip is damaged ({error})")),
        })
    }
}

/// Maps each file's path to its index, and rejects a zip whose declared sizes or paths are unacceptable. An entry that
/// understates its size is stopped later, by the limit on reading it.
fn index_entries(zip: &mut ZipArchive<LimitedReader>) -> Result<BTreeMap<String, usize>, String> {
    if zip.len() > limits::MAX_ZIP_ENTRIES {
        return Err(format!("it is past the limit of {} entries in a zip", limits::MAX_ZIP_ENTRIES));
    }
    let mut files = BTreeMap::new();
    let mut bytes = 0;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| format!("the zip is damaged ({error})"))?;
        // Many programs write names in UTF-8 without setting the flag for it.
        let entry_name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        let refuse = |cause: &str| Err(format!("its entry `{}` {cause}", printable(&entry_name, 120)));
        let Some(path) = path_within_root(&entry_name) else { return refuse("leads outside the zip") };
        if entry.encrypted() {
            return refuse("needs a password");
        }
        if entry.size() > limits::MAX_MEDIA_FILE_BYTES as u64 {
            let max_mib = limits::MAX_MEDIA_FILE_BYTES / limits::MIB;
            return refuse(&format!("is past the limit of {max_mib} MiB for one file"));
        }
        bytes += entry.size();
        if bytes > limits::MAX_ZIP_UNPACKED_BYTES as u64 {
            let max_mib = limits::MAX_ZIP_UNPACKED_BYTES / limits::MIB;
            return Err(format!("it is past the limit of {max_mib} MiB once unpacked"));
        }
        if !entry_name.ends_with('/') && !path.is_empty() {
            files.insert(path, index);
        }
    }
    Ok(files)
}

fn path_within_root(entry_name: &str) -> Option<String> {
    let parts: Vec<&str> = entry_name.split('/').filter(|part| !["", "."].contains(part)).collect();
    let has_drive = entry_name.starts_with(|c: char| c.is_ascii_alphabetic()) && entry_name[1..].starts_with(':');
    let is_absolute = has_drive || entry_name.starts_with('/') && !parts.is_empty();
    if is_absolute || parts.contains(&"..") { None } else { Some(to_nfc(&parts.join("/"))) }
}

/// Normalises a path's Unicode. Finder stores an accent apart from its letter, and macOS treats both forms as one name.
fn to_nfc(path: &str) -> String {
    path.nfc().collect()
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Archive").field(&self.path).finish()
    }
}

impl UserFiles for Archive {
    fn find(&self, path: &Path) -> Option<FileInfo> {
        let inner = self.inner_path(path)?;
        let is_folder = self.has_folder(&inner);
        let found = FileInfo { real_path: join_pack_path(&self.path, &inner), is_folder };
        if is_folder || self.has_file(&inner) { Some(found) } else { None }
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.unpack(&self.inner_path(path).ok_or(io::ErrorKind::NotFound)?, limit)
    }

    fn open_folder(&self, path: &Path) -> Arc<dyn FileSource> {
        // A path outside the zip becomes `..`, which is an empty folder because no entry may start with it.
        let inner = self.inner_path(path).unwrap_or_else(|| "..".to_owned());
        self.folder(&inner, &join_pack_path(&self.path, &inner))
    }
}

#[derive(Debug)]
struct ZipFolder {
    archive: Archive,
    inner: String,
    name: PathBuf,
}

impl ZipFolder {
    fn in_archive(&self, path: &str) -> String {
        if path.is_empty() { self.inner.clone() } else { child_path(&self.inner, path) }
    }
}

impl FileSource for ZipFolder {
    fn has(&self, path: &str) -> bool {
        let inner = self.in_archive(path);
        self.archive.has_file(&inner) || self.archive.has_folder(&inner)
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        self.archive.unpack(&self.in_archive(path), limit)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let inner = self.in_archive(folder);
        let names: BTreeSet<&str> = self.archive.paths_in(&inner).filter_map(|path| path.split('/').next()).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    fn display_name(&self, path: &str) -> String {
        show_path(&self.name.join(path))
    }
}

/// A reader that stops after a total number of bytes, wherever it seeks.
struct LimitedReader {
    reader: Box<dyn Seekable>,
    /// Shared with the code that opens the zip, which lifts the limit once the table of contents is read.
    remaining: Arc<AtomicU64>,
}

impl Read for LimitedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.reader).take(self.remaining.load(Ordering::Relaxed)).read(buffer)?;
        self.remaining.fetch_sub(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for LimitedReader {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.reader.seek(position)
    }
}
