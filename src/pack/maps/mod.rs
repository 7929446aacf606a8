//! Map files, with one character for each cell. Each format has a file of its own.

mod collection;
mod foreign;
mod gaps;
mod grid;
mod indent;
mod legend;
mod level;
mod level_rows;
mod line_writing;
mod map_file;
mod migration;
mod notation;
mod placing;
mod plain;
mod slc;
mod slc_writing;
mod sok;
mod sok_extents;
mod sok_rows;
mod sok_runs;
mod sok_titles;
#[cfg(test)]
mod tests;

pub use collection::Collection;
pub use grid::Map;
pub use legend::{MapRules, one_character};
pub use level_rows::LevelRows;
pub use map_file::{MapFile, WantedLevel};
pub use migration::migrate_format_1_map;
pub use slc_writing::NEW_SLC_FILE;
pub use sok_runs::unpack_runs;
