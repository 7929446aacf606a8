//! Starts a game and runs one tick, which returns its events and prints. Nothing above runs a script any other way.

mod answering;
mod boards;
mod compiled;
mod crowd;
mod differences;
mod frame_budget;
mod hash;
mod input_words;
mod inputs;
mod json;
mod lurd;
mod output;
mod possible_inputs;
mod probe;
mod quantities;
mod read_only_scripts;
mod repeats;
mod running;
mod saved_extras;
mod snapshot;
#[cfg(test)]
mod tests;
mod tick;
mod turn;

pub use compiled::CompiledGame;
pub use differences::{Difference, RulesetMapping};
pub use frame_budget::FrameBudget;
pub use hash::hash;
pub use input_words::{InputOrigin, parse_inputs, word_of_tick};
pub use inputs::InputLog;
pub use json::value_to_json;
pub use output::Output;
pub use possible_inputs::PossibleInputs;
pub use probe::DecisionTrace;
pub use quantities::{size_of_value, value_of};
pub use read_only_scripts::ReadOnlyScripts;
pub use running::Game;
pub use snapshot::Snapshot;
