//! Reads the numbers on the command line.

use std::num::{IntErrorKind, ParseIntError};

/// Clap's own messages speak of types, and give ranges as Rust writes them.
pub fn whole_number(text: &str) -> Result<u64, String> {
    text.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "this number is too large".to_owned(),
        _ => "expected a whole number, 0 or more".to_owned(),
    })
}

pub fn number_from(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected a whole number from {least} to {most}"))
    }
}
