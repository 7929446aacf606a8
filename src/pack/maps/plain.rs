//! The plain format: the whole file is one level, with a line for each row.

use std::sync::Arc;

use super::common::{MapFormat, MapRules, NewLevel, OldFile, ParsedLevel};
use super::sok::write_lines;
use crate::source::{Diagnostic, TextFile, TextPart};

#[derive(Debug)]
pub struct Plain;

impl MapFormat for Plain {
    fn recognises(&self, _: &str, rules: &MapRules) -> bool {
        rules.levels.is_none()
    }

    fn read<'a>(&self, file: &'a Arc<TextFile>, _: &MapRules) -> Result<Vec<ParsedLevel<'a>>, Diagnostic> {
        let lines: Vec<&str> = file.text.lines().map(str::trim_end).collect();
        let Some(first) = lines.iter().position(|line| !line.is_empty()) else { return Ok(Vec::new()) };
        let last = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(first);
        Ok(vec![ParsedLevel::from_lines(&file.text, &lines[first..=last])])
    }

    fn write(&self, old: OldFile, levels: &[NewLevel]) -> Result<Vec<TextPart>, Diagnostic> {
        Ok(write_lines(old, levels))
    }
}
