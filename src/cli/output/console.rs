//! The output and diagnostics of a command, its error type, and the table of `--profile`.

use std::io::{self, BufWriter};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::script::{FunctionStats, Profile, ProfiledFunction};
use crate::source::{Diagnostic, Report, Reported};
use crate::system::{EscapingWriter, terminal};

/// Why a command stopped early.
pub enum CommandError {
    /// The cause is in the console's report, or was printed.
    Reported,
    Diagnostic(Diagnostic),
    Output(io::Error),
}

impl From<Reported> for CommandError {
    fn from(_: Reported) -> CommandError {
        CommandError::Reported
    }
}

impl From<Diagnostic> for CommandError {
    fn from(error: Diagnostic) -> CommandError {
        CommandError::Diagnostic(error)
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> CommandError {
        CommandError::Output(error)
    }
}

pub type CommandResult<T = ()> = Result<T, CommandError>;

/// Stops a command with an error message.
pub fn fail<T>(message: impl Into<String>) -> CommandResult<T> {
    Err(Diagnostic::error(message).into())
}

pub struct Console {
    pub out: EscapingWriter<BufWriter<io::Stdout>>,
    /// Diagnostics that have yet to be printed.
    pub report: Report,
}

impl Console {
    pub fn flush_report(&mut self) {
        terminal::print_report(&std::mem::take(&mut self.report));
    }
}

/// Creates a progress bar, which draws on standard error only if that is a terminal.
pub fn progress_bar(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style)
}

pub fn profile_table(profile: &Profile) -> Vec<String> {
    let functions = profile.functions();
    if functions.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![format!("{:>10} {:>7} {:>10} {:>10}  function", "calls", "reused", "own ms", "total ms")];
    for (function, stats) in &functions {
        lines.push(profile_row(function, stats));
        lines.extend(profile_remarks(stats).map(|remark| format!("{:44}{remark}", "")));
    }
    lines
}

fn profile_row(function: &ProfiledFunction, stats: &FunctionStats) -> String {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
    // Rounded down, so that 100% means all.
    let reused = stats.reused * 100 / stats.calls;
    let (own, total) = (milliseconds(stats.own_time), milliseconds(stats.time));
    format!("{:>10} {reused:>6}% {own:>10.2} {total:>10.2}  {} at {}", stats.calls, function.name, function.location)
}

fn profile_remarks(stats: &FunctionStats) -> impl Iterator<Item = String> {
    let interpreted = stats.why_interpreted.iter().map(|reason| format!("interpreted, because {reason}"));
    interpreted.chain(stats.uncacheable_reasons.iter().map(|reason| format!("not reused when {}", reason.describe())))
}
