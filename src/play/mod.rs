//! One game as a person plays it: history, reload, bots, and the text of replays and saves.

mod assists;
mod backlog;
mod bot;
mod bot_files;
mod bundle;
mod checks;
mod dealing;
mod fingerprint;
mod game_options;
mod history;
mod level_book;
mod load_options;
mod map_references;
mod migration;
mod misnamed;
mod platform;
mod playback;
mod playthrough;
mod preferences;
mod recorded_rules;
mod reload;
mod replay;
mod rerun;
mod save;
mod store_entry;
mod stored;
mod stored_inputs;
mod stored_state;
#[cfg(test)]
mod tests;
mod window_choice;

pub use assists::Unranked;
pub use bot::{Bot, default_ticks};
pub use bot_files::bots;
pub use bundle::{Bundle, BundleLabel};
pub use checks::HashChecks;
pub use dealing::deal;
pub use fingerprint::Fingerprint;
pub use game_options::GameOptions;
pub use history::HistorySegment;
pub use level_book::LevelCatalogue;
pub use load_options::LoadOptions;
pub use platform::{
    BEST_FOLDER, DRAFTS_FOLDER, EXPORTS_FILE, MAPS_FOLDER, MODS_FOLDER, Platform, REPLAYS_FOLDER, SAVES_FOLDER,
    SETTINGS_FILE, Store,
};
pub use playback::Playback;
pub use playthrough::{Play, Revision};
pub use preferences::Preferences;
pub use reload::Reloaded;
pub use replay::Replay;
pub use rerun::{Rerun, RerunResult};
pub use save::{
    BestResult, EarlierGame, LevelHashes, OpenedGame, ProgressFile, Record, Results, Resumed, SHARED_MAPS_FOLDER,
    SaveOrigin, SavedGame, Saves, UpdatedLevels, open_saved_game, take_deleted_games_notice, take_over_former_export,
    version_of_export,
};
pub use store_entry::{StoreEntry, safe_file_name};
pub use stored::from_stored_text;
pub use window_choice::WindowSize;
