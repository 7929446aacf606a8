//! One level of a map file, checked against the legend.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::legend::MapRules;
use super::level::{Level, Mark};
use crate::limits;
use crate::source::{Diagnostic, Report, Reported, Span, TextFile};
use crate::world::{Cell, GridSize, KindId};

#[derive(Debug)]
pub struct Map {
    pub file: Arc<TextFile>,
    pub title: String,
    /// How many levels the file has.
    pub levels: usize,
    /// The level's lines, without their indent.
    pub lines: Vec<String>,
    pub lines_as_written: Vec<String>,
    pub grid_size: GridSize,
    /// By cell: its place in the legend, and the byte of the file that put it there.
    cells: Vec<(u8, u32)>,
}

impl Map {
    /// As if the level were alone in its file.
    pub(super) fn of_level(
        source: &Arc<TextFile>,
        format: &MapRules,
        level: &Level,
        wraps: (bool, bool),
        report: &mut Report,
    ) -> Result<Map, Reported> {
        let start = source.span_of_character(level.offset);
        if level.rows.is_empty() {
            return Err(report.add(start.error("this level has no rows")));
        }
        let too_large =
            || start.error(format!("this map is past the board size limit of {} cells", limits::BOARD_CELLS));
        let rows = report.add_if_err(format.marks(level).ok_or_else(too_large))?;
        let filler = format.glyph(' ');
        let mut faults = check_characters(source, format, &rows);
        if filler.is_none() {
            faults.extend(check_lengths(source, &rows, level));
        }
        if let Some(reported) = faults.into_iter().map(|fault| report.add(fault)).last() {
            return Err(reported);
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let grid_size = report
            .add_if_err(GridSize::new(width as i64, rows.len() as i64, wraps).map_err(|cause| start.error(cause)))?;
        let mut cells = Vec::with_capacity(grid_size.area());
        for row in &rows {
            for x in 0..width {
                let glyph = row.get(x).map_or(filler, |mark| format.glyph(mark.character));
                let offset = row.get(x).or(row.last()).map_or(level.offset, |mark| mark.offset);
                cells.push((glyph.unwrap_or(0), offset as u32));
            }
        }
        Ok(Map {
            file: source.clone(),
            title: level.title.clone(),
            levels: 1,
            lines: level.rows.iter().map(|row| row.cells().to_owned()).collect(),
            lines_as_written: level.rows.iter().map(|row| row.text.to_string()).collect(),
            grid_size,
            cells,
        })
    }

    /// Each cell in reading order, with what the map puts there.
    pub fn contents<'a>(&'a self, format: &'a MapRules) -> impl Iterator<Item = (Cell, &'a [KindId])> {
        let kinds = self.cells.iter().map(|&(glyph, _)| &*format.legend[usize::from(glyph)].1);
        kinds.enumerate().map(|(number, kinds)| (self.grid_size.cell(number), kinds))
    }

    pub fn span_of(&self, cell: Cell) -> Span {
        let (_, offset) = self.cells[self.grid_size.number(cell).unwrap_or(0)];
        self.file.span_of_character(offset as usize)
    }
}

/// One error for each unknown character, where it first stands.
fn check_characters(source: &Arc<TextFile>, format: &MapRules, rows: &[Vec<Mark>]) -> Vec<Diagnostic> {
    let mut strangers: Vec<Mark> = Vec::new();
    for &mark in rows.iter().flatten().filter(|mark| format.glyph(mark.character).is_none()) {
        if strangers.len() < 8 && strangers.iter().all(|known| known.character != mark.character) {
            strangers.push(mark);
        }
    }
    let error = |Mark { character, offset }| {
        let shown =
            if character == ' ' { "a space".to_owned() } else { format!("`{}`", character.to_string().escape_debug()) };
        let message = format!("this map has a character that the ruleset does not know: {shown}");
        source.span_of_character(offset).error(message)
    };
    let mut errors: Vec<Diagnostic> = strangers.into_iter().map(error).collect();
    if let Some(last) = errors.last_mut() {
        last.notes.push(format!("it knows {:?}", format.legend.iter().map(|&(glyph, _)| glyph).collect::<String>()));
    }
    errors
}

/// The most common length is taken to be the intended one.
fn check_lengths(source: &Arc<TextFile>, rows: &[Vec<Mark>], level: &Level) -> Vec<Diagnostic> {
    let mut tally: BTreeMap<usize, usize> = BTreeMap::new();
    for row in rows.iter().filter(|row| !row.is_empty()) {
        *tally.entry(row.len()).or_default() += 1;
    }
    let usual = tally.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(length, _)| length);
    let error = |(y, row): (usize, &Vec<Mark>)| {
        let line_start = level.rows.get(y).map_or(level.offset, |line| line.offset);
        let offset = row.get(usual).or(row.last()).map_or(line_start, |mark| mark.offset);
        source.span_of_character(offset).error(format!(
            "rows differ in length: row {} has {} cells, but most have {usual}",
            y + 1,
            row.len()
        ))
    };
    rows.iter().enumerate().filter(|(_, row)| row.len() != usual).take(3).map(error).collect()
}
