//! Reads and writes replays in files that the user names.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::atomic::write_atomically;
use super::disk::Disk;
use crate::limits;
use crate::play::{Replay, SHARED_MAPS_FOLDER};
use crate::source::{Diagnostic, TextFile, UserFiles, decode_read_result};

/// A replay in an earlier format does not say which command recorded it.
const FIRST_FORMAT_WITH_COMMAND: u64 = 3;

/// Reads a replay. The file may also be a save or a score's replay, whose shared maps are in its data folder.
pub fn read_replay(path: &Path) -> Result<Replay, Diagnostic> {
    let real_path = path.canonicalize().unwrap_or_default();
    let read_map = |file_name: &str| {
        // The data folder is one level above a latest save's folder, and two above an earlier game's.
        let data_folders = real_path.ancestors().skip(2).take(2);
        let map = data_folders.map(|data| data.join(SHARED_MAPS_FOLDER).join(file_name)).find(|map| map.is_file())?;
        Disk.read(&map, limits::MAX_STORED_FILE_BYTES).ok()
    };
    Replay::from_text_and_maps(&read_text(path)?, &read_map)
}

fn read_text(path: &Path) -> Result<Arc<TextFile>, Diagnostic> {
    decode_read_result(Disk.read(path, limits::MAX_STORED_FILE_BYTES), path, "replay")
}

pub fn write_replay(path: &Path, replay: &Replay) -> Result<(), Diagnostic> {
    let text = replay.to_text().map_err(|cause| Diagnostic::cannot_write(path, cause))?;
    write_atomically(path, text.as_bytes())
}

/// Writes a replay that names `command` as its recorder, for `is_recorded_by` to find.
pub fn write_replay_by(path: &Path, mut replay: Replay, command: &str) -> Result<(), Diagnostic> {
    replay.recorded_by = Some(command.to_owned());
    write_replay(path, &replay)
}

/// Whether a file is an unedited replay from `command`. An old format does not name the command, so such a replay
/// counts if its seed is 0 or is in its file name. A game that a person played has a random seed.
pub fn is_recorded_by(path: &Path, command: &str) -> bool {
    let Ok(file) = read_text(path) else { return false };
    let Ok(replay) = Replay::from_text(&file) else { return false };
    let is_named_by_seed =
        path.file_stem().is_some_and(|stem| stem.to_string_lossy().ends_with(&format!("-{}", replay.seed)));
    match replay.recorded_by {
        Some(recorded_by) => recorded_by == command,
        None if replay.seed != 0 && !is_named_by_seed => false,
        None => is_old_replay(&file),
    }
}

/// Whether a file is a replay in a format that does not name the command that recorded it.
pub fn is_in_old_format(path: &Path) -> bool {
    read_text(path).is_ok_and(|file| is_old_replay(&file))
}

fn is_old_replay(file: &TextFile) -> bool {
    serde_json::from_str::<Value>(&file.text).is_ok_and(|json| {
        let is_saved_game = json.get("state").is_some();
        !is_saved_game && json["format"].as_u64().is_some_and(|format| format < FIRST_FORMAT_WITH_COMMAND)
    })
}
