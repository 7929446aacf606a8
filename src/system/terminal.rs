//! Standard error. Writing to it never fails the program, even when it is closed.

use std::io::{self, Write};

use crate::source::Report;

pub fn report(report: &Report) {
    write(&report.to_string());
}

/// What scripts printed.
pub fn lines(lines: &[String]) {
    for line in lines {
        write(&format!("{line}\n"));
    }
}

pub fn write(text: &str) {
    // The test harness captures only what goes through the macro.
    if cfg!(test) { eprint!("{text}") } else { _ = io::stderr().write_all(text.as_bytes()) }
}
