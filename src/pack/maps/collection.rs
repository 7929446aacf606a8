//! A map file, cut into its levels by the format that it has.

use std::sync::Arc;

use super::foreign::foreign_format_error;
use super::grid::Map;
use super::indent::drop_indents;
use super::legend::MapRules;
use super::level::Level;
use super::plain::plain_level;
use super::slc::{is_slc, slc_levels};
use super::sok::sok_levels;
use crate::source::{Diagnostic, Report, Reported, TextFile};

pub struct Collection<'a> {
    file: &'a Arc<TextFile>,
    format: &'a MapRules,
    /// At least one.
    levels: Vec<Level<'a>>,
}

impl<'a> Collection<'a> {
    pub fn read(file: &'a Arc<TextFile>, format: &'a MapRules) -> Result<Collection<'a>, Diagnostic> {
        let levels = cut_into_levels(file, format)?;
        if levels.is_empty() {
            let cause = if file.text.trim().is_empty() {
                "the file is empty"
            } else {
                "a row is a line that has only the characters of the ruleset's `map.legend`"
            };
            return Err(file.span_at(1, 1).error("this map has no rows").note(cause));
        }
        Ok(Collection { file, format, levels })
    }

    /// For a level that has been cut out of its file before, so that every line is a row.
    pub fn of_rows(file: &'a Arc<TextFile>, format: &'a MapRules) -> Collection<'a> {
        let lines: Vec<&str> = file.text.split('\n').collect();
        Collection { file, format, levels: vec![Level::of_lines(&file.text, &lines)] }
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// `number` counts from 1.
    pub fn map(&self, number: usize, wraps: (bool, bool), report: &mut Report) -> Result<Map, Reported> {
        let count = self.levels.len();
        let Some(level) = self.levels.get(number.wrapping_sub(1)) else {
            let message = format!("there is no level {number}: {} has {count}", self.file.name);
            return Err(report.add(Diagnostic::error(message)));
        };
        let mut map = Map::of_level(self.file, self.format, level, wraps, report)?;
        map.levels = count;
        Ok(map)
    }

    /// Whether the first level is written wholly in the legend's characters.
    pub fn fits_legend(&self) -> bool {
        self.format.knows_all_of(&self.levels[0])
    }
}

/// There may be none.
pub(super) fn cut_into_levels<'a>(file: &'a Arc<TextFile>, format: &MapRules) -> Result<Vec<Level<'a>>, Diagnostic> {
    let is_slc = is_slc(&file.text);
    let mut levels = match format.levels {
        Some(_) if is_slc => slc_levels(file)?,
        Some(_) => sok_levels(&file.text, format),
        None => plain_level(&file.text).into_iter().collect(),
    };
    drop_indents(&mut levels, format);
    let is_of_known_format = format.levels.is_some() && is_slc && !levels.is_empty();
    if !is_of_known_format
        && let Some(error) = foreign_format_error(file)
        && !levels.iter().any(|level| format.knows_all_of(level))
    {
        return Err(error);
    }
    Ok(levels)
}
