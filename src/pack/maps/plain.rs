//! The plain format: a file that is one level, with a line for each row.

use super::level::Level;

/// `None` when the file is blank.
pub fn plain_level(text: &str) -> Option<Level<'_>> {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let first = lines.iter().position(|line| !line.is_empty())?;
    let last = lines.iter().rposition(|line| !line.is_empty())?;
    Some(Level::of_lines(text, &lines[first..=last]))
}
