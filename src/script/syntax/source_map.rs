//! Turns Rhai's positions into places in files.
//!
//! Rhai positions name no file, so each file is compiled at its own range of line numbers.

use std::ops::Range;
use std::sync::Arc;

use rhai::Position;

use super::insertions::Insertions;
use crate::source::{LayerId, Span, TextFile};

#[derive(Clone)]
pub struct ScriptFile {
    pub source: Arc<TextFile>,
    pub layer: LayerId,
    pub lines: Range<usize>,
}

#[derive(Default)]
pub struct SourceMap {
    /// In the order of their line numbers.
    files: Vec<ScriptFile>,
    pub insertions: Insertions,
}

impl SourceMap {
    /// Gives the file the next free line numbers.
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

    /// For a position in a script as it was written.
    pub fn written_span(&self, position: Position) -> Option<Span> {
        self.span(position, position.position().unwrap_or(1))
    }

    /// For a position in a script as it runs, with the insertions.
    pub fn running_span(&self, position: Position) -> Option<Span> {
        self.span(position, self.insertions.written_column(position.line()?, position.position().unwrap_or(1)))
    }

    fn span(&self, position: Position, column: usize) -> Option<Span> {
        let file = self.file_at(position)?;
        Some(file.source.span_at(position.line()? + 1 - file.lines.start, column))
    }
}
