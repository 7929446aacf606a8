//! Writes files and folders that must not exist yet.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use crate::source::{Diagnostic, join_pack_path, show_path};

pub fn already_exists(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("{} already exists, so nothing was written", show_path(path)))
}

/// Writes a new file, and creates any missing folders. If writing fails, no part of the file is left.
pub fn write_new_file(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let created = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create_new(path));
    let written = created.and_then(|mut file| file.write_all(bytes).inspect_err(|_| _ = fs::remove_file(path)));
    written.map_err(|error| Diagnostic::cannot_write(path, error))
}

/// Writes a new folder, or else nothing. Each file is given as its path inside the folder and its contents.
pub fn write_new_folder(folder: &Path, files: &[(String, impl AsRef<[u8]>)]) -> Result<(), Diagnostic> {
    if folder.symlink_metadata().is_ok() {
        return Err(already_exists(folder));
    }
    let created = fs::create_dir_all(folder.parent().unwrap_or(folder)).and_then(|()| fs::create_dir(folder));
    created.map_err(|error| Diagnostic::cannot_write(folder, error))?;
    let written =
        files.iter().try_for_each(|(path, bytes)| write_new_file(&join_pack_path(folder, path), bytes.as_ref()));
    written.inspect_err(|_| _ = fs::remove_dir_all(folder))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Scratch;

    #[test]
    fn a_folder_that_cannot_be_completed_is_not_left_behind() {
        let scratch = Scratch::with(&[]);
        let folder = scratch.path().join("new");
        assert!(write_new_folder(&folder, &[("a".to_owned(), "file"), ("a/b".to_owned(), "")]).is_err());
        assert!(!folder.exists());
    }
}
