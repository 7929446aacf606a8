//! TODO: say what this folder does, and where to start reading.

mod board_layout;
mod board_painter;
mod camera;
mod fog_of_war;
mod guides;
mod look_painter;
mod render_assets;
mod trail;

pub use board_layout::BoardLayout;
pub use camera::{Camera, corner_of, followed};
pub use fog_of_war::Knowledge;
pub use look_painter::{Distortion, Pose, Wearer};
pub use render_assets::{RenderAssets, between_strips, largest_cell};
