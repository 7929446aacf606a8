//! The screen on which a map is drawn.

mod areas;
mod board_picture;
mod buttons;
mod deed;
mod drafting;
mod editor;
mod editor_screen;
mod keys;
mod levels;
mod palette_list;
mod picture;
mod rescue;
mod review;
mod saving;
mod side_panel;
mod strokes;
mod viewport;

pub use editor_screen::EditorScreen;
