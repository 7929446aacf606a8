//! Shows a game on screen. Nothing here changes the game.
//!
//! `animator.rs` decides which moment of the game is visible, and `viewport.rs` which part of its board. The other
//! files choose the key hints and the end screen's lines. The top-level `view` module draws the board and the HUD.

mod animator;
mod ending;
mod key_hints;
mod viewport;

pub use animator::{Animator, Audio};
pub use ending::ending_remarks;
pub use key_hints::{KeyHintLine, ending_hints, footer_height};
pub use viewport::GameViewport;
