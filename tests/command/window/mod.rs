//! Tests of the real window, with real key presses, clicks and screenshots. Read `desktop.rs` first, which gives each
//! test an X server of its own.
//!
//! Plain `cargo test` skips the tests that need Xvfb. `test.sh` installs it and runs them.

mod create;
mod desktop;
mod devices;
mod editor;
mod environment;
mod frames;
mod marker;
mod play;

pub use desktop::Desktop;
