//! Score tables: the best results of one game or level, with their dates and replays. Start at `table.rs`.
//!
//! `save/results.rs` decides which table a game belongs to, and reads and writes the tables.

mod best_result;
mod replays;
mod score;
mod stars;
mod table;
mod table_name;
mod twins;

pub use best_result::{BestResult, format_duration, ranks_by_highest};
pub use replays::{ReplayWorth, SCORE_REPLAYS_FOLDER, replay_entry, stored_replays};
pub use score::Score;
pub use stars::{describe_par, stars_just_won, stars_of_record};
pub use table::ScoreTable;
pub use table_name::{TableName, changed_settings};
pub use twins::{Twin, TwinFinder, levels_of, levels_sharing_results};
