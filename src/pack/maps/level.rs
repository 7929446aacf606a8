//! What every format cuts a map file into.

use std::borrow::Cow;

pub struct Level<'a> {
    pub title: String,
    /// Where it begins in the file.
    pub offset: usize,
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    /// Owned when the file spells it in another way, as XML can.
    pub text: Cow<'a, str>,
    /// Where it begins in the file.
    pub offset: usize,
    /// How many bytes at its start are no cells.
    pub indent: usize,
}

/// One cell of a row.
#[derive(Clone, Copy)]
pub struct Mark {
    pub character: char,
    /// The byte of the file that put it there.
    pub offset: usize,
}

impl<'a> Level<'a> {
    /// `lines` are slices of `file`.
    pub fn of_lines(file: &str, title: &str, lines: &[&'a str]) -> Level<'a> {
        let rows: Vec<Row> =
            lines.iter().map(|&line| Row { text: line.into(), offset: offset_in(file, line), indent: 0 }).collect();
        Level { title: title.to_owned(), offset: rows.first().map_or(0, |row| row.offset), rows }
    }
}

impl Row<'_> {
    pub fn cells(&self) -> &str {
        &self.text[self.indent..]
    }

    /// `part` is a slice of the row's text.
    pub fn offset_of(&self, part: &str) -> usize {
        match self.text {
            Cow::Borrowed(text) => self.offset + offset_in(text, part),
            Cow::Owned(_) => self.offset,
        }
    }
}

fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
