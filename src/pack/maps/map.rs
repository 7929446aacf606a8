//! The levels of a map file, whatever its format, and the check of a level against the legend.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::common::{LevelData, MapRules, ParsedCell, ParsedLevel};
use super::formats::read_levels;
use super::slc::exact_slc_text;
use crate::limits::MAX_BOARD_CELLS;
use crate::source::{Diagnostic, Report, Reported, Span, TextFile};
use crate::world::{Cell, GridSize, KindId, Value};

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
    pub fn from_rows(file: &'a Arc<TextFile>, rules: &'a MapRules) -> Collection<'a> {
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
        let (file, rules) = (self.file, self.rules);
        let start = file.span_of_character(level.offset);
        if level.rows.is_empty() {
            return Err(report.add(start.error("this level has no rows")));
        }
        let too_large = || start.error(format!("this map is past the board size limit of {MAX_BOARD_CELLS} cells"));
        let rows = report.add_if_err(rules.expanded_cells(level).ok_or_else(too_large))?;
        let filler = rules.legend_index(' ');
        let mut errors = check_characters(file, rules, &rows);
        errors.extend(rules.data.errors_in(&level.data, file));
        if filler.is_none() {
            errors.extend(check_lengths(file, &rows, level));
        }
        if let Some(reported) = errors.into_iter().map(|error| report.add(error)).last() {
            return Err(reported);
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let grid_size = GridSize::new(width as i64, rows.len() as i64, wraps);
        let grid_size = report.add_if_err(grid_size.map_err(|cause| start.error(cause)))?;
        let mut cells = Vec::with_capacity(grid_size.cell_count());
        for row in &rows {
            for x in 0..width {
                let entry = row.get(x).map_or(filler, |cell| rules.legend_index(cell.character));
                let offset = row.get(x).or(row.last()).map_or(level.offset, |cell| cell.offset);
                cells.push((entry.unwrap_or(0), offset as u32));
            }
        }
        let data = LevelData::of(&level.data);
        let values = report.add_if_err(rules.data.values(&data).map_err(|cause| start.error(cause)))?;
        Ok(Map {
            file: file.clone(),
            title: level.title.clone(),
            level_count: count,
            lines: level.rows.iter().map(|row| row.cells().to_owned()).collect(),
            lines_as_written: level.rows.iter().map(|row| row.text.to_string()).collect(),
            data,
            is_cut_out: false,
            values,
            grid_size,
            cells,
        })
    }

    /// Whether the legend knows every character of the first level.
    pub fn fits_legend(&self) -> bool {
        self.rules.knows_all_of(&self.levels[0])
    }
}

/// The title, rows and data of a level, independent of any file. Replays and saves store it, in a `RecordedMapSet`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelRows {
    pub title: String,
    /// The rows have no indent, so they are the same however the file lays the level out.
    pub rows: Vec<String>,
    #[serde(default, skip_serializing_if = "LevelData::is_empty")]
    pub data: LevelData,
}

impl LevelRows {
    pub(super) fn from_level(level: &ParsedLevel) -> LevelRows {
        let rows = level.rows.iter().map(|row| row.cells().to_owned()).collect();
        LevelRows { title: level.title.clone(), rows, data: LevelData::of(&level.data) }
    }

    pub fn from_map(map: &Map) -> LevelRows {
        LevelRows { title: map.title.clone(), rows: map.lines.clone(), data: map.data.clone() }
    }

    /// What a game on this level depends on, which is all but the title.
    pub fn content(&self) -> (&[String], &LevelData) {
        (&self.rows, &self.data)
    }

    /// Reads every level of a file, without checking it against the legend.
    pub fn read_all(file: &Arc<TextFile>, rules: &MapRules) -> Result<Vec<LevelRows>, Diagnostic> {
        Ok(read_levels(file, rules)?.iter().map(LevelRows::from_level).collect())
    }

    /// Writes the text of a collection that is read back with exactly these rows.
    pub fn to_collection_text(levels: &[LevelRows]) -> String {
        exact_slc_text(levels.iter().map(|level| (&*level.title, &*level.rows, &level.data)))
    }
}

