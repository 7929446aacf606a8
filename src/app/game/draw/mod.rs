//! Shows a game on screen. Nothing here changes the game.
//!
//! `animator.rs` decides which moment of the game is visible, and `viewport.rs` which part of its board. The top-level
//! `view` module draws the board and the HUD. Each of the other files has one thing that the engine draws over them,
//! such as the key hints or the pause menu, and `overlay.rs` has what they all draw with.

mod animator;
mod badges;
mod ending;
mod error_buttons;
mod help_contents;
mod hit_areas;
mod key_hints;
mod log_scroll;
mod overlay;
mod pause_menu;
mod start_prompt;
mod timeline;
mod viewport;

pub use animator::{Animator, Audio};
pub use badges::{draw_badges, status_words};
pub use ending::{draw_ending, ending_remarks};
pub use error_buttons::draw_error_buttons;
pub use help_contents::help_contents;
pub use hit_areas::HitAreas;
pub use key_hints::{KeyHintLine, draw_default_key_hints, footer_height};
pub use overlay::Overlay;
pub use pause_menu::{PauseMenu, pause_commands};
pub use start_prompt::draw_start_prompt;
pub use timeline::Timeline;
pub use viewport::GameViewport;
