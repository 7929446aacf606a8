//! Writes files and folders that must not exist yet.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use crate::source::{Diagnostic, join_pack_path, show_path};

pub fn already_exists(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("{} already exists, so nothing was written", show_path(path)))
}

/// Writes a new file, and creates any missing folders.
pub fn write_new_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let created =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create_new(path)?.write_all(bytes));
    created.map_err(|error| Diagnostic::cannot_write(path, error))
}

/// Writes a new folder. Each file is given as its path inside the folder and its contents.
pub fn write_new_folder(folder: &Path, files: &[(String, impl AsRef<[u8]>)]) -> Result<(), Diagnostic> {
    if folder.symlink_metadata().is_ok() {
        return Err(already_exists(folder));
    }
    files.iter().try_for_each(|(path, bytes)| write_new_file(&join_pack_path(folder, path), bytes.as_ref()))
}
