//! Finds a place for unsaved work when the data folder cannot take it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::source::Diagnostic;

/// Writes a new file with a name like `file_name`, in `folder` or else in the system's temporary folder.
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
