//! What both hosts do with their clocks, gamepads and wheels.

mod pacer;
mod pads;
mod wheel;

pub use pacer::Pacer;
pub use pads::{Pads, StickAxis};
pub use wheel::Wheel;
