//! TODO: say what this folder does, and where to start reading.

mod banner_painter;
mod effect_painter;
mod effects;
mod scene;
mod sketch;
mod thumbnail;

pub use effect_painter::Placed;
pub use effects::Effects;
pub use scene::{DrawingScripts, Scene};
pub use sketch::Sketch;
pub use thumbnail::{icon, thumbnail};
