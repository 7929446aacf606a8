//! Writes that a crash cannot leave half done.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::disk::MAX_LINKS;
use super::in_place::{interrupted_original, write_in_place};
use super::metadata::{copy_access_rights, link_count, program_permissions};
use super::temporary::{folder_of, move_into_place, temporary_file_beside};
use crate::source::Diagnostic;

/// Writes a user's file, so that `path` holds the old contents or the new ones whatever happens in between.
///
/// The file keeps its links, owner and permissions. A file that is read-only, or not the user's to write, is refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_with(path, bytes, |target| write_users_file(target, bytes, false))
        .map_err(|error| Diagnostic::cannot_write(path, error))
}

/// Creates any folders that the file needs, and then writes it with `write_atomically`.
pub fn write_document(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    std::fs::create_dir_all(folder_of(path)).map_err(|error| Diagnostic::cannot_write(path, error))?;
    write_atomically(path, bytes)
}

/// Writes a file as `write_atomically` does, and makes it executable.
pub fn write_program(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    write_with(path, bytes, |target| write_users_file(target, bytes, true))
        .map_err(|error| Diagnostic::cannot_write(path, error))
}

/// Replaces one of Gridling's own files, such as a save, in one step.
///
/// Unlike `write_atomically`, this replaces a read-only file and breaks a hard link. A data folder that was restored
/// from a read-only copy then still works, and a backup that was made with hard links stays as it was.
pub fn write_data_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, bytes, |target| {
        let mut new = temporary_file_beside(target)?;
        if let Ok(old) = File::open(target) {
            _ = copy_access_rights(&old, new.as_file());
        }
        fill(&mut new, bytes)?;
        move_into_place(new, target)
    })
}

/// Calls `write_file` with the regular file that `path` leads to, which need not exist yet.
fn write_with(path: &Path, bytes: &[u8], write_file: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    follow_links(path).and_then(|target| match path.metadata() {
        // A rename cannot write to a device, a pipe, or the nameless file that `/dev/stdout` may lead to.
        Ok(_) if !target.is_file() => std::fs::write(path, bytes),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => write_file(&target),
    })
}

/// Follows symbolic links to their end. Unlike `canonicalize`, this accepts a link to a file that does not exist.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(path.read_link()?);
    }
    Err(io::Error::other("it leads through too many symbolic links"))
}

fn write_users_file(target: &Path, bytes: &[u8], is_program: bool) -> io::Result<()> {
    let old = open_if_writable(target)?;
    let mut new = temporary_file_beside(target)?;
    let mut can_replace = true;
    let mut old_permissions = None;
    if let Some(old) = old {
        let has_same_rights = copy_access_rights(&old, new.as_file()).is_ok();
        can_replace = has_same_rights && link_count(&old)? <= 1 && interrupted_original(target).is_none();
        old_permissions = Some(old.metadata()?.permissions());
    }
    let permissions: Option<Permissions> = if is_program { program_permissions(old_permissions) } else { None };
    // Some file systems have no permissions to set.
    if let Some(permissions) = &permissions {
        _ = new.as_file().set_permissions(permissions.clone());
    }
    fill(&mut new, bytes)?;
    if can_replace {
        return move_into_place(new, target);
    }
    write_in_place(target, bytes, new)?;
    if let Some(permissions) = permissions {
        _ = std::fs::set_permissions(target, permissions);
    }
    Ok(())
}

/// Opens the file for writing without changing it, or returns `None` if it does not exist.
///
/// A rename needs only the right to write in the folder, so the right to write the file has to be checked separately.
fn open_if_writable(target: &Path) -> io::Result<Option<File>> {
    // The system would let an administrator write a read-only file.
    if target.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    match File::options().write(true).open(target) {
        Ok(file) => Ok(Some(file)),
        Err(error) => match error.kind() {
            io::ErrorKind::NotFound => Ok(None),
            io::ErrorKind::PermissionDenied => Err(io::Error::other("you do not have permission to write it")),
            // A running program cannot be written, but it can be replaced.
            io::ErrorKind::ExecutableFileBusy => File::open(target).map(Some),
            _ => Err(error),
        },
    }
}

