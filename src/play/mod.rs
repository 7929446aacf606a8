//! One game as a person plays it, and all that is stored about it. Start at `play.rs`.
//!
//! `load/` makes the compiled game that a `Play` starts from, and `history/` lets it rewind. `replay/`, `save/`,
//! `score/`, `lasting/` and `preferences.rs` are the stored formats, which go through `store/`. Every later release
//! must read them.

mod bot;
mod fair_start;
mod history;
mod initials;
mod lasting;
mod load;
mod play;
mod player_keys;
mod preferences;
mod replay;
mod rerun;
mod save;
mod score;
mod store;
#[cfg(test)]
mod tests;

pub use bot::{Bot, default_bot_ticks};
pub use fair_start::start_fair_game;
pub use history::HistorySegment;
pub use initials::Initials;
pub use lasting::{Contribution, LastingRun, LastingStart, ReachedLevels, RunReport, RunStatus};
pub use load::{Bundle, BundleLabel, GameOptions, LevelCatalogue, LoadOptions, Platform, list_bots};
#[cfg(test)]
pub use play::UnrankedReason;
pub use play::{Play, Reloaded, Revision};
pub use player_keys::{Control, PlayerKeys};
pub use preferences::{Preferences, WindowSize};
pub use replay::{HashChecks, Playback, Replay};
pub use rerun::{Rerun, RerunResult};
pub use save::{
    EarlierGame, GameFile, LedgerFile, LevelHashes, LevelRecords, OpenedGame, ProgressFile, Results, ResumedGame,
    SHARED_MAPS_FOLDER, SaveOrigin, SavedGame, Saves, find_same_level, has_level_changed, migrate_former_export,
    open_saved_game, take_deleted_games_notice, version_of_export,
};
pub use score::{
    BestResult, SCORE_REPLAYS_FOLDER, Score, ScoreTable, TableName, describe_par, format_duration, levels_of,
    levels_sharing_results, stars_just_won, stars_of_record,
};
pub use store::{
    BEST_FOLDER, DRAFTS_FOLDER, EXPORTS_FILE, Fingerprint, LASTING_FOLDER, MAPS_FOLDER, MODS_FOLDER, REPLAYS_FOLDER,
    SAVES_FOLDER, SETTINGS_FILE, Store, StoreEntry, Timestamp, from_stored_text, safe_file_name,
};
