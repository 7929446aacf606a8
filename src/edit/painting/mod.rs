//! Changes the cells of one level. Start with `canvas.rs`, which turns a gesture into a new `CharGrid`. It takes the
//! cells to paint from `shapes.rs`, and the characters to put there from `palette.rs`.

mod brush_fitting;
mod canvas;
mod grid;
mod palette;
mod shapes;

pub use canvas::{CanvasCommand, LevelCanvas, PressedBy, Tool};
pub use grid::{CharGrid, MISSING_CELL, cells_of, rect_between};
pub use palette::{Ink, Palette, Swatch};
pub use shapes::{Mirror, outline};
