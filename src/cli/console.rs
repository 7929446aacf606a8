//! What every command writes to, and how it ends.

use std::io::{self, BufWriter};

use indicatif::{ProgressBar, ProgressStyle};

use crate::source::{Diagnostic, Report, Reported};
use crate::system::{Visible, terminal};

/// Why a command stopped early.
pub enum Stop {
    /// The cause is in the console's report, or was printed.
    Reported,
    Fault(Diagnostic),
    Output(io::Error),
}

impl From<Reported> for Stop {
    fn from(_: Reported) -> Stop {
        Stop::Reported
    }
}

impl From<Diagnostic> for Stop {
    fn from(fault: Diagnostic) -> Stop {
        Stop::Fault(fault)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Output(error)
    }
}

pub type Done = Result<(), Stop>;

pub struct Console {
    pub out: Visible<BufWriter<io::Stdout>>,
    /// Diagnostics that have yet to be printed.
    pub report: Report,
}

impl Console {
    pub fn flush_report(&mut self) {
        terminal::report(&std::mem::take(&mut self.report));
    }
}

/// It draws on standard error, and only when that is a terminal.
pub fn progress_bar(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style)
}
