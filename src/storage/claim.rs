//! Marks an entry of the data folder as in use, for as long as a window is open.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// A lock on a file of its own. The system ends the lock when the process ends, even by a kill.
pub struct Claim {
    /// The lock file, unless there can be none, as in a folder that cannot be written.
    locked: Option<(PathBuf, Handle)>,
}

impl Claim {
    /// Gives `None` while another claim on `path` is alive, in this process or another.
    pub fn take(path: &Path) -> Option<Claim> {
        _ = path.parent().map(std::fs::create_dir_all);
        let unlocked = Some(Claim { locked: None });
        let opened = File::options().create(true).truncate(false).write(true).open(path).or_else(|_| File::open(path));
        let Ok(handle) = opened.and_then(Handle::from_file) else { return unlocked };
        match handle.as_file().try_lock() {
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(_)) => unlocked,
            Ok(()) if Handle::from_path(path).is_ok_and(|present| present == handle) => {
                Some(Claim { locked: Some((path.to_owned(), handle)) })
            }
            // The last holder has removed the file since it was opened here, so it was in use a moment ago.
            Ok(()) => None,
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((path, _)) = &self.locked {
            _ = std::fs::remove_file(path);
        }
    }
}
