//! One game as a person plays it: history, reload, bots, and the text of replays and saves.

mod backlog;
mod best;
mod bot;
mod bot_files;
mod checks;
mod dealing;
mod game_options;
mod history;
mod level_book;
mod migration;
mod misnamed;
mod parcel;
mod platform;
mod playback;
mod playthrough;
mod preferences;
mod recipe;
mod recorded_rules;
mod reload;
mod replay;
mod rerun;
mod saved_game;
mod saves;
mod store_entry;
mod stored;
mod stored_inputs;
mod stored_state;
#[cfg(test)]
mod tests;
mod window_choice;

pub use best::{BestResult, best_of_level, best_result, offer_clearing, offer_result};
pub use bot::{Bot, default_ticks};
pub use bot_files::bots;
pub use checks::Checks;
pub use dealing::deal;
pub use game_options::GameOptions;
pub use history::Stretch;
pub use level_book::LevelBook;
pub use parcel::{Parcel, ParcelLabel};
pub use platform::{
    BEST_FOLDER, DRAFTS_FOLDER, MAPS_FOLDER, MODS_FOLDER, Platform, SAVES_FOLDER, SETTINGS_FILE, Store,
};
pub use playback::Playback;
pub use playthrough::{Play, Revision};
pub use preferences::Preferences;
pub use recipe::Recipe;
pub use reload::Reloaded;
pub use replay::Replay;
pub use rerun::{Rerun, RerunResult};
pub use saved_game::SavedGame;
pub use saves::{EarlierGame, Resumed, SaveOrigin, Saves};
pub use store_entry::{Fingerprint, StoreEntry};
pub use stored::from_text as from_stored_text;
pub use window_choice::{WindowChoice, WindowSize};
