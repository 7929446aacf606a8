//! The host for a page: a canvas, keys, fingers, sound and the browser's storage. `web/` has its other half.

#[cfg(target_family = "wasm")]
mod boundary;
mod browser;
mod buttons;
mod events;
mod fingers;
mod fitting;
mod gamepads;
mod keyboard;
mod pad_layout;
mod player;
mod progress;
mod replays;
mod services;
mod store;