fn fill(file: &mut NamedTempFile, bytes: &[u8]) -> io::Result<()> {
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Scratch;

    type Writer = fn(&Path, &[u8]) -> Result<(), Diagnostic>;

    const WRITERS: [Writer; 3] = [write_atomically, write_document, write_program];

    fn read(path: &Path) -> String {
        std::fs::read_to_string(path).unwrap()
    }

    fn make_read_only(path: &Path) {
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions).unwrap();
    }

    #[test]
    fn hard_links_stay_joined_as_the_file_grows_and_shrinks() {
        for write in WRITERS {
            let scratch = Scratch::with(&[]);
            let (path, link) = (scratch.write("a", "old"), scratch.path().join("b"));
            std::fs::hard_link(&path, &link).unwrap();
            for text in ["a longer text", "short", ""] {
                write(&path, text.as_bytes()).unwrap();
                assert_eq!([read(&path), read(&link)], [text, text]);
                assert!(same_file::is_same_file(&path, &link).unwrap());
                assert_eq!(scratch.path().read_dir().unwrap().count(), 2);
            }
        }
    }

    #[test]
    fn a_read_only_file_is_refused() {
        for write in WRITERS {
            let scratch = Scratch::with(&[]);
            let path = scratch.write("a", "old");
            make_read_only(&path);
            assert!(write(&path, b"new").unwrap_err().message.ends_with("a: it is read-only"));
            assert_eq!((read(&path), scratch.path().read_dir().unwrap().count()), ("old".to_owned(), 1));
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_data_file_is_replaced_although_it_is_read_only_and_its_backup_stays() {
        let scratch = Scratch::with(&[]);
        let (path, backup) = (scratch.write("save.json", "old"), scratch.path().join("backup.json"));
        std::fs::hard_link(&path, &backup).unwrap();
        make_read_only(&path);
        write_data_file(&path, b"new").unwrap();
        assert_eq!([read(&path), read(&backup)], ["new", "old"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_chain_of_symbolic_links_is_written_through_whether_or_not_its_file_exists() {
        let write_data: Writer =
            |path, bytes| write_data_file(path, bytes).map_err(|error| Diagnostic::cannot_write(path, error));
        for write in WRITERS.into_iter().chain([write_data]) {
            let scratch = Scratch::with(&[("inner/other", "")]);
            let [first, second, file] = ["first", "inner/second", "inner/file"].map(|name| scratch.path().join(name));
            std::os::unix::fs::symlink("inner/second", &first).unwrap();
            std::os::unix::fs::symlink("file", &second).unwrap();
            for text in ["created", "changed"] {
                write(&first, text.as_bytes()).unwrap();
                assert_eq!(read(&file), text);
                assert!(first.is_symlink() && second.is_symlink());
            }
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_symbolic_link_that_leads_nowhere_is_refused_and_stays() {
        for (destination, cause) in [("link", "symbolic links"), ("missing/file", "its folder does not exist")] {
            let scratch = Scratch::with(&[]);
            let link = scratch.path().join("link");
            std::os::unix::fs::symlink(destination, &link).unwrap();
            let error = write_atomically(&link, b"new").unwrap_err();
            assert!(error.message.contains(cause) && link.is_symlink(), "{}", error.message);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_file_keeps_its_owner_and_permissions() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt};
        for (write, mode) in WRITERS.into_iter().zip([0o640, 0o640, 0o750]) {
            let scratch = Scratch::with(&[]);
            let path = scratch.write("a", "old");
            std::fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
            // Only root can give a file away. Anyone else's file stays their own.
            _ = std::os::unix::fs::chown(&path, Some(1234), Some(5678));
            let before = path.metadata().unwrap();
            write(&path, b"new").unwrap();
            let after = path.metadata().unwrap();
            assert_eq!((after.uid(), after.gid(), after.mode() & 0o7777), (before.uid(), before.gid(), mode));
            assert_eq!(read(&path), "new");
        }
    }
}
