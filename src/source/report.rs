//! Gathers the errors and warnings of one job.

use std::fmt;

use super::diagnostic::Diagnostic;

/// Everything that went wrong in one job.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
}

/// Marks a failure whose cause is already in a `Report`.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

impl Report {
    /// For work whose caller can pass on only one error.
    pub fn first_error_of<T>(work: impl FnOnce(&mut Report) -> Result<T, Reported>) -> Result<T, Diagnostic> {
        let mut report = Report::default();
        work(&mut report).map_err(|_| report.errors().next().cloned().unwrap_or_else(|| Diagnostic::error("it failed")))
    }

    /// Of errors, and of warnings. More would only bury the first.
    const MOST: usize = 40;

    pub fn add(&mut self, diagnostic: Diagnostic) -> Reported {
        let alike = self.diagnostics.iter().filter(|other| other.is_error == diagnostic.is_error);
        if alike.count() < Report::MOST && !self.diagnostics.contains(&diagnostic) {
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

    /// Gives a job a report of its own, so that it does not stop at the errors so far, and then adds that to this one.
    pub fn with_own_report<T>(&mut self, job: impl FnOnce(&mut Report) -> T) -> T {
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
