//! A game's compiled scripts, as the rest of the engine uses them. Start with `compiled.rs`.

mod compiled;
mod cue_cache;
mod output;
mod read_only;

pub use compiled::CompiledGame;
pub use cue_cache::{CueCache, CueMarks};
pub use output::Output;
pub use read_only::ReadOnlyScripts;
