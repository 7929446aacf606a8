//! One level of a map file, checked against the legend.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::legend::MapFormat;
use crate::limits;
use crate::source::{Diagnostic, Report, Reported, Span, TextFile};
use crate::world::{Cell, KindId, Shape};

#[derive(Debug)]
pub struct Map {
    pub file: Arc<TextFile>,
    pub title: String,
    /// How many levels the file has.
    pub levels: usize,
    /// The level's lines as they stand in the file.
    pub lines: Vec<String>,
    pub shape: Shape,
    /// By cell: its place in the legend, and the byte of the file that put it there.
    cells: Vec<(u8, u32)>,
}

impl Map {
    /// `level` counts from 1.
    pub fn read(
        source: &Arc<TextFile>,
        format: &MapFormat,
        level: usize,
        wraps: (bool, bool),
        report: &mut Report,
    ) -> Result<Map, Reported> {
        let levels = format.levels_in(&source.text);
        let Some(chosen) = levels.get(level.wrapping_sub(1)) else {
            return Err(report.add(match levels.len() {
                0 => source.span_at(1, 1).error("this map has no rows"),
                count => Diagnostic::error(format!("there is no level {level}: {} has {count}", source.name)),
            }));
        };
        let start = source.span_of(chosen.rows[0]);
        let too_large =
            || start.error(format!("this map is past the board size limit of {} cells", limits::BOARD_CELLS));
        let rows = report.add_if_err(format.characters(chosen).ok_or_else(too_large))?;
        let filler = format.glyph(' ');
        let mut faults = check_characters(source, format, &rows);
        if filler.is_none() {
            faults.extend(check_lengths(source, &rows, &chosen.rows));
        }
        if let Some(reported) = faults.into_iter().map(|fault| report.add(fault)).last() {
            return Err(reported);
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let shape = report
            .add_if_err(Shape::new(width as i64, rows.len() as i64, wraps).map_err(|cause| start.error(cause)))?;
        let mut cells = Vec::with_capacity(shape.area());
        for row in &rows {
            let offset =
                |part: Option<&&str>| part.map_or(start.range.start, |part| source.span_of(part).range.start) as u32;
            let glyph = |part: &str| part.chars().next().and_then(|character| format.glyph(character));
            let cell = |x| {
                (row.get(x).map_or(filler, |part: &&str| glyph(part)).unwrap_or(0), offset(row.get(x).or(row.last())))
            };
            cells.extend((0..width).map(cell));
        }
        let lines = chosen.rows.iter().map(|&row| row.to_owned()).collect();
        Ok(Map { file: source.clone(), title: chosen.title.to_owned(), levels: levels.len(), lines, shape, cells })
    }

    /// Each cell in reading order, with what the map puts there.
    pub fn contents<'a>(&'a self, format: &'a MapFormat) -> impl Iterator<Item = (Cell, &'a [KindId])> {
        let kinds = self.cells.iter().map(|&(glyph, _)| &*format.legend[usize::from(glyph)].1);
        kinds.enumerate().map(|(number, kinds)| (self.shape.cell(number), kinds))
    }

    pub fn span_of(&self, cell: Cell) -> Span {
        let (_, offset) = self.cells[self.shape.number(cell).unwrap_or(0)];
        self.file.span_of_character(offset as usize)
    }

    /// Whether a file is written wholly in this format's characters.
    pub fn is_written_in(source: &Arc<TextFile>, format: &MapFormat) -> bool {
        let rows = format.levels_in(&source.text).first().and_then(|level| format.characters(level));
        rows.is_some_and(|rows| check_characters(source, format, &rows).is_empty())
    }
}

/// One error for each unknown character, where it first stands.
fn check_characters(source: &Arc<TextFile>, format: &MapFormat, rows: &[Vec<&str>]) -> Vec<Diagnostic> {
    let mut strangers: Vec<&str> = Vec::new();
    for &part in rows.iter().flatten().filter(|part| part.chars().any(|c| format.glyph(c).is_none())) {
        if strangers.len() < 8 && !strangers.contains(&part) {
            strangers.push(part);
        }
    }
    let error = |part: &str| {
        let shown = if part == " " { "a space".to_owned() } else { format!("`{}`", part.escape_debug()) };
        source.span_of(part).error(format!("this map has a character that the ruleset does not know: {shown}"))
    };
    let mut errors: Vec<Diagnostic> = strangers.into_iter().map(error).collect();
    if let Some(last) = errors.last_mut() {
        last.notes.push(format!("it knows {:?}", format.legend.iter().map(|&(glyph, _)| glyph).collect::<String>()));
    }
    errors
}

/// The most common length is taken to be the intended one.
fn check_lengths(source: &Arc<TextFile>, rows: &[Vec<&str>], lines: &[&str]) -> Vec<Diagnostic> {
    let mut tally: BTreeMap<usize, usize> = BTreeMap::new();
    for row in rows.iter().filter(|row| !row.is_empty()) {
        *tally.entry(row.len()).or_default() += 1;
    }
    let usual = tally.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(length, _)| length);
    let error = |(y, row): (usize, &Vec<&str>)| {
        let place = row.get(usual).or(row.last()).or(lines.get(y)).copied().unwrap_or(lines[0]);
        source.span_of(place).error(format!(
            "rows differ in length: row {} has {} cells, but most have {usual}",
            y + 1,
            row.len()
        ))
    };
    rows.iter().enumerate().filter(|(_, row)| row.len() != usual).take(3).map(error).collect()
}
