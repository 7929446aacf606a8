//! Map files, with one character for each cell. Each format has a file of its own.

mod grid;
mod legend;
mod level;
mod plain;
mod sok;
mod sok_runs;

pub use grid::Map;
pub use legend::MapFormat;
pub use sok_runs::unpack_runs;
