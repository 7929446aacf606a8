//! Text to put into the scripts before they run, and the way back to the columns that their authors wrote.

use std::collections::BTreeMap;
use std::ops::Range;

use rhai::Position;

/// By the line and column that each text goes in front of.
#[derive(Default)]
pub struct Insertions(BTreeMap<(usize, usize), String>);

impl Insertions {
    /// For text that opens something, such as a bracket. It goes after any other text at this position.
    pub fn before(&mut self, position: Position, text: &str) {
        if let Some(inserted) = self.entry(position, 0) {
            inserted.push_str(text);
        }
    }

    /// For text that ends a token of this length, or closes something. It goes before any other text there.
    pub fn after(&mut self, token: Position, length: usize, text: &str) {
        if let Some(inserted) = self.entry(token, length) {
            inserted.insert_str(0, text);
        }
    }

    fn entry(&mut self, position: Position, offset: usize) -> Option<&mut String> {
        Some(self.0.entry((position.line()?, position.position()? + offset)).or_default())
    }

    pub fn has_any_in(&self, lines: Range<usize>) -> bool {
        self.0.range((lines.start, 0)..(lines.end, 0)).next().is_some()
    }

    /// `text` is a file whose first line has the number `first_line`.
    pub fn apply(&self, text: &str, first_line: usize) -> String {
        let mut result = String::new();
        for (line, line_text) in (first_line..).zip(text.split_inclusive('\n')) {
            let mut additions = self.on_line(line).peekable();
            for (column, character) in (1..).zip(line_text.chars()) {
                result.extend(additions.next_if(|&(at, _)| at == column).map(|(_, addition)| addition));
                result.push(character);
            }
            result.extend(additions.map(|(_, addition)| addition));
        }
        result
    }

    fn on_line(&self, line: usize) -> impl Iterator<Item = (usize, &str)> {
        self.0.range((line, 0)..(line + 1, 0)).map(|(&(_, column), addition)| (column, addition.as_str()))
    }

    /// Where a column of the changed text is in the script as it was written.
    pub fn written_column(&self, line: usize, mut column: usize) -> usize {
        for (at, addition) in self.on_line(line) {
            if column > at {
                column = at.max(column.saturating_sub(addition.len()));
            }
        }
        column
    }
}
