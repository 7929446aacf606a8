//! Runs games without a window: `check`, scenario tests, simulation and solving. `cli` parses the arguments and prints
//! the results.
//!
//! Start at `check.rs`, `scenario.rs`, `simulation.rs` or `solve.rs`. The last two get their threads from `pool.rs`.

mod chart;
mod check;
mod level_check;
mod pool;
mod scenario;
mod scenario_step;
mod scenario_variables;
mod series;
mod simulation;
mod solve;
mod summary;
mod trial_drawing;

pub use chart::{SweepPoint, draw_chart};
pub use check::{PackFacts, check_pack};
pub use scenario::{needed_files_with_tests, read_scenarios};
pub use series::SeriesColumns;
pub use simulation::{GameEnd, GameRecord, Simulation};
pub use solve::{LevelResult, LevelSolver, TimedSearch, require_turn_based};
pub use summary::Summary;
