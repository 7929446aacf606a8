//! How lasting variables pass from one game to the next. Start at `ledger.rs`.
//!
//! The store never holds a variable's value, but what each run has changed. A run is one game from its start, however
//! often it is rewound, saved, copied and continued. Writing a run's progress replaces its contribution, so nothing
//! counts twice. `save/ledger_file.rs` reads and writes the ledger.
//!
//! `reached_levels.rs` has the levels that a player has unlocked, which outlast a game too.

mod contribution;
mod ledger;
mod reached_levels;
mod run;
#[cfg(test)]
mod tests;

pub use contribution::Contribution;
pub use ledger::{Ledger, RunStatus};
pub use reached_levels::ReachedLevels;
pub use run::{LastingRun, LastingStart, RunReport};
