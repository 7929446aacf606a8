//! Turns a person's keys, clicks and drags into the inputs of a game's ticks.
//!
//! Start at `player_input.rs`, the component that a session holds. It feeds `queue.rs`, from which each tick takes its
//! input. The commands of the window, such as pause and rewind, are handled in `../commands.rs` instead.

mod cursor;
mod gesture;
mod keys;
mod player_input;
mod queue;
mod touch;
mod walk;

pub use keys::{DeferredPresses, KeyPress, OfferKey};
pub use player_input::{InputContext, PlayerInput};
pub use touch::touch_controls;
pub use walk::{can_walk_to, walks_on_click};
