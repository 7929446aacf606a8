//! What both hosts do with their clocks, gamepads and mice.

mod frame_pacer;
mod mouse;
mod pacer;
mod pads;
mod wheel;

pub use frame_pacer::FramePacer;
pub use mouse::MouseButtons;
pub use pacer::Pacer;
pub use pads::{Pads, StickAxis};
pub use wheel::Wheel;
