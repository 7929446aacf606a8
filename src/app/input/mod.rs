//! TODO: say what this folder does, and where to start reading.

mod bindings;
mod event;
mod mouse;
mod pads;
mod touch_controls;

pub use bindings::Bindings;
pub use event::{DeviceKey, InputEvent};
pub use mouse::{MouseButtons, Wheel};
pub use pads::{Pads, StickAxis};
pub use touch_controls::{TouchButton, TouchControls, TouchSurface, TouchTool};
