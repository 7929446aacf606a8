//! What a map format must be able to spell, so that its files can be edited.

use std::ops::Range;

use super::level::{Level, Row};

/// Puts new text in place of a part of the file's. An empty part makes it an insertion.
pub struct Edit {
    pub part: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn insertion(at: usize, text: String) -> Edit {
        Edit { part: at..at, text }
    }
}

pub trait Notation {
    /// Leaves out or respells the rows that the format would not take for rows.
    fn writable_rows(&self, rows: Vec<String>) -> Vec<String>;

    /// Gives a row other cells.
    fn changed_row(&self, row: &Row, level: &Level, cells: &str) -> Edit;

    /// One more row for a level that has some.
    fn added_row(&self, level: &Level, cells: &str) -> String;

    /// What stands between two of its rows.
    fn between_rows(&self, level: &Level) -> String;

    /// What else changes with a level's rows.
    fn resized(&self, _: &Level, _rows: &[String]) -> Vec<Edit> {
        Vec::new()
    }

    fn retitled(&self, level: &Level, title: &str) -> Edit;

    fn added_level(&self, rows: &[String], title: &str) -> String;

    /// What parts any two levels.
    fn between_levels(&self) -> String;

    /// Whether this white space is enough to part a level from a new neighbour.
    fn parts_levels(&self, space: &str) -> bool;

    /// The text in a gap between levels, without the white space around it. A blank gap gives `None`.
    fn text_in(&self, gap: Range<usize>) -> Option<Range<usize>>;
}
