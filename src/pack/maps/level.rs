//! What every format cuts a map file into.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Debug, Default)]
pub struct Level<'a> {
    pub title: String,
    /// Where its board begins in the file.
    pub offset: usize,
    pub rows: Vec<Row<'a>>,
    /// Whether the file says that an indent which all of the level's rows share is part of the board.
    pub keeps_indent: bool,
    /// The level's own text in the file: its heading, board, notes and solutions, but no free-standing text.
    pub whole: Range<usize>,
    /// Where within that its title and size are written, if they are.
    pub title_part: Option<Range<usize>>,
    pub width_part: Option<Range<usize>>,
    pub height_part: Option<Range<usize>>,
}

#[derive(Debug)]
pub struct Row<'a> {
    /// Owned when the file spells it in another way, as XML can.
    pub text: Cow<'a, str>,
    /// Where it begins in the file.
    pub offset: usize,
    /// How many bytes at its start are no cells.
    pub indent: usize,
    /// Its line or element in the file.
    pub whole: Range<usize>,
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
    pub fn of_lines(file: &str, lines: &[&'a str]) -> Level<'a> {
        let row = |&line: &&'a str| {
            let part = part_of(file, line);
            Row { text: line.into(), offset: part.start, indent: 0, whole: part.start..end_of_line(file, part.end) }
        };
        let rows: Vec<Row> = lines.iter().map(row).collect();
        let offset = rows.first().map_or(0, |row| row.offset);
        Level { offset, whole: offset..rows.last().map_or(offset, |row| row.whole.end), rows, ..Level::default() }
    }

    pub fn into_owned(self) -> Level<'static> {
        let Level { title, offset, rows, keeps_indent, whole, title_part, width_part, height_part } = self;
        let owned = |Row { text, offset, indent, whole }| Row { text: text.into_owned().into(), offset, indent, whole };
        let rows = rows.into_iter().map(owned).collect();
        Level { title, offset, rows, keeps_indent, whole, title_part, width_part, height_part }
    }
}

impl Row<'_> {
    pub fn cells(&self) -> &str {
        &self.text[self.indent..]
    }

    /// `part` is a slice of the row's text.
    pub fn offset_of(&self, part: &str) -> usize {
        match self.text {
            Cow::Borrowed(text) => self.offset + part_of(text, part).start,
            Cow::Owned(_) => self.offset,
        }
    }
}

/// Where `part`, a slice of `whole`, lies in it.
pub fn part_of(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// A part of `text` without the white space at its ends, or `None` if the part is blank.
pub fn trimmed_part(text: &str, part: Range<usize>) -> Option<Range<usize>> {
    let trimmed = text[part].trim();
    if trimmed.is_empty() { None } else { Some(part_of(text, trimmed)) }
}

pub fn start_of_line(text: &str, within: usize) -> usize {
    text[..within].rfind(['\n', '\u{c}']).map_or(0, |index| index + 1)
}

/// A form feed starts a new page, and so ends a line too.
pub fn end_of_line(text: &str, within: usize) -> usize {
    text[within..].find(['\n', '\u{c}']).map_or(text.len(), |at| within + at)
}
