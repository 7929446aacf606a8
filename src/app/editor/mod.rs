//! The level editor's screen. The logic that needs no screen is in `edit/`.
//!
//! Start with `editor_screen.rs`. It has `input.rs` turn each event into one of the `commands/`, and passes that to the
//! `Editor` in `state/`. `ui/` lays the window out and draws it, and gets only a read-only `EditorView` of the editor.
//! `file_dialogs.rs` has New, Open and the ways of saving, and `data_dialogs.rs` changes a level's data.

mod commands;
mod data_dialogs;
mod editor_screen;
mod file_dialogs;
mod input;
mod state;
mod ui;
mod unsaved_work;

pub use editor_screen::EditorScreen;
