//! Shows a game on screen. Nothing here changes the game.
//!
//! `animator.rs` decides which moment of the game is visible, and `view.rs` which part of its board. The other files
//! draw the key hints and the end screen. The board and the HUD themselves are drawn by the top-level `view` module.

mod animator;
mod ending;
mod key_hints;
mod view;

pub use animator::{Animator, Audio};
pub use ending::ending_remarks;
pub use key_hints::{HintLine, ending_hints};
pub use view::{GameView, highlight};
