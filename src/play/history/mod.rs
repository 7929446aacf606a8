//! The parts of a `Play` that remember its past: its inputs, snapshots and earlier rules. Start at `history.rs`.

mod backlog;
mod history;
mod level_start;
mod reload;

pub use backlog::Backlog;
pub use history::History;
pub use level_start::{has_earlier_level, play_into_level, snapshot_before_level};
pub use reload::{HistorySegment, PastRules, ReloadPlan, plan_reload};
