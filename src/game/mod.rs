//! Starts a game and runs its ticks. The modules above this one run scripts only through here.
//!
//! Start with `game.rs`, and then read `tick/tick.rs`. A `Game` is started from a `CompiledGame` (`scripts/`), is
//! played with inputs (`input/`), and is stored as a `Snapshot` (`stored/`).

mod differences;
mod frame_budget;
mod game;
mod input;
mod possible_inputs;
mod scripts;
mod stored;
#[cfg(test)]
mod tests;
mod tick;

pub use differences::{Difference, RulesetMapping};
pub use frame_budget::FrameBudget;
pub use game::Game;
pub use input::{InputLog, InputOrigin, format_words, parse_inputs, word_of_tick};
pub use possible_inputs::PossibleInputs;
pub use scripts::{CompiledGame, CueMarks, Output, ReadOnlyScripts};
pub use stored::{Snapshot, state_hash, value_to_json};
pub use tick::{DecisionTrace, placeholder_value, plotted_number};
