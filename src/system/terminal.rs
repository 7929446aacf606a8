//! The way to the terminal, through which no pack can send a control character.
//!
//! Writing to standard error never fails the program, even when it is closed.

use std::io::{self, Write};

use crate::source::{Report, visible_lines};

/// Spells out the control characters in what is written to it. Each write must be whole characters.
pub struct Visible<W>(pub W);

impl<W: Write> Write for Visible<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A trace is millions of short writes, nearly all of them plain.
        if bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
            self.0.write_all(bytes)?;
        } else {
            self.0.write_all(visible_lines(&String::from_utf8_lossy(bytes)).as_bytes())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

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
    if cfg!(test) { eprint!("{text}") } else { _ = Visible(io::stderr()).write_all(text.as_bytes()) }
}
