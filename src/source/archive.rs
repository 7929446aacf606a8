//! A zip, read as if it were the folder that it would unpack to.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;
use zip::result::ZipError;

use super::diagnostic::{Diagnostic, printable};
use super::exact_case::path_in;
use super::files::{FileSource, Found, Seekable, UserFiles, join_parts, read_limited, show_path};
use crate::limits;

/// Its files are found under the zip's own path, as in `mine.zip/rulesets/mine.ron`. Clones share the open zip.
#[derive(Clone)]
pub struct Archive {
    path: PathBuf,
    zip: Arc<Mutex<ZipArchive<LimitedReader>>>,
    /// Each file's place in the zip.
    files: Arc<BTreeMap<String, usize>>,
}

pub fn is_named_like_a_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

impl Archive {
    pub fn open(user_files: &dyn UserFiles, path: &Path) -> Result<Archive, Diagnostic> {
        let refuse = |cause: String| Diagnostic::error(format!("cannot use {}: {cause}", show_path(path)));
        let reader = user_files.open(path).map_err(|error| refuse(error.to_string()))?;
        Archive::new(reader, path).map_err(refuse)
    }

    /// Unpacks nothing yet.
    pub fn new(reader: Box<dyn Seekable>, path: &Path) -> Result<Archive, String> {
        // The library takes in the whole table of contents before it can be asked how long that is.
        let ration = ByteBudget::default();
        ration.set(limits::ZIP_CONTENTS_BYTES as u64);
        let mut zip = ZipArchive::new(LimitedReader(reader, ration.clone())).map_err(|error| match error {
            _ if ration.left() == 0 => {
                format!("it is no zip, or is cut short, or is past the limit of {} entries", limits::ZIP_ENTRIES)
            }
            ZipError::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => error.to_string(),
            _ => "it is no zip, or is damaged or cut short".to_owned(),
        })?;
        ration.set(u64::MAX);
        let files = index(&mut zip)?;
        Ok(Archive { path: path.to_owned(), zip: Arc::new(Mutex::new(zip)), files: Arc::new(files) })
    }

    /// One of its folders, which messages call `name`.
    pub fn folder(&self, inner: &str, name: &Path) -> Arc<dyn FileSource> {
        Arc::new(Folder { archive: self.clone(), inner: inner.to_owned(), name: name.to_owned() })
    }

    fn inner_path(&self, path: &Path) -> Option<String> {
        let parts = path.strip_prefix(&self.path).ok()?.components().filter(|part| *part != Component::CurDir);
        let parts: Option<Vec<&str>> = parts.map(|part| part.as_os_str().to_str()).collect();
        Some(parts?.join("/"))
    }

    /// The paths inside a folder, as seen from it.
    fn paths_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = composed(&path_in(folder, ""));
        self.files.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
    }

    fn has_file(&self, inner: &str) -> bool {
        self.files.contains_key(&composed(inner))
    }

    fn has_folder(&self, inner: &str) -> bool {
        inner.is_empty() || self.paths_in(inner).next().is_some()
    }

    fn unpack(&self, inner: &str, limit: usize) -> io::Result<Vec<u8>> {
        let place = *self.files.get(&composed(inner)).ok_or(io::ErrorKind::NotFound)?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(place).map_err(|error| match error {
            ZipError::CompressionMethodNotSupported(_) | ZipError::UnsupportedArchive(_) => {
                io::Error::other("it is packed in an unusual way; zip it again with Deflate")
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

/// Refuses by what the zip says of itself. An entry that lies about its size meets its own limit when it is read.
fn index(zip: &mut ZipArchive<LimitedReader>) -> Result<BTreeMap<String, usize>, String> {
    if zip.len() > limits::ZIP_ENTRIES {
        return Err(format!("it is past the limit of {} entries in a zip", limits::ZIP_ENTRIES));
    }
    let mut files = BTreeMap::new();
    let mut bytes = 0;
    for place in 0..zip.len() {
        let entry = zip.by_index_raw(place).map_err(|error| format!("the zip is damaged ({error})"))?;
        // Many programs write UTF-8 without saying so.
        let written = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        let refuse = |cause: &str| Err(format!("its entry `{}` {cause}", printable(&written, 120)));
        let Some(path) = path_within_root(&written) else { return refuse("leads outside the zip") };
        if entry.encrypted() {
            return refuse("needs a password");
        }
        if entry.size() > limits::MEDIA_FILE_BYTES as u64 {
            return refuse(&format!(
                "is past the limit of {} MiB for one file",
                limits::MEDIA_FILE_BYTES / limits::MIB
            ));
        }
        bytes += entry.size();
        if bytes > limits::ZIP_UNPACKED_BYTES as u64 {
            return Err(format!(
                "it is past the limit of {} MiB once unpacked",
                limits::ZIP_UNPACKED_BYTES / limits::MIB
            ));
        }
        if !written.ends_with('/') && !path.is_empty() {
            files.insert(path, place);
        }
    }
    Ok(files)
}

fn path_within_root(written: &str) -> Option<String> {
    let parts: Vec<&str> = written.split('/').filter(|part| !["", "."].contains(part)).collect();
    let has_drive = written.starts_with(|c: char| c.is_ascii_alphabetic()) && written[1..].starts_with(':');
    let is_absolute = has_drive || written.starts_with('/') && !parts.is_empty();
    if is_absolute || parts.contains(&"..") { None } else { Some(composed(&parts.join("/"))) }
}

/// Finder writes an accent apart from its letter, and a Mac's disk takes both spellings for one name.
fn composed(path: &str) -> String {
    path.nfc().collect()
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Archive").field(&self.path).finish()
    }
}

impl UserFiles for Archive {
    fn find(&self, path: &Path) -> Option<Found> {
        let inner = self.inner_path(path)?;
        let is_folder = self.has_folder(&inner);
        let found = Found { real_path: join_parts(&self.path, &inner), is_folder };
        if is_folder || self.has_file(&inner) { Some(found) } else { None }
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.unpack(&self.inner_path(path).ok_or(io::ErrorKind::NotFound)?, limit)
    }

    fn open_folder(&self, path: &Path) -> Arc<dyn FileSource> {
        // No entry lies under `..`.
        let inner = self.inner_path(path).unwrap_or_else(|| "..".to_owned());
        self.folder(&inner, &join_parts(&self.path, &inner))
    }
}

#[derive(Debug)]
struct Folder {
    archive: Archive,
    inner: String,
    name: PathBuf,
}

impl Folder {
    fn in_archive(&self, path: &str) -> String {
        if path.is_empty() { self.inner.clone() } else { path_in(&self.inner, path) }
    }
}

impl FileSource for Folder {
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

    fn name_of(&self, path: &str) -> String {
        show_path(&self.name.join(path))
    }
}

/// The bytes that are left. Clones share them.
#[derive(Clone, Default)]
pub struct ByteBudget(Arc<AtomicU64>);

impl ByteBudget {
    pub fn set(&self, bytes: u64) {
        self.0.store(bytes, Ordering::Relaxed);
    }

    pub fn left(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

pub struct LimitedReader(pub Box<dyn Seekable>, pub ByteBudget);

impl Read for LimitedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let LimitedReader(reader, ration) = self;
        let count = reader.take(ration.left()).read(buffer)?;
        ration.set(ration.left() - count as u64);
        Ok(count)
    }
}

impl Seek for LimitedReader {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.0.seek(place)
    }
}
