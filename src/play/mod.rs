//! One game as a person plays it: history, reload, bots, and the text of replays and saves.

mod bot;
mod fair_start;
mod history;
mod load;
mod play;
mod reload;
mod replay;
mod rerun;
mod save;
mod settings;
mod store;
#[cfg(test)]
mod tests;

pub use bot::{Bot, default_ticks};
pub use fair_start::deal;
pub use history::{HistorySegment, Unranked};
pub use load::{Bundle, BundleLabel, LevelCatalogue, LoadOptions, bots};
pub use play::{Play, Revision};
pub use reload::Reloaded;
pub use replay::{HashChecks, Playback, Replay};
pub use rerun::{Rerun, RerunResult};
pub use save::{
    BestResult, EarlierGame, LevelHashes, OpenedGame, ProgressFile, Record, Results, Resumed, SHARED_MAPS_FOLDER,
    SaveOrigin, SavedGame, Saves, UpdatedLevels, open_saved_game, take_deleted_games_notice, take_over_former_export,
    version_of_export,
};
pub use settings::{GameOptions, Preferences, WindowChoice, WindowSize};
pub use store::{
    BEST_FOLDER, DRAFTS_FOLDER, EXPORTS_FILE, Fingerprint, MAPS_FOLDER, MODS_FOLDER, Platform, REPLAYS_FOLDER,
    SAVES_FOLDER, SETTINGS_FILE, Store, StoreEntry, from_stored_text, safe_file_name,
};
