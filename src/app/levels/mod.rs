//! The level picker, which opens from the menu and from a game. Start with `picker.rs`, which is the screen.

mod best_replay;
mod card_view;
mod cards;
mod grid;
mod picker;

pub use best_replay::BestReplay;
pub use picker::{LevelActions, LevelPicker};
