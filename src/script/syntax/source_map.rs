//! Maps Rhai's positions to spans in the files as their authors wrote them, and keeps the text that passes insert.
//!
//! Rhai positions name no file, so each file is compiled at its own range of line numbers.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rhai::Position;

use crate::source::{LayerId, Span, TextFile};

#[derive(Clone)]
pub struct ScriptFile {
    pub source: Arc<TextFile>,
    pub layer: LayerId,
    pub lines: Range<usize>,
}

#[derive(Default)]
pub struct SourceMap {
    /// The files in the order of their line numbers.
    files: Vec<ScriptFile>,
    pub insertions: Insertions,
}

impl SourceMap {
    /// Adds a file, and gives it the next free range of line numbers.
    pub fn add(&mut self, source: &Arc<TextFile>, layer: LayerId) -> ScriptFile {
        let start = self.files.last().map_or(1, |last| last.lines.end);
        let file = ScriptFile { source: source.clone(), layer, lines: start..start + source.text.split('\n').count() };
        self.files.push(file.clone());
        file
    }

    fn file_at(&self, position: Position) -> Option<&ScriptFile> {
        let line = position.line()?;
        self.files[..self.files.partition_point(|file| file.lines.start <= line)].last()
    }

    pub fn source_at(&self, position: Position) -> Option<&Arc<TextFile>> {
        self.file_at(position).map(|file| &file.source)
    }

    pub fn layer_at(&self, position: Position) -> LayerId {
        self.file_at(position).map(|file| file.layer).unwrap_or_default()
    }

    pub fn layer_of(&self, source: &Arc<TextFile>) -> Option<LayerId> {
        self.files.iter().find(|file| Arc::ptr_eq(&file.source, source)).map(|file| file.layer)
    }

    /// The span for a position in a script that was parsed as it was written, without insertions.
    pub fn written_span(&self, position: Position) -> Option<Span> {
        self.span(position, position.position().unwrap_or(1))
    }

    /// The span for a position in a script that was parsed with its insertions, as it is when it runs.
    pub fn running_span(&self, position: Position) -> Option<Span> {
        self.span(position, self.insertions.written_column(position.line()?, position.position().unwrap_or(1)))
    }

    fn span(&self, position: Position, column: usize) -> Option<Span> {
        let file = self.file_at(position)?;
        Some(file.source.span_at(position.line()? + 1 - file.lines.start, column))
    }
}

/// Text to insert into the scripts before they run, by the line and column that each text goes in front of.
#[derive(Default)]
pub struct Insertions(BTreeMap<(usize, usize), String>);

impl Insertions {
    /// Inserts text in front of a token, such as an opening bracket. It goes after any other insertion there.
    pub fn insert_before(&mut self, position: Position, text: &str) {
        if let Some(inserted) = self.entry(position, 0) {
            inserted.push_str(text);
        }
    }

    /// Inserts text behind a token of this length, such as a closing bracket. It goes before any other insertion there.
    pub fn insert_after(&mut self, token: Position, length: usize, text: &str) {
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

    /// Returns a file's `text` with the insertions. `first_line` is the number of the file's first line.
    pub fn apply(&self, text: &str, first_line: usize) -> String {
        let mut result = String::new();
        for (line, line_text) in (first_line..).zip(text.split_inclusive('\n')) {
            let mut insertions = self.on_line(line).peekable();
            for (column, character) in (1..).zip(line_text.chars()) {
                result.extend(insertions.next_if(|&(start, _)| start == column).map(|(_, inserted)| inserted));
                result.push(character);
            }
            result.extend(insertions.map(|(_, inserted)| inserted));
        }
        result
    }

    fn on_line(&self, line: usize) -> impl Iterator<Item = (usize, &str)> {
        self.0.range((line, 0)..(line + 1, 0)).map(|(&(_, column), inserted)| (column, inserted.as_str()))
    }

    /// Maps a column of the text with insertions back to the column that the author wrote.
    fn written_column(&self, line: usize, mut column: usize) -> usize {
        for (start, inserted) in self.on_line(line) {
            if column > start {
                column = start.max(column.saturating_sub(inserted.len()));
            }
        }
        column
    }
}
