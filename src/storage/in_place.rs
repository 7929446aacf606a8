//! Writes into a file that must not be replaced, because it has hard links or belongs to another user.
//!
//! No system can overwrite a file in one step. A complete copy of the new contents therefore stands in under the file's
//! name, while the original is overwritten under a hidden name. Then the original is moved back. After a kill in
//! between, the name holds the new contents, and the next write to it finishes the job.
//!
//! Where the folder does not allow that, the complete copy lies beside the file until the file is complete too.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_64;

use super::metadata::{allows_any_rename, last_change};
use super::temporary::{folder_of, move_into_place, unused_numbered_name};
use crate::source::show_path;

/// If an original and its stand-in were changed further apart than this, one of them has been edited since the kill.
const MAX_WRITE_TIME: Duration = Duration::from_secs(30);

/// Overwrites `target` with `bytes`. `copy` must be a complete file with the same bytes, in the folder of `target`.
pub fn write_in_place(target: &Path, bytes: &[u8], copy: NamedTempFile) -> io::Result<()> {
    write_in_place_with(target, bytes, copy, overwrite)
}

/// Returns the hidden name under which a killed writer left the original of `target`. If the original or its stand-in
/// has been edited since, they are separate files from now on, and the hidden name is removed.
pub fn interrupted_original(target: &Path) -> Option<PathBuf> {
    let hidden = hidden_name(target);
    let original = hidden.symlink_metadata().ok()?;
    let (one, other) = (last_change(&original)?, target.metadata().ok()?.modified().ok()?);
    let are_from_one_write = one.max(other).duration_since(one.min(other)).is_ok_and(|gap| gap <= MAX_WRITE_TIME);
    if original.is_file()
        && allows_any_rename(folder_of(target))
        && (are_from_one_write || same_file::is_same_file(&hidden, target).unwrap_or(false))
    {
        return Some(hidden);
    }
    _ = std::fs::remove_file(hidden);
    None
}

/// Does the work of `write_in_place`. Tests pass an `overwrite` that fails halfway.
fn write_in_place_with(
    target: &Path,
    bytes: &[u8],
    copy: NamedTempFile,
    overwrite: impl Fn(&File, &[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let interrupted = interrupted_original(target);
    let mut original = File::options().read(true).write(true).open(interrupted.as_deref().unwrap_or(target))?;
    if matches!(original.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(io::Error::other("another program is writing it"));
    }
    let mut old_bytes = Vec::new();
    if interrupted.is_some() {
        old_bytes = std::fs::read(target)?;
    } else {
        original.read_to_end(&mut old_bytes)?;
    }
    let safety_copy = SafetyCopy::set_up(target, copy, interrupted.is_some())?;
    let written = overwrite(&original, bytes);
    if let Err(error) = &written
        && overwrite(&original, &old_bytes).is_err()
    {
        let copy = show_path(safety_copy.copy(target));
        return Err(io::Error::other(format!("{error}; the new contents are in {copy}")));
    }
    safety_copy.finish(target).and(written)
}

/// How the complete copy guards against a kill while the original is overwritten.
enum SafetyCopy {
    /// The copy has the file's name, and the original has this hidden one.
    StandIn { original: PathBuf },
    /// The copy lies beside the file, under a name that no clean-up removes.
    Backup { copy: PathBuf },
}

impl SafetyCopy {
    fn set_up(target: &Path, copy: NamedTempFile, is_original_hidden: bool) -> io::Result<SafetyCopy> {
        let (folder, hidden) = (folder_of(target), hidden_name(target));
        if is_original_hidden || allows_any_rename(folder) && std::fs::hard_link(target, &hidden).is_ok() {
            if let Err(error) = move_into_place(copy, target) {
                if !is_original_hidden {
                    _ = std::fs::remove_file(&hidden);
                }
                return Err(error);
            }
            sync_folder(folder);
            return Ok(SafetyCopy::StandIn { original: hidden });
        }
        let backup = unused_numbered_name(target, "new");
        copy.persist_noclobber(&backup)?;
        sync_folder(folder);
        Ok(SafetyCopy::Backup { copy: backup })
    }

    fn copy<'a>(&'a self, target: &'a Path) -> &'a Path {
        match self {
            SafetyCopy::StandIn { .. } => target,
            SafetyCopy::Backup { copy } => copy,
        }
    }

    fn finish(self, target: &Path) -> io::Result<()> {
        match self {
            SafetyCopy::StandIn { original } => std::fs::rename(original, target),
            SafetyCopy::Backup { copy } => std::fs::remove_file(copy),
        }
    }
}

fn hidden_name(target: &Path) -> PathBuf {
    let hash = xxh3_64(target.file_name().unwrap_or_default().as_encoded_bytes());
    target.with_file_name(format!(".gridling-original-{hash:016x}"))
}

/// Overwrites a file's contents. The file is shortened last, so that its old contents still fit if the disk is full.
fn overwrite(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Makes the folder's renames outlast a power cut, on the systems that can do so.
fn sync_folder(folder: &Path) {
    _ = File::open(folder).and_then(|folder| folder.sync_all());
}

#[cfg(all(test, unix))]
mod tests;
