//! The parts of a `Play` that remember its past: its inputs, snapshots and earlier rules. Start at `history.rs`.

mod backlog;
mod history;
mod reload;

pub use backlog::Backlog;
pub use history::History;
pub use reload::{HistorySegment, PastRules, ReloadPlan, plan_reload};
