//! Games without a window: scenario tests, checks, bots and simulation.

mod bot;
mod check;
mod expectation;
mod scenario;
mod simulate;
mod summary;

pub use bot::Bot;
pub use check::check;
pub use scenario::run_scenarios;
pub use simulate::{Finish, Row, Simulation, default_ticks, threads_that_fit};
pub use summary::Summary;
