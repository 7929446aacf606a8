//! Turns a person's keys, clicks and drags into the inputs of a game's ticks.
//!
//! Start at `player_input.rs`, the component that a session holds. It feeds `queue.rs`, from which each tick takes its
//! input. The commands of the window, such as pause and rewind, are handled in `../commands.rs` instead.

mod context;
mod cursor;
mod gesture;
mod hover;
mod hud_buttons;
mod keys;
mod mouse;
mod player_input;
mod queue;
mod touch;
mod view_commands;
mod walk;

pub use context::InputContext;
pub use hover::hovered_cell;
pub use keys::{DeferredPresses, KeyPress, ListKey, PauseKey, inspect_key};
pub use mouse::Dragged;
pub use player_input::PlayerInput;
pub use touch::touch_controls;
pub use view_commands::{change_view, turn_wheel};
pub use walk::{can_walk_to, walks_on_click};
