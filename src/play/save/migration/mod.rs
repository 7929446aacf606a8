//! Moves progress that is in formats 1 and 2 to where it belongs today. `play/migration.rs` converts a file's fields.
//!
//! Each step writes the new entry before it removes the old one, and can be run again after a kill. The one exception
//! is `move_into` in a page whose storage is full.

mod compaction;
mod former_export;
mod old_results;

pub use compaction::{compact_earlier_games, compacted, move_into};
pub use former_export::{take_over_former_export, version_of_export};
pub use old_results::OldResults;
