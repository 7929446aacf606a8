//! Input in a form that is the same on every host.
//!
//! Start with `event.rs`, which has the events that a host sends, and `bindings.rs`, which maps keys to actions and
//! commands. Hosts use `mouse.rs`, `pads.rs` and `touch_controls.rs` to make events from their devices.

mod bindings;
mod event;
mod mouse;
mod pads;
mod touch_controls;

pub use bindings::{CAN_READ_PADS, KeyBindings, KeyClash, KeyUse, is_shown_in_hints};
pub use event::{DOUBLE_CLICK_FRAMES, DeviceKey, InputDevice, InputEvent};
pub use mouse::{MouseButtons, Wheel};
pub use pads::{Pads, StickAxis};
pub use touch_controls::{TouchButton, TouchControls, TouchEffect, TouchIcon, TouchSurface, TouchTool};
