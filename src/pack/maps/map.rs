//! One level of a map file, checked against the legend.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::common::{MapRules, ParsedCell, ParsedLevel};
use crate::limits;
use crate::source::{Diagnostic, Report, Reported, Span, TextFile};
use crate::world::{Cell, GridSize, KindId};

/// The starting board of one level. The legend knows every character in it.
#[derive(Debug)]
pub struct Map {
    pub file: Arc<TextFile>,
    pub title: String,
    /// How many levels the file has.
    // RENAME levels -> level_count
    pub levels: usize,
    /// The level's lines, without their indent.
    pub lines: Vec<String>,
    /// The level's lines, with their indent.
    pub lines_as_written: Vec<String>,
    pub grid_size: GridSize,
    /// For each cell in reading order, its index in the legend and its byte offset in the file.
    cells: Vec<(u8, u32)>,
}

impl Map {
    /// Checks a level of `file` against the legend. The map's `level_count` is 1 until the caller sets it.
    pub(super) fn from_level(
        file: &Arc<TextFile>,
        rules: &MapRules,
        level: &ParsedLevel,
        wraps: (bool, bool),
        report: &mut Report,
    ) -> Result<Map, Reported> {
        let start = file.span_of_character(level.offset);
        if level.rows.is_empty() {
            return Err(report.add(start.error("this level has no rows")));
        }
        let too_large =
            || start.error(format!("this map is past the board size limit of {} cells", limits::BOARD_CELLS));
        let rows = report.add_if_err(rules.expanded_cells(level).ok_or_else(too_large))?;
        let filler = rules.legend_index(' ');
        let mut errors = check_characters(file, rules, &rows);
        if filler.is_none() {
            errors.extend(check_lengths(file, &rows, level));
        }
        if let Some(reported) = errors.into_iter().map(|error| report.add(error)).last() {
            return Err(reported);
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let grid_size = report
            .add_if_err(GridSize::new(width as i64, rows.len() as i64, wraps).map_err(|cause| start.error(cause)))?;
        let mut cells = Vec::with_capacity(grid_size.area());
        for row in &rows {
            for x in 0..width {
                let entry = row.get(x).map_or(filler, |cell| rules.legend_index(cell.character));
                let offset = row.get(x).or(row.last()).map_or(level.offset, |cell| cell.offset);
                cells.push((entry.unwrap_or(0), offset as u32));
            }
        }
        Ok(Map {
            file: file.clone(),
            title: level.title.clone(),
            levels: 1,
            lines: level.rows.iter().map(|row| row.cells().to_owned()).collect(),
            lines_as_written: level.rows.iter().map(|row| row.text.to_string()).collect(),
            grid_size,
            cells,
        })
    }

    /// Each cell in reading order, with the kinds that the map puts there.
    pub fn contents<'a>(&'a self, rules: &'a MapRules) -> impl Iterator<Item = (Cell, &'a [KindId])> {
        let kinds = self.cells.iter().map(|&(entry, _)| &*rules.legend[usize::from(entry)].1);
        kinds.enumerate().map(|(number, kinds)| (self.grid_size.cell(number), kinds))
    }

    /// Where a cell's character is in the file.
    pub fn span_of(&self, cell: Cell) -> Span {
        let (_, offset) = self.cells[self.grid_size.number(cell).unwrap_or(0)];
        self.file.span_of_character(offset as usize)
    }
}

/// Returns an error at the first use of each unknown character, for up to 8 characters.
fn check_characters(file: &Arc<TextFile>, rules: &MapRules, rows: &[Vec<ParsedCell>]) -> Vec<Diagnostic> {
    let mut unknown: Vec<ParsedCell> = Vec::new();
    for &cell in rows.iter().flatten().filter(|cell| !rules.knows(cell.character)) {
        if unknown.len() < 8 && unknown.iter().all(|other| other.character != cell.character) {
            unknown.push(cell);
        }
    }
    let error = |ParsedCell { character, offset }| {
        let shown =
            if character == ' ' { "a space".to_owned() } else { format!("`{}`", character.to_string().escape_debug()) };
        let message = format!("this map has a character that the ruleset does not know: {shown}");
        file.span_of_character(offset).error(message)
    };
    let mut errors: Vec<Diagnostic> = unknown.into_iter().map(error).collect();
    if let Some(last) = errors.last_mut() {
        last.notes.push(format!("it knows {:?}", String::from_iter(rules.characters())));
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
