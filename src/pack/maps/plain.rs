//! The plain format: the whole file is one level, with a line for each row. Level data stand above or below them.

use std::sync::Arc;

use super::common::{MapFormat, MapRules, NewLevel, OldFile, ParsedLevel};
use super::sok::{datum_in, name_and_value, stray_data_lines, write_lines};
use crate::source::{Diagnostic, TextFile, TextPart};

#[derive(Debug)]
pub struct Plain;

impl MapFormat for Plain {
    fn recognises(&self, _: &str, rules: &MapRules) -> bool {
        rules.levels.is_none()
    }

    fn read<'a>(&self, file: &'a Arc<TextFile>, rules: &MapRules) -> Result<Vec<ParsedLevel<'a>>, Diagnostic> {
        let lines: Vec<&str> = file.text.lines().map(str::trim_end).collect();
        // A line with a misspelt name is no row either, so that it gets a warning about that name.
        let is_datum = |line: &str| {
            !rules.data.is_empty() && name_and_value(line).is_some() && !line.trim().chars().all(|c| rules.knows(c))
        };
        let is_row = |line: &&str| !line.is_empty() && !is_datum(line);
        let Some(first) = lines.iter().position(is_row) else { return Ok(Vec::new()) };
        let last = lines.iter().rposition(is_row).unwrap_or(first);
        if let Some(line) = lines[first..=last].iter().find(|line| is_datum(line)) {
            return Err(file.span_of(line.trim()).error("level data must stand above or below all the rows"));
        }
        let mut level = ParsedLevel::from_lines(&file.text, &lines[first..=last]);
        for datum in
            lines[..first].iter().chain(&lines[last + 1..]).filter_map(|line| datum_in(&file.text, line, rules))
        {
            let line = datum.range.clone();
            level.add_datum(datum, line);
        }
        Ok(vec![level])
    }

    fn write(&self, old: OldFile, levels: &[NewLevel]) -> Result<Vec<TextPart>, Diagnostic> {
        Ok(write_lines(old, levels))
    }

    fn stray_data(&self, file: &Arc<TextFile>, rules: &MapRules) -> Vec<Diagnostic> {
        stray_data_lines(file, rules)
    }
}
