//! Changes the cells of one level. Start with `canvas.rs`, which turns a gesture into a new `CharGrid`. It takes the
//! cells to paint from `shapes.rs`, and the characters to put there from `palette.rs`.

mod brush_fitting;
mod canvas;
mod grid;
mod new_level;
mod palette;
mod shapes;
mod swatches;

pub use canvas::{CanvasCommand, LevelCanvas, PressedBy, Tool};
pub use grid::{CharGrid, MISSING_CELL, cells_of};
pub use new_level::starter_grid;
pub use palette::{Ink, Palette};
pub use shapes::Mirror;
pub use swatches::{Swatch, SwatchGroup, list_swatches};
