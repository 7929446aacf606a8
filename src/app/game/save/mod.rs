//! Decides when the game on screen is saved, and stores its results, its lasting variables and its replay.
//!
//! Start at `progress.rs`, the component that a session holds. `saver.rs` tracks which save belongs to this game.
//! The files themselves are written by `play/save/`, and `app/tests/progress/model.rs` checks both against a model.

mod lasting_writer;
mod progress;
mod recorder;
mod saver;
mod scoreboard;
mod star_tally;

pub use progress::Progress;
pub use star_tally::StarTally;
