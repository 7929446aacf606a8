//! One game as a person plays it: history, reload, bots, and the text of replays and saves.

mod backlog;
mod best;
mod bot;
mod bot_files;
mod checks;
mod game_options;
mod history;
mod platform;
mod playback;
mod playthrough;
mod preferences;
mod recipe;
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

pub use best::{BestResult, best_result, offer_result};
pub use bot::Bot;
pub use bot_files::bots;
pub use checks::Checks;
pub use game_options::GameOptions;
pub use history::Stretch;
pub use platform::{BEST_FOLDER, MODS_FOLDER, Platform, SAVES_FOLDER, SETTINGS_FILE, Store};
pub use playback::Playback;
pub use playthrough::{Play, Revision};
pub use preferences::Preferences;
pub use recipe::Recipe;
pub use reload::Reloaded;
pub use replay::Replay;
pub use rerun::{Rerun, RerunResult};
pub use saved_game::SavedGame;
pub use saves::{EarlierGame, Resumed, SaveOrigin, Saves};
pub use store_entry::Fingerprint;
pub use window_choice::{WindowChoice, WindowSize};
