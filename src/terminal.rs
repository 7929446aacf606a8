//! Standard error. Writing to it never fails the program, even when it is closed.

use std::io::{self, Write};

use crate::pack::Report;

pub fn report(report: &Report) {
    _ = io::stderr().write_all(report.to_string().as_bytes());
}

/// What scripts printed.
pub fn lines(lines: &[String]) {
    for line in lines {
        _ = writeln!(io::stderr(), "{line}");
    }
}
