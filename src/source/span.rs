//! Decoded text files, and locations in them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::diagnostic::Diagnostic;

/// A decoded text file, with `\n` line ends. `name` is how messages refer to the file.
#[derive(Debug, PartialEq, Eq)]
pub struct TextFile {
    pub name: String,
    pub text: String,
    /// Set when the file is not UTF-8 and does not declare its encoding.
    pub encoding_guess: Option<EncodingGuess>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct EncodingGuess {
    pub name: &'static str,
    /// The byte offset, in the decoded text, of the first character that was not valid UTF-8.
    pub offset: usize,
    /// The file's original bytes, so that it can be decoded again in another encoding.
    pub bytes: Vec<u8>,
}

impl TextFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<TextFile> {
        Arc::new(TextFile { name: name.into(), text: text.into(), encoding_guess: None })
    }

    /// The span of `part`, which must be a slice of this file's `text`.
    pub fn span_of(self: &Arc<TextFile>, part: &str) -> Span {
        let start = (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize).min(self.text.len());
        Span { file: self.clone(), range: start..(start + part.len()).min(self.text.len()) }
    }

    /// The span of the character that contains the byte at `offset`.
    pub fn span_of_character(self: &Arc<TextFile>, offset: usize) -> Span {
        let start = self.text.floor_char_boundary(offset);
        Span { file: self.clone(), range: start..self.text.ceil_char_boundary(start + 1) }
    }

    /// The span of the character at a line and column, both counted from 1.
    pub fn span_at(self: &Arc<TextFile>, line: usize, column: usize) -> Span {
        let line = self.text.split('\n').nth(line.saturating_sub(1)).unwrap_or(&self.text[self.text.len()..]);
        let found = line.char_indices().nth(column.saturating_sub(1));
        self.span_of(found.map_or(&line[line.len()..], |(offset, c)| &line[offset..offset + c.len_utf8()]))
    }

    pub fn span_of_json_error(self: &Arc<TextFile>, error: &serde_json::Error) -> Span {
        // serde_json counts columns in bytes.
        let line = self.text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
        self.span_at(error.line(), line.char_indices().take_while(|&(i, _)| i < error.column()).count())
    }
}

/// A range of bytes in a text file. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: Arc<TextFile>,
    pub range: Range<usize>,
}

impl Span {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span: Some(self.clone()), ..Diagnostic::error(message) }
    }

    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        self.error(message).into_warning()
    }

    /// The byte range of the line on which the span starts, without its line break.
    pub fn line_range(&self) -> Range<usize> {
        let text = &self.file.text;
        let start = self.range.start;
        text[..start].rfind('\n').map_or(0, |i| i + 1)..text[start..].find('\n').map_or(text.len(), |i| start + i)
    }

    pub fn line_text(&self) -> &str {
        &self.file.text[self.line_range()]
    }

    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    /// The line on which the span starts, counted from 1.
    pub fn line_number(&self) -> usize {
        self.file.text[..self.range.start].matches('\n').count() + 1
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let column = self.file.text[self.line_range().start..self.range.start].chars().count() + 1;
        write!(f, "{}:{}:{column}", self.file.name, self.line_number())
    }
}
