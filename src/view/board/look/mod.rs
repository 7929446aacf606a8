//! Draws one look at one point of the window. Start at `look_painter.rs`.

mod bar;
mod junctions;
mod label;
mod look_painter;
mod look_variables;
mod pose;

#[cfg(test)]
pub use junctions::drawn_sides;
pub use look_painter::{DrawResult, LookPainter};
pub use look_variables::LookOwner;
pub use pose::{Distortion, Pose, angle_of};
