//! The framework for screens. Start with `screen.rs`, which defines the `Screen` and `PopUp` traits, and then
//! `context.rs`, the state that all screens share. `game_watcher.rs` tells a screen when a game's files have changed.

mod context;
mod game_watcher;
mod screen;

pub use context::{AppContext, ClosedGame};
pub use game_watcher::GameWatcher;
pub use screen::{PopUp, PopUpResponse, Response, Screen, WindowRequest};
