//! A player's progress in the store: saved games, earlier games, and results with their replays.
//!
//! Start at `saves.rs` and `results.rs`. Both write through `write_batch.rs`, which makes room when storage is full.

mod best_result;
mod compaction;
mod earlier_games;
mod former_export;
mod level_matching;
mod level_update;
mod old_results;
mod progress_file;
mod result_key;
mod results;
mod room_maker;
mod saved_game;
mod saves;
mod shared_maps;
mod write_batch;

pub use best_result::BestResult;
pub use earlier_games::{EarlierGame, take_deleted_games_notice};
pub use former_export::{take_over_former_export, version_of_export};
pub use level_matching::LevelHashes;
pub use level_update::{OpenedGame, UpdatedLevels, open_saved_game};
pub use progress_file::ProgressFile;
pub use results::{Record, Results};
pub use saved_game::SavedGame;
pub use saves::{Resumed, SaveOrigin, Saves};
pub use shared_maps::SHARED_MAPS_FOLDER;
