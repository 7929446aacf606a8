//! The window: keys, screens, drawing and sound. Only `window` and `gamepad` know ggez.

mod app;
mod bindings;
mod controls;
mod desk;
#[cfg(feature = "gamepad")]
mod gamepad;
mod menu;
mod mixer;
mod pacing;
mod session;
mod speaker;
mod stats;
mod window;

pub use app::App;
pub use desk::Desk;
pub use session::{Session, Terms, fresh_seed};
pub use window::open;

use crate::pack::Key;

/// A key of the keyboard, or a button of one of the gamepads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: Key,
    /// Counted from 0, in the order in which the pads were first used.
    pub pad: Option<usize>,
}