/// The starting board of one level. The legend knows every character in it.
#[derive(Debug)]
pub struct Map {
    pub file: Arc<TextFile>,
    pub title: String,
    /// How many levels the file has.
    pub level_count: usize,
    /// The level's lines, without their indent.
    pub lines: Vec<String>,
    /// The level's lines, with their indent.
    pub lines_as_written: Vec<String>,
    /// The level data that the level sets.
    pub data: LevelData,
    /// Whether `file` has only the rows, because the level was cut out of its own file.
    is_cut_out: bool,
    /// The value of each field of the ruleset's `map.data` in this level.
    pub values: Arc<[Value]>,
    pub grid_size: GridSize,
    /// For each cell in reading order, its index in the legend and its byte offset in the file.
    cells: Vec<(u8, u32)>,
}

impl Map {
    /// Gives a map that was made from bare rows the title and data of its level.
    pub fn described_as(self, title: &str, data: &LevelData, rules: &MapRules) -> Result<Map, Diagnostic> {
        let values = rules.data.values(data).map_err(Diagnostic::error)?;
        Ok(Map { title: title.to_owned(), data: data.clone(), values, is_cut_out: true, ..self })
    }

    /// The text that this map can be read from again, with its data.
    pub fn file_with_data(&self) -> Arc<TextFile> {
        if !self.is_cut_out || self.data.is_empty() {
            return self.file.clone();
        }
        TextFile::new(&self.file.name, self.data.to_lines() + self.file.text.as_str())
    }

    /// What a game on this map depends on, as in `LevelRows::content`.
    pub fn content(&self) -> (&[String], &LevelData) {
        (&self.lines, &self.data)
    }

    /// Each cell in reading order, with the kinds that the map puts there.
    pub fn contents<'a>(&'a self, rules: &'a MapRules) -> impl Iterator<Item = (Cell, &'a [KindId])> {
        let kinds = self.cells.iter().map(|&(entry, _)| &*rules.legend[usize::from(entry)].1);
        kinds.enumerate().map(|(index, kinds)| (self.grid_size.cell_at(index), kinds))
    }

    /// Where a cell's character is in the file.
    pub fn span_of(&self, cell: Cell) -> Span {
        let (_, offset) = self.cells[self.grid_size.index_of(cell).unwrap_or(0)];
        self.file.span_of_character(offset as usize)
    }
}

/// Returns an error at the first use of each character that the legend lacks.
fn check_characters(file: &Arc<TextFile>, rules: &MapRules, rows: &[Vec<ParsedCell>]) -> Vec<Diagnostic> {
    let unknown = rules.first_unknown(rows.iter().flatten().map(|cell| (cell.offset, cell.character)));
    let error = |(offset, character): (usize, char)| {
        let shown =
            if character == ' ' { "a space".to_owned() } else { format!("`{}`", character.to_string().escape_debug()) };
        let message = format!("this map has a character that the ruleset does not know: {shown}");
        file.span_of_character(offset).error(message)
    };
    let mut errors: Vec<Diagnostic> = unknown.into_iter().map(error).collect();
    if let Some(last) = errors.last_mut() {
        last.notes.push(format!("the ruleset's `map.legend` has {:?}", String::from_iter(rules.characters())));
        if rules.levels.is_none() && file.text.lines().any(|line| line.starts_with(';')) {
            last.notes.push("if the file holds several levels, add `levels: ()` to the ruleset's `map`".to_owned());
        }
    }
    errors
}

/// Returns errors for the first 3 rows that do not have the most common length.
fn check_lengths(file: &Arc<TextFile>, rows: &[Vec<ParsedCell>], level: &ParsedLevel) -> Vec<Diagnostic> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for row in rows.iter().filter(|row| !row.is_empty()) {
        *counts.entry(row.len()).or_default() += 1;
    }
    let usual = counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(length, _)| length);
    let error = |(y, row): (usize, &Vec<ParsedCell>)| {
        let line_start = level.rows.get(y).map_or(level.offset, |line| line.offset);
        let offset = row.get(usual).or(row.last()).map_or(line_start, |cell| cell.offset);
        let message = format!("rows differ in length: row {} has {} cells, but most have {usual}", y + 1, row.len());
        file.span_of_character(offset).error(message)
    };
    rows.iter().enumerate().filter(|(_, row)| row.len() != usual).take(3).map(error).collect()
}
