//! The level editor's screen. The logic that needs no screen is in `edit/`.
//!
//! Start with `editor_screen.rs`. It has `input.rs` turn each event into an `EditorCommand`, and passes that to the
//! `Editor`, which coordinates the components: document, canvas, review, camera, palette list and saver. Drawing
//! starts in `view.rs`, and gets only a read-only `EditorView` of them.

mod camera;
mod command;
mod editor;
mod editor_screen;
mod input;
mod keys;
mod layout;
mod levels;
mod palette_list;
mod saver;
mod unsaved_work;
mod view;

pub use editor_screen::EditorScreen;
