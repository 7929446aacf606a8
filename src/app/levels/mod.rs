//! The level picker, which opens from the menu and from a game. Start with `picker.rs`, which is the screen.

mod card_view;
mod cards;
mod grid;
mod locks;
mod picker;
mod score_replay;

pub use locks::{LevelLocks, unlock_reached_levels};
pub use picker::{LevelActions, LevelPicker};
pub use score_replay::{ReplayButton, ScoreReplay};
