//! Games without a window: scenario tests, checks and simulation.

mod check;
mod expectation;
mod levels;
mod scenario;
mod simulate;
mod summary;

pub use check::{Checked, check_pack};
pub use scenario::read_scenarios;
pub use simulate::{Finish, GameRecord, Simulation, default_ticks};
pub use summary::Summary;
