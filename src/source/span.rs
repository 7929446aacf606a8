//! Decoded text files, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A decoded text file, under the name that messages give it.
#[derive(Debug, PartialEq, Eq)]
pub struct TextFile {
    pub name: String,
    pub text: String,
    /// Set when the file did not say what its encoding is.
    pub guess: Option<EncodingGuess>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct EncodingGuess {
    pub name: &'static str,
    /// Where in the text the first byte that is not UTF-8 ended up.
    pub offset: usize,
    /// The file as it was saved.
    pub bytes: Vec<u8>,
}

impl TextFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<TextFile> {
        Arc::new(TextFile { name: name.into(), text: text.into(), guess: None })
    }

    /// Where `part`, a slice of the text, stands.
    pub fn span_of(self: &Arc<TextFile>, part: &str) -> Span {
        let start = (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize).min(self.text.len());
        Span { file: self.clone(), range: start..(start + part.len()).min(self.text.len()) }
    }

    /// The character that holds the byte at `offset`.
    pub fn span_of_character(self: &Arc<TextFile>, offset: usize) -> Span {
        let start = self.text.floor_char_boundary(offset);
        Span { file: self.clone(), range: start..self.text.ceil_char_boundary(start + 1) }
    }

    /// The character at a line and column, both counted from 1.
    pub fn span_at(self: &Arc<TextFile>, line: usize, column: usize) -> Span {
        let line = self.text.split('\n').nth(line.saturating_sub(1)).unwrap_or(&self.text[self.text.len()..]);
        let at = line.char_indices().nth(column.saturating_sub(1));
        self.span_of(at.map_or(&line[line.len()..], |(at, c)| &line[at..at + c.len_utf8()]))
    }

    pub fn span_of_json_error(self: &Arc<TextFile>, error: &serde_json::Error) -> Span {
        // serde_json counts columns in bytes.
        let line = self.text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
        self.span_at(error.line(), line.char_indices().take_while(|&(at, _)| at < error.column()).count())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: Arc<TextFile>,
    pub range: Range<usize>,
}

impl Span {
    /// The start of the line, and the end of it.
    pub fn line_range(&self) -> Range<usize> {
        let text = &self.file.text;
        let start = self.range.start;
        text[..start].rfind('\n').map_or(0, |at| at + 1)..text[start..].find('\n').map_or(text.len(), |at| start + at)
    }

    pub fn line_text(&self) -> &str {
        &self.file.text[self.line_range()]
    }

    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    pub fn line(&self) -> usize {
        self.file.text[..self.range.start].matches('\n').count() + 1
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let column = self.file.text[self.line_range().start..self.range.start].chars().count() + 1;
        write!(f, "{}:{}:{column}", self.file.name, self.line())
    }
}
