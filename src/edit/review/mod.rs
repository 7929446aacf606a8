//! Finds out whether a level can be played (`validation.rs`, the place to start), whether it can be won, and how often
//! a bot wins it.

mod solvability;
mod validation;
mod win_rate;

pub use solvability::{Solvability, SolvabilitySearch};
pub use validation::{LevelProblem, Validation, validate_level};
pub use win_rate::WinRate;
