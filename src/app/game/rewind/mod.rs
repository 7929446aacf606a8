//! Moves a game through its history, and plays its past again under edited rules.
//!
//! Both can take longer than a frame, so they run in slices and the window never stalls. Start at `rewinder.rs`.

mod comparison;
mod rewinder;

pub use comparison::Comparison;
pub use rewinder::{Rewinder, SeekTarget, WindStep};
