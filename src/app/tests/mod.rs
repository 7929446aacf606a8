//! Tests of the screens. Each sends input events to an `App` without a window, and checks what it draws or stores.
//! `menu.rs` is a good first example. `editing.rs`, `map_files.rs` and `drafts.rs` test the level editor.

mod drafts;
mod editing;
mod families;
mod gallery;
mod gameplay;
mod helpers;
mod input;
mod levels;
mod making;
mod map_files;
mod menu;
mod options;
mod pack_screens;
mod progress;
mod screens;
