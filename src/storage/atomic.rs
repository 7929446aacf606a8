//! Writes that a crash cannot leave half done.

use std::io::{self, Write};
use std::path::Path;

use crate::source::Diagnostic;

/// Leaves the old file or the new one, whatever happens in between.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || -> io::Result<()> {
        // Renaming would replace a device, a pipe or a link instead of writing through it.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if target.exists() && !target.is_file() {
            return std::fs::write(path, bytes);
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = builder.tempfile_in(folder).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
            kind => kind.into(),
        })?;
        if let Ok(old) = target.metadata() {
            _ = file.as_file().set_permissions(old.permissions());
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| Diagnostic::cannot_write(path, error))
}
