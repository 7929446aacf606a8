//! Reads users' files and pack folders from the disk, and resolves paths.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::pack::{Manifest, PACK_FOLDERS, is_licence};
use crate::play::Platform;
use crate::source::{ExactCase, FileInfo, FileSource, Seekable, UserFiles, join_pack_path, read_limited, show_path};
use crate::system::ProcessMetrics;

/// The real file system, as the `UserFiles` of the `gridling` command and the library.
#[derive(Debug)]
pub struct Disk;

impl UserFiles for Disk {
    fn find(&self, path: &Path) -> Option<FileInfo> {
        let is_folder = path.metadata().ok()?.is_dir();
        // A pipe from the shell exists, but has no path of its own.
        Some(FileInfo { real_path: path.canonicalize().unwrap_or_else(|_| path.to_owned()), is_folder })
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        read_limited(File::open(path)?, limit)
    }

    fn open_folder(&self, path: &Path) -> Arc<dyn FileSource> {
        Arc::new(ExactCase::new(PackFolder(path.to_owned())))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>> {
        Ok(Box::new(BufReader::new(open_regular_file(path)?)))
    }
}

/// A pack's folder. It is not trusted, so only its pack folders, its manifest and its licences can be read.
#[derive(Debug)]
struct PackFolder(PathBuf);

impl FileSource for PackFolder {
    fn has(&self, path: &str) -> bool {
        self.0.join(path).symlink_metadata().is_ok()
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        let folder = self.0.canonicalize()?;
        let file = join_pack_path(&folder, path).canonicalize()?;
        let is_own_licence = is_licence(path)
            && file.strip_prefix(&folder).is_ok_and(|inner| is_licence(&inner.to_string_lossy().replace('\\', "/")));
        let is_in_pack = PACK_FOLDERS.iter().chain(&[Manifest::FILE]).any(|inner| file.starts_with(folder.join(inner)));
        if !is_in_pack && !is_own_licence {
            let cause = "a symbolic link leads outside the pack's folders; put the file itself there";
            return Err(io::Error::other(cause));
        }
        read_limited(open_regular_file(&file)?, limit)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        names_in(&self.0.join(folder)).collect()
    }

    fn display_name(&self, path: &str) -> String {
        if self.0 == Path::new(".") { show_path(Path::new(path)) } else { show_path(&self.0.join(path)) }
    }
}

/// Lists the entries of `folder`, or nothing if it cannot be read.
pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok())
}

/// Opens a file, but refuses anything else, because opening a pipe could block for ever.
fn open_regular_file(path: &Path) -> io::Result<File> {
    if path.is_file() { File::open(path) } else { Err(io::Error::other("it is not a regular file")) }
}

/// Returns the platform of the `gridling` command: the real disk and this process's metrics.
pub fn native_platform() -> Platform {
    Platform { user_files: Arc::new(Disk), metrics: Arc::new(ProcessMetrics) }
}

/// The limit on symbolic links that are followed in a row, as on Linux.
pub const MAX_LINKS: usize = 40;

/// Makes a path absolute and resolves its links. Unlike `canonicalize`, it accepts a path that does not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    resolve(&absolute, &mut 0)
}

fn resolve(path: &Path, links_followed: &mut usize) -> PathBuf {
    if let Ok(real) = path.canonicalize() {
        return real;
    }
    let mut real = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            real.pop();
            continue;
        }
        let next = real.join(component);
        real = match next.read_link() {
            Ok(target) if *links_followed < MAX_LINKS => {
                *links_followed += 1;
                resolve(&real.join(target), links_followed)
            }
            _ if matches!(component, Component::Normal(_)) => next.canonicalize().unwrap_or(next),
            _ => next,
        };
    }
    real
}
