//! All the levels of a map file, whatever its format.

use std::sync::Arc;

use super::common::{MapRules, ParsedLevel};
use super::formats::read_levels;
use super::map::Map;
use super::slc::exact_slc_text;
use crate::source::{Diagnostic, Report, Reported, TextFile};

/// A map file that is split into its levels, of which it has at least one. `map` checks a level and returns it.
pub struct Collection<'a> {
    file: &'a Arc<TextFile>,
    rules: &'a MapRules,
    levels: Vec<ParsedLevel<'a>>,
}

impl<'a> Collection<'a> {
    pub fn read(file: &'a Arc<TextFile>, rules: &'a MapRules) -> Result<Collection<'a>, Diagnostic> {
        let levels = read_levels(file, rules)?;
        if levels.is_empty() {
            let cause = if file.text.trim().is_empty() {
                "the file is empty"
            } else {
                "a row is a line that has only the characters of the ruleset's `map.legend`"
            };
            return Err(file.span_at(1, 1).error("this map has no rows").note(cause));
        }
        Ok(Collection { file, rules, levels })
    }

    /// Makes a collection of one level, from a text in which every line is a row, such as a level in a replay.
    // RENAME of_rows -> from_rows
    pub fn of_rows(file: &'a Arc<TextFile>, rules: &'a MapRules) -> Collection<'a> {
        let lines: Vec<&str> = file.text.split('\n').collect();
        Collection { file, rules, levels: vec![ParsedLevel::from_lines(&file.text, &lines)] }
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// Checks a level against the legend, and returns its map. `number` counts from 1.
    pub fn map(&self, number: usize, wraps: (bool, bool), report: &mut Report) -> Result<Map, Reported> {
        let count = self.levels.len();
        let Some(level) = self.levels.get(number.wrapping_sub(1)) else {
            let message = format!("there is no level {number}: {} has {count}", self.file.name);
            return Err(report.add(Diagnostic::error(message)));
        };
        let mut map = Map::from_level(self.file, self.rules, level, wraps, report)?;
        map.levels = count;
        Ok(map)
    }

    /// Whether the legend knows every character of the first level.
    pub fn fits_legend(&self) -> bool {
        self.rules.knows_all_of(&self.levels[0])
    }
}

/// The title and rows of a level, independent of any file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelRows {
    pub title: String,
    /// The rows have no indent, so they are the same however the file lays the level out.
    pub rows: Vec<String>,
}

impl LevelRows {
    pub(super) fn from_level(level: &ParsedLevel) -> LevelRows {
        LevelRows { title: level.title.clone(), rows: level.rows.iter().map(|row| row.cells().to_owned()).collect() }
    }

    // RENAME of_map -> from_map
    pub fn of_map(map: &Map) -> LevelRows {
        LevelRows { title: map.title.clone(), rows: map.lines.clone() }
    }

    /// Reads every level of a file, without checking it against the legend.
    // RENAME all_in -> read_all
    pub fn all_in(file: &Arc<TextFile>, rules: &MapRules) -> Result<Vec<LevelRows>, Diagnostic> {
        Ok(read_levels(file, rules)?.iter().map(LevelRows::from_level).collect())
    }

    /// Writes the text of a collection that is read back with exactly these rows.
    // RENAME to_slc -> to_collection_text
    pub fn to_slc(levels: &[LevelRows]) -> String {
        exact_slc_text(levels.iter().map(|level| (&*level.title, &*level.rows)))
    }
}
