//! Errors and warnings, with the place that they are about.

use std::fmt;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::files::show_path;
use super::span::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub is_error: bool,
    pub message: String,
    pub span: Option<Span>,
    pub notes: Vec<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic { is_error: true, message: message.into(), span: None, notes: Vec::new() }
    }

    pub fn warning(message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).into_warning()
    }

    pub fn cannot_write(path: &Path, cause: impl fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("cannot write {}: {cause}", show_path(path)))
    }

    pub fn into_warning(self) -> Diagnostic {
        Diagnostic { is_error: false, ..self }
    }

    pub fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    /// Gives it a place if it has none.
    pub fn at(mut self, span: Option<&Span>) -> Diagnostic {
        self.span = self.span.or_else(|| span.cloned());
        self
    }

    /// Plain text, with the source line cut down to about `columns`.
    pub fn render(&self, columns: usize) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(printable(&self.message, 400));
        let snippet = self.span.as_ref().map(|span| {
            let line = span.line_range();
            let marked = span.range.start - line.start..span.range.end.min(line.end) - line.start;
            let snippet = Snippet::source(&span.file.text[line]).line_start(span.line()).fold(false);
            snippet.path(printable(&span.file.name, 400)).annotation(AnnotationKind::Primary.span(marked))
        });
        let notes = self.notes.iter().cloned().chain(self.note_on_encoding());
        let notes = notes.map(|note| Level::NOTE.message(printable(&note, 400)));
        Renderer::plain().term_width(columns).render(&[title.elements(snippet).elements(notes)])
    }

    /// A wrong guess at a file's encoding may be the cause of any error in it.
    fn note_on_encoding(&self) -> Option<String> {
        if !self.is_error {
            return None;
        }
        let guess = self.span.as_ref()?.file.guess.as_ref()?;
        Some(format!("this file is not UTF-8, and its encoding was guessed to be {}", guess.name))
    }
}

/// Shortens text and drops control characters, so that a stranger's file cannot flood or steer the terminal.
pub fn printable(text: &str, most: usize) -> String {
    let mut short: String = text.chars().take(most).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(most).is_some() {
        short += "...";
    }
    short
}

/// The same for text that is drawn, which may have line breaks.
pub fn printable_lines(text: &str, most: usize) -> String {
    let end = text.char_indices().nth(most).map_or(text.len(), |(at, _)| at);
    let lines: Vec<String> = text[..end].split('\n').map(|line| printable(line.trim_end_matches('\r'), most)).collect();
    lines.join("\n") + if end < text.len() { "..." } else { "" }
}

impl Span {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span: Some(self.clone()), ..Diagnostic::error(message) }
    }

    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        self.error(message).into_warning()
    }
}
