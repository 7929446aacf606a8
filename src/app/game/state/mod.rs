//! What all components of a session share: its `Status`, and the `GameChange` of which it notifies them.
//!
//! Start at `status.rs`. The other files hold the state that decides whether the game runs, and who plays it.

mod driver;
mod errors;
mod pace;
mod status;

pub use driver::Driver;
pub use errors::{ErrorPanel, FailedLoad};
pub use pace::{GLIDE_FRAMES, Pace, Pause, REPEAT_DELAY_FRAMES};
pub use status::{GameChange, GameOrigin, NextGame, PlayOptions, Status};
