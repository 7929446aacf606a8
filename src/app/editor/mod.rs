//! TODO: say what this folder does, and where to start reading.

mod board_picture;
mod buttons;
mod camera;
mod command;
mod drafting;
mod editor;
mod editor_screen;
mod keys;
mod layout;
mod levels;
mod palette_list;
mod picture;
mod rescue;
mod review;
mod saving;
mod side_panel;
mod strokes;

pub use editor_screen::EditorScreen;
