//! TODO: say what this folder does, and where to start reading.

mod hash_checks;
mod playback;
mod replay;
mod stored_inputs;
mod stored_state;

pub use hash_checks::HashChecks;
pub use playback::Playback;
pub use replay::{Replay, rows_of_file};
pub use stored_inputs::StoredInputs;
pub use stored_state::StoredState;
