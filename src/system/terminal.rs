//! Writes to the terminal with control characters escaped, so that a pack cannot send it commands.
//!
//! Writing to standard error never fails the program, even when it is closed.

use std::io::{self, Write};

use crate::source::{Report, escape_controls_in_lines};

/// A writer that replaces control characters with visible escapes. Each write must consist of whole characters.
pub struct EscapingWriter<W>(pub W);

impl<W: Write> Write for EscapingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A trace is millions of short writes, nearly all of them plain.
        if bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
            self.0.write_all(bytes)?;
        } else {
            self.0.write_all(escape_controls_in_lines(&String::from_utf8_lossy(bytes)).as_bytes())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn print_report(report: &Report) {
    print(&report.to_string());
}

/// Prints lines, such as a script's output, on standard error.
pub fn print_lines(lines: &[String]) {
    for line in lines {
        print(&format!("{line}\n"));
    }
}

pub fn print(text: &str) {
    // The test harness captures only what goes through the macro.
    if cfg!(test) { eprint!("{text}") } else { _ = EscapingWriter(io::stderr()).write_all(text.as_bytes()) }
}
