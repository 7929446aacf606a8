//! The replay format, which saves and best results include too, and playing a replay back. Start at `replay.rs`.

mod playback;
mod replay;
mod stored_fields;

pub use playback::{HashChecks, Playback};
pub use replay::{Replay, rows_of_file};
pub use stored_fields::{StoredInputs, StoredState};
