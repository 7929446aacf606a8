//! TODO: say what this folder does, and where to start reading.

mod game_options;
mod preferences;

pub use game_options::GameOptions;
pub use preferences::{Preferences, WindowChoice, WindowSize};
