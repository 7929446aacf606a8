//! Decides when a pack's `screens` are shown, such as its title or a message before a level. `view/screens/` draws
//! them.
//!
//! Start at `queue.rs`. `triggers.rs` finds the screens that a tick asks for, `seen.rs` keeps a screen from showing
//! again after an undo or a restart, and `keys.rs` says what a key does on a screen.

mod keys;
mod queue;
mod seen;
mod triggers;

pub use keys::{ScreenKey, passing_instruction};
pub use queue::{ScreenFrame, ScreenQueue, ScreenSources};
