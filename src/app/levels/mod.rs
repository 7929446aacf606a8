//! The level picker, which opens from the menu and from a game.

mod cards;
mod picker;

pub use picker::{LevelActions, LevelPicker};
