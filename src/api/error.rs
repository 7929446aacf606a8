//! The error type of the library.

use std::fmt;

use crate::source::{Diagnostic, Report};

/// An error in a pack's files, a script, or the arguments of a call. It displays as the `gridling` command would print
/// it, with its file and line.
#[derive(Clone)]
pub struct Error {
    report: Report,
    /// What the scripts printed before `Pack::start` failed. There is no game to ask in that case.
    pub(crate) printed: Vec<String>,
}

impl Error {
    pub(crate) fn from_report(report: Report) -> Error {
        Error { report, printed: Vec::new() }
    }

    pub(crate) fn from_diagnostic(error: Diagnostic) -> Error {
        Error::from_report(error.into())
    }

    pub(crate) fn from_message(message: impl Into<String>) -> Error {
        Error::from_diagnostic(Diagnostic::error(message))
    }

    pub(crate) fn into_diagnostic(self) -> Diagnostic {
        self.report.errors().next().cloned().unwrap_or_else(|| Diagnostic::error("an unknown error occurred"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.report.to_string().trim_end())
    }
}

/// Prints the same text as `Display`, because `Debug` is what `main` and `unwrap` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
