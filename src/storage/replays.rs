//! Replays in files that the user names.

use std::path::Path;

use super::atomic::write_atomically;
use super::disk::Disk;
use crate::limits;
use crate::play::Replay;
use crate::source::{Diagnostic, UserFiles, decode_read};

pub fn read_replay(path: &Path) -> Result<Replay, Diagnostic> {
    Replay::from_text(&decode_read(Disk.read(path, limits::STORED_FILE_BYTES), path, "replay")?)
}

pub fn write_replay(path: &Path, replay: &Replay) -> Result<(), Diagnostic> {
    let text = replay.to_text().map_err(|cause| Diagnostic::cannot_write(path, cause))?;
    write_atomically(path, text.as_bytes())
}
