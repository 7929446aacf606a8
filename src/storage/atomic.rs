//! Writes that a crash cannot leave half done.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::source::Diagnostic;

const TEMPORARY_PREFIX: &str = ".gridling-unfinished-";

/// On Windows a file cannot be replaced while a virus scanner or an indexer has it open, which is never for long.
const RENAME_RETRIES: u32 = if cfg!(windows) { 20 } else { 0 };
const BETWEEN_RETRIES: Duration = Duration::from_millis(50);

/// Leaves the old file or the new one, whatever happens in between.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_with_mode(path, bytes, None)
}

/// The same for a file that a person has edited. Its folder is made, and one that they have made read-only is refused.
pub fn write_document(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(Diagnostic::cannot_write(path, "it is read-only"));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    std::fs::create_dir_all(folder).map_err(|error| Diagnostic::cannot_write(path, error))?;
    write_atomically(path, bytes)
}

/// The same for a file that is to be run.
pub fn write_program(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    #[cfg(unix)]
    let permissions = Some(std::os::unix::fs::PermissionsExt::from_mode(0o755));
    #[cfg(not(unix))]
    let permissions = None;
    write_with_mode(path, bytes, permissions)
}

/// Without `permissions`, it keeps those of the old file.
fn write_with_mode(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> Result<(), Diagnostic> {
    let write = || -> io::Result<()> {
        // Renaming would replace a device, a pipe or a link instead of writing through it.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if target.exists() && !target.is_file() {
            return std::fs::write(path, bytes);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        remove_leftovers(folder);
        let mut file = locked_temporary_file(folder).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
            kind => kind.into(),
        })?;
        if let Some(permissions) = permissions.or_else(|| Some(target.metadata().ok()?.permissions())) {
            _ = file.as_file().set_permissions(permissions);
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        rename(file, &target, RENAME_RETRIES)
    };
    write().map_err(|error| Diagnostic::cannot_write(path, error))
}

/// The lock tells `remove_leftovers` that the file's writer is alive.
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
            std::thread::sleep(BETWEEN_RETRIES);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Scratch;

    #[test]
    fn a_write_clears_away_a_killed_writers_file_but_not_a_live_ones_or_a_strangers() {
        let scratch = Scratch::with(&[(".tmpOthers", "not ours")]);
        let live = locked_temporary_file(scratch.path()).unwrap();
        let killed = scratch.write(&format!("{TEMPORARY_PREFIX}abc"), "half");
        write_atomically(&scratch.path().join("a.json"), b"whole").unwrap();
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
            std::thread::sleep(2 * BETWEEN_RETRIES);
            std::fs::remove_dir_all(&target).unwrap();
            renaming.join().unwrap().unwrap();
        });
        assert!(target.is_file());
    }
}
