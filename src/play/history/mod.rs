//! TODO: say what this folder does, and where to start reading.

mod assists;
mod backlog;
mod history;

pub use assists::{Assists, Unranked};
pub use backlog::Backlog;
pub use history::{History, HistorySegment};
