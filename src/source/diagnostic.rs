//! One error or warning, and how it is rendered as text.

use std::fmt;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::files::show_path;
use super::sanitise::printable;
use super::span::Span;

/// An error or warning for a user, with its location if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub is_error: bool,
    pub message: String,
    pub span: Option<Span>,
    pub notes: Vec<String>,
    /// One sentence for a player, with no path or parser message. The screen shows it instead of all the rest.
    pub plain_text: Option<Box<str>>,
    /// The column and row of each cell, if the problem is with a whole area of a map. `span` points at the first.
    pub cells: Box<[(i32, i32)]>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            is_error: true,
            message: message.into(),
            span: None,
            notes: Vec::new(),
            plain_text: None,
            cells: Box::default(),
        }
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

    /// Adds a line below the message, such as how to fix the error.
    pub fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    pub fn with_plain_text(self, sentence: &str) -> Diagnostic {
        Diagnostic { plain_text: Some(sentence.into()), ..self }
    }

    /// Tells a player that a stored file, such as a "saved game", is damaged, unless there is a plain text already.
    pub fn of_damaged(self, noun: &str) -> Diagnostic {
        if self.plain_text.is_some() {
            return self;
        }
        self.with_plain_text(&format!("A {noun} is damaged, and cannot be opened."))
    }

    /// The plain text if there is one, or else the message.
    pub fn text_for_player(&self) -> &str {
        self.plain_text.as_deref().unwrap_or(&self.message)
    }

    /// Sets the location to `span`, unless the diagnostic already has one.
    pub fn or_span(mut self, span: Option<&Span>) -> Diagnostic {
        self.span = self.span.or_else(|| span.cloned());
        self
    }

    /// Renders as plain text, with the quoted source line shortened to about `columns` characters.
    pub fn render(&self, columns: usize) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(printable(&self.message, 400));
        let snippet = self.span.as_ref().map(|span| {
            let line = span.line_range();
            let marked = span.range.start - line.start..span.range.end.min(line.end) - line.start;
            let snippet = Snippet::source(&span.file.text[line]).line_start(span.line_number()).fold(false);
            snippet.path(printable(&span.file.name, 400)).annotation(AnnotationKind::Primary.span(marked))
        });
        let notes = self.notes.iter().cloned().chain(self.note_on_encoding());
        let notes = notes.map(|note| Level::NOTE.message(printable(&note, 400)));
        Renderer::plain().term_width(columns).render(&[title.elements(snippet).elements(notes)])
    }

    /// A note for an error in a file whose encoding was guessed, since a wrong guess may be the real cause.
    fn note_on_encoding(&self) -> Option<String> {
        if !self.is_error {
            return None;
        }
        let guess = self.span.as_ref()?.file.encoding_guess.as_ref()?;
        Some(format!("this file is not UTF-8, and its encoding was guessed to be {}", guess.name))
    }
}
