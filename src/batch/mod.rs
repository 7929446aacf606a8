//! Games without a window: scenario tests, checks and simulation.

mod chart;
mod check;
mod expectation;
mod levels;
mod scenario;
mod series;
mod simulate;
mod statistics;
mod summary;
mod variables;

pub use chart::{SweepPoint, draw_chart};
pub use check::{Checked, check_pack};
pub use scenario::{read_scenarios, scenario_files};
pub use series::{Columns, Row};
pub use simulate::{Finish, GameRecord, Simulation, default_ticks};
pub use summary::Summary;
