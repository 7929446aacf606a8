//! Collects the errors and warnings of one job, such as loading a game.

use std::cell::RefCell;
use std::fmt;

use super::diagnostic::Diagnostic;
use super::fields::Fields;
use super::node::Node;

/// The errors and warnings of one job, in the order found and without duplicates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
}

/// The error type of a function that has already added its errors to a `Report`.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

impl Report {
    /// The limit on errors, and separately on warnings. More would only bury the first.
    pub const MAX_PER_LEVEL: usize = 40;

    /// Runs `job` with a new report, and keeps only its first error. This is for callers that can show just one.
    pub fn first_error_of<T>(job: impl FnOnce(&mut Report) -> Result<T, Reported>) -> Result<T, Diagnostic> {
        let mut report = Report::default();
        let fallback = || Diagnostic::error("an unknown error occurred");
        job(&mut report).map_err(|_| report.errors().next().cloned().unwrap_or_else(fallback))
    }

    pub fn add(&mut self, diagnostic: Diagnostic) -> Reported {
        let same_level = self.diagnostics.iter().filter(|other| other.is_error == diagnostic.is_error);
        if same_level.count() < Report::MAX_PER_LEVEL && !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
        Reported
    }

    pub fn add_if_err<T>(&mut self, result: Result<T, Diagnostic>) -> Result<T, Reported> {
        result.map_err(|diagnostic| self.add(diagnostic))
    }

    pub fn extend(&mut self, other: Report) {
        for diagnostic in other.diagnostics {
            self.add(diagnostic);
        }
    }

    /// Runs `job` with an empty report, so that earlier errors do not stop it, and then adds its diagnostics here.
    pub fn with_separate_report<T>(&mut self, job: impl FnOnce(&mut Report) -> T) -> T {
        let mut separate = Report::default();
        let result = job(&mut separate);
        self.extend(separate);
        result
    }

    /// Reads the fields of the table `node`, and adds any errors to this report.
    pub fn read_fields<T>(&mut self, node: &Node, read: impl FnOnce(&mut Fields) -> T) -> T {
        let shared = RefCell::new(std::mem::take(self));
        let result = read(&mut Fields::new(node, &shared));
        *self = shared.into_inner();
        result
    }

    /// Turns every error into a warning.
    pub fn into_warnings(self) -> Report {
        Report { diagnostics: self.diagnostics.into_iter().map(Diagnostic::into_warning).collect() }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error)
    }

    pub fn ok_if_no_errors(&self) -> Result<(), Reported> {
        if self.errors().next().is_some() { Err(Reported) } else { Ok(()) }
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
