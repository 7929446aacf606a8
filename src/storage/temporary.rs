//! Temporary files, which replace their target once they are complete, and rescue copies of unsaved work.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::source::Diagnostic;

const TEMPORARY_PREFIX: &str = ".gridling-unfinished-";

/// On Windows a file cannot be replaced while a virus scanner or an indexer has it open, which is never for long.
const RENAME_RETRIES: u32 = if cfg!(windows) { 20 } else { 0 };
const RETRY_INTERVAL: Duration = Duration::from_millis(50);

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Returns the first of `PATH.LABEL-1`, `PATH.LABEL-2` and so on that does not exist.
pub fn unused_numbered_name(path: &Path, label: &str) -> PathBuf {
    let mut names = (1_u64..).map(|number| path.with_added_extension(format!("{label}-{number}")));
    names.find(|name| name.symlink_metadata().is_err()).expect("the names never run out")
}

/// Creates an empty file in the folder of `target`, and removes those that killed writers left there.
pub fn temporary_file_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    remove_leftovers(folder);
    locked_temporary_file(folder).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        io::ErrorKind::PermissionDenied => io::Error::other("you do not have permission to write in its folder"),
        kind => kind.into(),
    })
}

/// Puts a complete file in the place of `target`, in one step.
pub fn move_into_place(file: NamedTempFile, target: &Path) -> io::Result<()> {
    rename(file, target, RENAME_RETRIES)
}

/// Creates a temporary file and locks it, which tells `remove_leftovers` that its writer is still running.
fn locked_temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX);
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    loop {
        let file = builder.tempfile_in(folder)?;
        // Until it was locked, another process could take it for a leftover.
        if file.as_file().lock().is_err() || file.path().exists() {
            return Ok(file);
        }
    }
}

fn rename(file: NamedTempFile, target: &Path, retries: u32) -> io::Result<()> {
    match file.persist(target) {
        Ok(_) => Ok(()),
        Err(failure) if retries == 0 => Err(failure.error),
        Err(failure) => {
            std::thread::sleep(RETRY_INTERVAL);
            rename(failure.file, target, retries - 1)
        }
    }
}

/// Removes the temporary files whose writers were killed.
pub fn remove_leftovers(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            _ = std::fs::remove_file(entry.path());
        }
    }
}

/// Saves work that the data folder cannot take, as a file named like `file_name` in `folder` or the temporary folder.
pub fn write_rescue_copy(folder: Option<&Path>, file_name: &Path, bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
    let prefix = format!("{}-unsaved-", file_name.file_stem().unwrap_or_default().display());
    let suffix = file_name.extension().map_or(String::new(), |extension| format!(".{}", extension.display()));
    let write_in = |folder: &Path| -> io::Result<PathBuf> {
        let mut file = tempfile::Builder::new().prefix(&prefix).suffix(&suffix).tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(file.keep()?.1)
    };
    if let Some(Ok(path)) = folder.map(write_in) {
        return Ok(path);
    }
    let folder = std::env::temp_dir();
    write_in(&folder).map_err(|error| Diagnostic::cannot_write(&folder.join(file_name), error.kind()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Scratch;

    #[test]
    fn a_write_removes_only_the_temporary_files_of_killed_writers() {
        let scratch = Scratch::with(&[(".tmpOthers", "not ours")]);
        let live = locked_temporary_file(scratch.path()).unwrap();
        let killed = scratch.write(&format!("{TEMPORARY_PREFIX}abc"), "half");
        temporary_file_beside(&scratch.path().join("a.json")).unwrap();
        assert!(live.path().exists() && scratch.path().join(".tmpOthers").exists());
        assert!(!killed.exists());
    }

    #[test]
    fn a_rename_that_is_refused_is_tried_again() {
        let scratch = Scratch::with(&[("target/in the way", "")]);
        let target = scratch.path().join("target");
        let file = || locked_temporary_file(scratch.path()).unwrap();
        assert!(rename(file(), &target, 0).is_err());
        std::thread::scope(|scope| {
            let renaming = scope.spawn(|| rename(file(), &target, 1000));
            std::thread::sleep(2 * RETRY_INTERVAL);
            std::fs::remove_dir_all(&target).unwrap();
            renaming.join().unwrap().unwrap();
        });
        assert!(target.is_file());
    }
}
