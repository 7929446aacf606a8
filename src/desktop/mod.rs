//! The ggez host: a window, keys, gamepads and sound for the app. No other module knows ggez.

mod events;
#[cfg(feature = "gamepad")]
mod gamepad;
mod interrupts;
mod keyboard;
mod painter;
mod placement;
mod services;
mod sizing;
// The targets for which `Cargo.toml` leaves maudio out.
#[cfg_attr(
    any(all(windows, target_env = "gnu"), all(target_arch = "x86_64", target_env = "musl"), target_arch = "arm"),
    path = "no_speaker.rs"
)]
mod speaker;
mod stats;
mod window;

pub use services::DesktopHost;
pub use window::open_window;
