//! One game as a person plays it: history, reload, bots, and the text of replays and saves.

mod best;
mod bot;
mod bot_files;
mod checks;
mod history;
mod platform;
mod playback;
mod playthrough;
mod preferences;
mod recipe;
mod reload;
mod replay;
mod rerun;
mod saves;
mod store_entry;
mod stored;
#[cfg(test)]
mod tests;

pub use best::{BestResult, best_result, offer_result};
pub use bot::Bot;
pub use bot_files::bots;
pub use checks::Checks;
pub use history::Stretch;
pub use platform::{MODS_FOLDER, Platform, Store};
pub use playback::Playback;
pub use playthrough::Play;
pub use preferences::Preferences;
pub use recipe::Recipe;
pub use reload::Reloaded;
pub use replay::Replay;
pub use rerun::{Rerun, RerunResult};
pub use saves::SaveFile;
