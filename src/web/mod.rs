//! The host for an exported web page, compiled to WebAssembly. This half is called the *player*, and the other half is
//! the JavaScript in the top-level `web/` folder. The page sends `PageEvent`s, and the player makes `PageRequest`s.
//!
//! Start with `player.rs`, which handles each event. `boundary.rs` has the WebAssembly imports and exports.

#[cfg(target_family = "wasm")]
mod boundary;
mod browser;
mod events;
mod files;
mod gamepads;
mod host;
mod input;
mod keyboard;
mod player;
mod store;
mod theme;
mod touch;

pub use theme::PageTheme;
