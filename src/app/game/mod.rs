//! The screen on which a game is played.
//!
//! `GameScreen` has `key_router.rs` and `mouse_router.rs` turn keys and clicks into calls on a `Session`. The session
//! and its `GameRunner` coordinate one component from each subfolder. Components know neither: they read a `Status`,
//! and hear of each `GameChange`. Start at `session.rs`. `runner.rs` shows how a tick is played, `session_view.rs` what
//! is drawn, and `commands.rs` what each command key does.

mod commands;
mod draw;
mod game_screen;
mod help;
mod hints;
mod input;
mod inspect;
mod key_router;
mod loader;
mod mouse_router;
mod restart;
mod rewind;
mod runner;
mod save;
mod screens;
mod session;
mod session_view;
mod state;

pub use draw::{draw_default_key_hints, footer_height};
pub use game_screen::GameScreen;
pub use screens::passing_instruction;
pub use state::{GameOrigin, PlayOptions};
