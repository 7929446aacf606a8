//! The host for a page: a canvas, keys, fingers, sound and the browser's storage. `web/` has its other half.

#[cfg(target_family = "wasm")]
mod boundary;
mod browser;
mod events;
mod gamepads;
mod gestures;
mod host;
mod keyboard;
mod player;
mod progress;
mod replays;
mod store;
mod touch_buttons;
mod viewport;
