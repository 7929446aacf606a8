//! What the library's calls fail with.

use std::fmt;

use crate::source::{Diagnostic, Report};

/// A fault in a pack's files, a script, or the arguments of a call. It displays as the `gridling` command would print
/// it, with its file and line.
#[derive(Clone)]
pub struct Error {
    report: Report,
    /// By a game that failed to start, and so cannot be asked.
    pub(crate) printed: Vec<String>,
}

impl Error {
    pub(crate) fn of_report(report: Report) -> Error {
        Error { report, printed: Vec::new() }
    }

    pub(crate) fn of(fault: Diagnostic) -> Error {
        Error::of_report(fault.into())
    }

    pub(crate) fn saying(message: impl Into<String>) -> Error {
        Error::of(Diagnostic::error(message))
    }

    pub(crate) fn into_diagnostic(self) -> Diagnostic {
        self.report.errors().next().cloned().unwrap_or_else(|| Diagnostic::error("it failed"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.report.to_string().trim_end())
    }
}

/// The same as `Display`, since this is what `main` and `unwrap` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
