//! The ggez host: a window, keys, gamepads and sound for the app. No other module knows ggez.

#[cfg(feature = "gamepad")]
mod gamepad;
mod pacing;
mod services;
mod speaker;
mod stats;
mod window;

pub use services::DesktopHost;
pub use window::open_window;
