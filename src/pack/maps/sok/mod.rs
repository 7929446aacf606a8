//! The SOK format, in which collections of puzzles are published: boards with titles, comments and solutions between
//! them. It has no strict grammar, so the reader uses heuristics. Start with `format.rs`.

mod data_lines;
mod extents;
mod format;
mod titles;
mod writer;

pub use data_lines::{datum_in, name_and_value, stray_data_lines};
pub use format::{Sok, read_sok_levels};
pub use writer::write_lines;
