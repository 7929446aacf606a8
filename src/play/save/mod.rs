//! A player's progress in the store: saved games, earlier games, lasting variables, and scores with their replays.
//!
//! Start at `saves.rs` and `results.rs`. Both write through `write_batch.rs`, which makes room when storage is full.

mod earlier_games;
mod game_file;
mod ledger_file;
mod level_matching;
mod level_records;
mod level_update;
mod migration;
mod progress_file;
mod result_names;
mod results;
mod saved_game;
mod saves;
mod shared_maps;
mod write_batch;

pub use earlier_games::{EarlierGame, take_deleted_games_notice};
pub use game_file::GameFile;
pub use ledger_file::LedgerFile;
pub use level_matching::{LevelHashes, find_same_level, has_level_changed};
pub use level_records::LevelRecords;
pub use level_update::{OpenedGame, open_saved_game};
pub use migration::{migrate_former_export, version_of_export};
pub use progress_file::ProgressFile;
pub use results::Results;
pub use saved_game::SavedGame;
pub use saves::{ResumedGame, SaveOrigin, Saves};
pub use shared_maps::SHARED_MAPS_FOLDER;
