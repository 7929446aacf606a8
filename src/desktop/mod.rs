//! The host for a desktop: a ggez window, with keys, gamepads and sound. No other module uses ggez.
//!
//! Start with `window.rs`, which opens the window, and then `event_loop.rs`, which runs the app in it.

#[cfg(feature = "window")]
mod event_loop;
#[cfg(feature = "gamepad")]
mod gamepad;
mod host;
#[cfg(feature = "window")]
mod interrupts;
#[cfg(feature = "window")]
mod keyboard;
#[cfg(feature = "window")]
mod monitor;
#[cfg(feature = "window")]
mod painter;
#[cfg(feature = "window")]
mod placement;
// These are the targets for which `Cargo.toml` leaves out maudio.
#[cfg_attr(
    any(
        not(feature = "window"),
        all(windows, target_env = "gnu"),
        all(target_arch = "x86_64", target_env = "musl"),
        target_arch = "arm"
    ),
    path = "no_speaker.rs"
)]
mod speaker;
#[cfg(feature = "window")]
mod stats;
#[cfg_attr(not(feature = "window"), path = "no_window.rs")]
mod window;

pub use host::DesktopHost;
pub use speaker::open as open_speaker;
pub use window::open_window;
