//! Replays in files that the user names.

use std::path::Path;

use super::atomic::write_atomically;
use super::disk::Disk;
use crate::limits;
use crate::play::{Replay, SHARED_MAPS_FOLDER};
use crate::source::{Diagnostic, UserFiles, decode_read};

/// The file may also be a save or a best result in a data folder, which has the maps that those share.
pub fn read_replay(path: &Path) -> Result<Replay, Diagnostic> {
    let text = decode_read(Disk.read(path, limits::STORED_FILE_BYTES), path, "replay")?;
    let real_path = path.canonicalize().unwrap_or_default();
    let read_map = |file_name: &str| {
        // The data folder is one level above a latest save's folder, and two above an earlier game's.
        let data_folders = real_path.ancestors().skip(2).take(2);
        let map = data_folders.map(|data| data.join(SHARED_MAPS_FOLDER).join(file_name)).find(|map| map.is_file())?;
        Disk.read(&map, limits::STORED_FILE_BYTES).ok()
    };
    Replay::from_text_and_maps(&text, &read_map)
}

pub fn write_replay(path: &Path, replay: &Replay) -> Result<(), Diagnostic> {
    let text = replay.to_text().map_err(|cause| Diagnostic::cannot_write(path, cause))?;
    write_atomically(path, text.as_bytes())
}
