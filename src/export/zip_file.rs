//! Writes a zip whose bytes depend only on its files' paths and contents.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write};
use std::path::Path;

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::limits;
use crate::pack::Root;
use crate::source::{Archive, Diagnostic, child_path};

#[derive(Clone, Default)]
pub struct ZipFile(BTreeMap<String, Vec<u8>>);

impl ZipFile {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), bytes.into());
    }

    /// Copies the files at `paths` from `root` into `folder`.
    pub fn copy(&mut self, root: &Root, paths: &BTreeSet<String>, folder: &str) -> Result<(), Diagnostic> {
        for path in paths {
            self.add(child_path(folder, path), root.source.read_bytes(path, limits::MAX_MEDIA_FILE_BYTES)?);
        }
        Ok(())
    }

    /// Returns the bytes of the zip. Fails if Gridling could not read it again, as when it is past a limit.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        let refuse = |cause: String| Diagnostic::error(format!("the game cannot be packed: {cause}"));
        let bytes = self.write().map_err(|error| refuse(error.to_string()))?;
        Archive::new(Box::new(Cursor::new(bytes.clone())), Path::new("")).map_err(refuse)?;
        Ok(bytes)
    }

    fn write(&self) -> ZipResult<Vec<u8>> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// Turns `name` into a folder name that is valid on every system and is not hidden.
pub fn folder_name(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " -_.+".contains(c);
    let plain: String = name.chars().take(64).map(|c| if is_plain(c) { c } else { '_' }).collect();
    match plain.trim_matches(['.', ' ']) {
        "" => "mod".to_owned(),
        trimmed => trimmed.to_owned(),
    }
}
