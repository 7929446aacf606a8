//! A level as a format's reader finds it, with the byte ranges that error messages and writers need.

use std::borrow::Cow;
use std::ops::Range;

use super::legend::MapRules;

/// One level of a map file, not yet checked against the legend. Offsets and ranges are bytes of the file's text.
#[derive(Debug, Default)]
pub struct ParsedLevel<'a> {
    pub title: String,
    /// Where the level's board begins.
    pub offset: usize,
    pub rows: Vec<ParsedRow<'a>>,
    /// Whether the file says that an indent which all of the level's rows share is part of the board.
    pub keeps_indent: bool,
    /// The level's own text: its heading, board, notes and solutions, but no free-standing text.
    pub range: Range<usize>,
    /// Where the title, width and height are written within `range`, if they are.
    pub title_range: Option<Range<usize>>,
    pub width_range: Option<Range<usize>>,
    pub height_range: Option<Range<usize>>,
    /// The level data that the level sets, in the file's order. They lie within `range`.
    pub data: Vec<WrittenDatum>,
}

/// One value of level data in a map file, not yet checked against its type.
#[derive(Debug)]
pub struct WrittenDatum {
    /// The name as the ruleset spells it.
    pub name: String,
    pub value: String,
    /// The whole line or element.
    pub range: Range<usize>,
    pub value_range: Range<usize>,
}

#[derive(Debug)]
pub struct ParsedRow<'a> {
    /// The row with its indent. The text is owned if the file writes it differently, as XML does with `&amp;`.
    pub text: Cow<'a, str>,
    /// Where `text` begins in the file.
    pub offset: usize,
    /// How many bytes at the start of `text` are not cells. A reader leaves this at 0, and `strip_indents` sets it.
    pub indent: usize,
    /// The row's whole line or element in the file.
    pub range: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct ParsedCell {
    pub character: char,
    /// Where the character is in the file.
    pub offset: usize,
}

impl<'a> ParsedLevel<'a> {
    /// Makes an untitled level with a row for each of `lines`, which must be slices of `file`.
    pub fn from_lines(file: &str, lines: &[&'a str]) -> ParsedLevel<'a> {
        let row = |&line: &&'a str| {
            let Range { start, end } = range_in(file, line);
            ParsedRow { text: line.into(), offset: start, indent: 0, range: start..end_of_line(file, end) }
        };
        let rows: Vec<ParsedRow> = lines.iter().map(row).collect();
        let offset = rows.first().map_or(0, |row| row.offset);
        let range = offset..rows.last().map_or(offset, |row| row.range.end);
        ParsedLevel { offset, range, rows, ..ParsedLevel::default() }
    }

    pub fn into_owned(self) -> ParsedLevel<'static> {
        let ParsedLevel { title, offset, rows, keeps_indent, range, title_range, width_range, height_range, data } =
            self;
        let rows = rows.into_iter().map(|row| ParsedRow { text: row.text.into_owned().into(), ..row }).collect();
        ParsedLevel { title, offset, rows, keeps_indent, range, title_range, width_range, height_range, data }
    }

    /// The bytes from the start of the first row to the end of the last.
    pub fn range_of_rows(&self) -> Range<usize> {
        self.offset..self.rows.last().map_or(self.offset, |row| row.range.end)
    }

    /// Adds a datum, and makes `text`, which holds it, a part of the level's own text.
    pub fn add_datum(&mut self, datum: WrittenDatum, text: Range<usize>) {
        self.range = self.range.start.min(text.start)..self.range.end.max(text.end);
        self.data.push(datum);
    }
}

impl ParsedRow<'_> {
    /// The row's text without its indent.
    pub fn cells(&self) -> &str {
        &self.text[self.indent..]
    }

    /// Where `slice`, a slice of the row's text, is in the file. For owned text, this is the start of the row.
    pub fn offset_of(&self, slice: &str) -> usize {
        match self.text {
            Cow::Borrowed(text) => self.offset + range_in(text, slice).start,
            Cow::Owned(_) => self.offset,
        }
    }
}

/// Sets each row's `indent`, so that the indent which a map gains in a mail or a program's source is not read as cells.
pub fn strip_indents(levels: &mut [ParsedLevel], rules: &MapRules) {
    let mut rows = levels.iter().flat_map(|level| &level.rows);
    // A space that the legend knows is a cell, unless it stands outside the walls all through the file.
    let is_walled = |row: &ParsedRow| row.text.is_empty() || rules.is_walled_on_the_left(&row.text);
    let margin = shared_indent(rows.clone()).len();
    let margin = if rows.all(is_walled) { margin } else { 0 };
    for level in levels.iter_mut().filter(|level| !level.keeps_indent) {
        let shared = shared_indent(level.rows.iter());
        let has_no_meaning = shared.chars().any(|character| !rules.knows(character));
        let indent = if has_no_meaning { shared.len() } else { margin };
        for row in &mut level.rows {
            row.indent = indent.min(row.text.len());
        }
    }
}

fn shared_indent<'a>(rows: impl Iterator<Item = &'a ParsedRow<'a>>) -> &'a str {
    let texts = rows.map(|row| &*row.text).filter(|text| !text.is_empty());
    let indents = texts.map(|text| &text[..text.len() - text.trim_start().len()]);
    indents.reduce(common_prefix).unwrap_or_default()
}

fn common_prefix<'a>(one: &'a str, other: &'a str) -> &'a str {
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    &one[..shared.map(|(character, _)| character.len_utf8()).sum()]
}

/// The byte range of `slice` in `text`, of which it must be a slice.
pub fn range_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

/// The start of the line that has the byte `offset`. A form feed starts a new page, and so a new line too.
pub fn start_of_line(text: &str, offset: usize) -> usize {
    text[..offset].rfind(['\n', '\u{c}']).map_or(0, |index| index + 1)
}

/// The end of the line that has the byte `offset`, before its line feed or form feed.
pub fn end_of_line(text: &str, offset: usize) -> usize {
    text[offset..].find(['\n', '\u{c}']).map_or(text.len(), |length| offset + length)
}
