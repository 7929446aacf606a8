//! Games without a window: scenario tests, checks, simulation and solving.

mod chart;
mod check;
mod collection;
mod expectation;
mod levels;
mod scenario;
mod series;
mod simulate;
mod solvability;
mod solving;
mod statistics;
mod summary;
mod variables;

pub use chart::{SweepPoint, draw_chart};
pub use check::{Checked, check_pack};
pub use collection::{LevelResult, Solving};
pub use scenario::{read_scenarios, scenario_files};
pub use series::{Columns, Row};
pub use simulate::{Finish, GameRecord, Simulation};
pub use solving::{Search, expect_turns};
pub use summary::Summary;
