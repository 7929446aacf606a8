//! Loads a game from a ruleset's name, mods and the player's choices, or from an export. Start at `load_options.rs`.

mod bundle;
mod game_options;
mod level_catalogue;
mod load_options;
mod ruleset_hints;

pub use bundle::{Bundle, BundleLabel};
pub use game_options::GameOptions;
pub use level_catalogue::LevelCatalogue;
pub use load_options::{LoadOptions, Platform, is_ruleset_path, list_bots};
