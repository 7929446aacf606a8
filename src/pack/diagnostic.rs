//! Errors and warnings, with the place that they are about.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A decoded text file, under the name that messages give it.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        Arc::new(Source { name: name.into(), text: text.into() })
    }

    /// Where `part`, a slice of the text, stands.
    pub fn span_of(self: &Arc<Source>, part: &str) -> Span {
        let start = (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize).min(self.text.len());
        Span { source: self.clone(), range: start..(start + part.len()).min(self.text.len()) }
    }

    /// The character at a line and column, both counted from 1.
    pub fn span_at(self: &Arc<Source>, line: usize, column: usize) -> Span {
        let line = self.text.split('\n').nth(line.saturating_sub(1)).unwrap_or(&self.text[self.text.len()..]);
        let at = line.char_indices().nth(column.saturating_sub(1));
        self.span_of(at.map_or(&line[line.len()..], |(at, c)| &line[at..at + c.len_utf8()]))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span: Some(self.clone()), ..Diagnostic::error(message) }
    }

    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        self.error(message).into_warning()
    }

    /// The start of the line, and the end of it.
    pub fn line_range(&self) -> Range<usize> {
        let (text, start) = (&self.source.text, self.range.start);
        text[..start].rfind('\n').map_or(0, |at| at + 1)..text[start..].find('\n').map_or(text.len(), |at| start + at)
    }

    pub fn line_text(&self) -> &str {
        &self.source.text[self.line_range()]
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    fn line(&self) -> usize {
        self.source.text[..self.range.start].matches('\n').count() + 1
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let column = self.source.text[self.line_range().start..self.range.start].chars().count() + 1;
        write!(f, "{}:{}:{column}", self.source.name, self.line())
    }
}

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
        Diagnostic::error(format!("cannot write {}: {cause}", path.display()))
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
            let snippet = Snippet::source(&span.source.text[line]).line_start(span.line()).fold(false);
            snippet.path(printable(&span.source.name, 400)).annotation(AnnotationKind::Primary.span(marked))
        });
        let notes = self.notes.iter().map(|note| Level::NOTE.message(printable(note, 400)));
        Renderer::plain().term_width(columns).render(&[title.elements(snippet).elements(notes)])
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

/// Everything that went wrong in one job.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
}

/// Marks a failure whose cause is already in a `Report`.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

impl Report {
    /// Of errors, and of warnings. More would only bury the first.
    const MOST: usize = 40;

    pub fn add(&mut self, diagnostic: Diagnostic) -> Reported {
        let alike = self.diagnostics.iter().filter(|other| other.is_error == diagnostic.is_error);
        if alike.count() < Report::MOST && !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
        Reported
    }

    /// Files the error, if there is one.
    pub fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Result<T, Reported> {
        result.map_err(|diagnostic| self.add(diagnostic))
    }

    pub fn extend(&mut self, other: Report) {
        other.diagnostics.into_iter().for_each(|diagnostic| _ = self.add(diagnostic));
    }

    /// Runs a job that must not stop at the errors so far.
    pub fn apart<T>(&mut self, job: impl FnOnce(&mut Report) -> T) -> T {
        let mut own = Report::default();
        let result = job(&mut own);
        self.extend(own);
        result
    }

    /// The same findings, none of which stops the game.
    pub fn into_warnings(self) -> Report {
        Report { diagnostics: self.diagnostics.into_iter().map(Diagnostic::into_warning).collect() }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error)
    }

    pub fn check(&self) -> Result<(), Reported> {
        self.errors().next().map_or(Ok(()), |_| Err(Reported))
    }
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Report {
        Report { diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.diagnostics.iter().try_for_each(|diagnostic| writeln!(f, "{}", diagnostic.render(120)))
    }
}
