//! Map files: one character for each cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::levels::{self, Level, Meaning};
use super::looks::resource;
use super::{Diagnostic, Fields, Kinds, Node, Report, Reported, Source, Span, runs};
use crate::limits;
use crate::world::{Cell, KindId, Shape};

/// The `map` section of a ruleset.
#[derive(Debug)]
pub struct MapFormat {
    pub file: Option<Node>,
    /// What each character puts in its cell. With a space among them, short rows are filled up with it.
    pub legend: Vec<(char, Vec<KindId>)>,
    pub levels: Option<LevelFormat>,
}

#[derive(Clone, Copy, Debug)]
pub struct LevelFormat {
    /// A character that every row has, which tells rows from prose.
    pub marker: Option<char>,
}

fn one_character(text: &str, span: &Span) -> Result<char, Diagnostic> {
    text.parse().map_err(|_| span.error(format!("expected one character, found `{text}`")))
}

impl MapFormat {
    pub(super) fn read(fields: &mut Fields, kinds: &Kinds) -> MapFormat {
        MapFormat {
            file: fields.get("file", |node| resource(node.text()?, node).map(|_| node.clone())),
            legend: fields.table("legend", limits::ENTRIES, |_, glyph, node| {
                let kind = |node: &Node| kinds.named(node.text()?).map_err(|cause| node.span.error(cause));
                let mut kinds = node.list(kind)?;
                kinds.retain(|&kind| kind != KindId::NOTHING);
                Ok((one_character(glyph, &node.key_span(glyph))?, kinds))
            }),
            levels: fields.section_if("levels", |fields| LevelFormat {
                marker: fields.get("marker", |node| one_character(node.text()?, &node.span)),
            }),
        }
    }

    /// The character's place in the legend. An upper-case letter with no meaning of its own reads as lower case.
    pub fn glyph(&self, character: char) -> Option<u8> {
        let find = |wanted: char| self.legend.iter().position(|&(glyph, _)| glyph == wanted).map(|at| at as u8);
        // Text pasted from a web page has no-break spaces.
        find(character).or_else(|| find(if character == '\u{a0}' { ' ' } else { character.to_lowercase().next()? }))
    }

    fn levels_in<'a>(&self, text: &'a str) -> Vec<Level<'a>> {
        if let Some(format) = self.levels {
            let meaning =
                |glyph: u8| if self.legend[usize::from(glyph)].1.is_empty() { Meaning::Blank } else { Meaning::Thing };
            return levels::split(text, format.marker, |character| {
                self.glyph(character).map_or(Meaning::Unknown, meaning)
            });
        }
        let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
        let rows = lines.iter().position(|line| !line.is_empty()).zip(lines.iter().rposition(|line| !line.is_empty()));
        rows.map(|(first, last)| Level { title: "", rows: lines[first..=last].to_vec() }).into_iter().collect()
    }

    /// A level's characters row by row, each as its slice of the file. `None` when it is past the size limit.
    fn characters<'a>(&self, level: &Level<'a>) -> Option<Vec<Vec<&'a str>>> {
        let (mut rows, mut room) = (Vec::new(), limits::BOARD_CELLS + limits::BOARD_SIDE as usize);
        for line in &level.rows {
            let parts = runs::unpack(line, room, |character| self.is_packing(character))?;
            room = room.checked_sub(parts.len().max(1))?;
            let is_break = |part: &&str| *part == "|" && self.is_packing('|');
            let parts = parts.split_last().filter(|(last, _)| is_break(last)).map_or(&parts[..], |(_, rest)| rest);
            rows.extend(parts.split(is_break).map(<[_]>::to_vec));
        }
        Some(rows)
    }

    /// Marked collections may pack their rows, with characters that mean nothing else.
    fn is_packing(&self, character: char) -> bool {
        self.levels.is_some_and(|format| format.marker.is_some()) && self.glyph(character).is_none()
    }
}

/// One level of a map file.
#[derive(Debug)]
pub struct Map {
    pub source: Arc<Source>,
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
        source: &Arc<Source>,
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
        let rows = report.take(format.characters(chosen).ok_or_else(too_large))?;
        let filler = format.glyph(' ');
        let mut faults = check_characters(source, format, &rows);
        if filler.is_none() {
            faults.extend(check_lengths(source, &rows, &chosen.rows));
        }
        if let Some(reported) = faults.into_iter().map(|fault| report.add(fault)).last() {
            return Err(reported);
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let shape =
            report.take(Shape::new(width as i64, rows.len() as i64, wraps).map_err(|cause| start.error(cause)))?;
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
        Ok(Map { source: source.clone(), title: chosen.title.to_owned(), levels: levels.len(), lines, shape, cells })
    }

    /// Each cell in reading order, with what the map puts there.
    pub fn contents<'a>(&'a self, format: &'a MapFormat) -> impl Iterator<Item = (Cell, &'a [KindId])> {
        let kinds = self.cells.iter().map(|&(glyph, _)| &*format.legend[usize::from(glyph)].1);
        kinds.enumerate().map(|(number, kinds)| (self.shape.cell(number), kinds))
    }

    pub fn span_of(&self, cell: Cell) -> Span {
        let rest = &self.source.text[self.cells[self.shape.number(cell).unwrap_or(0)].1 as usize..];
        self.source.span_of(&rest[..rest.chars().next().map_or(0, char::len_utf8)])
    }

    /// Whether a file is written wholly in this format's characters.
    pub fn is_written_in(source: &Arc<Source>, format: &MapFormat) -> bool {
        let rows = format.levels_in(&source.text).first().and_then(|level| format.characters(level));
        rows.is_some_and(|rows| check_characters(source, format, &rows).is_empty())
    }
}

/// One error for each unknown character, where it first stands.
fn check_characters(source: &Arc<Source>, format: &MapFormat, rows: &[Vec<&str>]) -> Vec<Diagnostic> {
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
fn check_lengths(source: &Arc<Source>, rows: &[Vec<&str>], lines: &[&str]) -> Vec<Diagnostic> {
    let mut tally: BTreeMap<usize, usize> = BTreeMap::new();
    rows.iter().filter(|row| !row.is_empty()).for_each(|row| *tally.entry(row.len()).or_default() += 1);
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
