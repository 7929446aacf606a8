//! A map file as it was saved, and the same file with some of its levels changed.

use std::ops::Range;

use super::collection::cut_into_levels;
use super::gaps::Gaps;
use super::legend::MapRules;
use super::level::Level;
use super::line_writing::Lines;
use super::notation::{Edit, Notation};
use super::slc::is_slc;
use super::slc_writing::Elements;
use crate::limits;
use crate::source::{Diagnostic, SavedText, TextPart, decode};

#[derive(Debug)]
pub struct MapFile {
    saved: SavedText,
    /// There may be none.
    levels: Vec<Level<'static>>,
    is_slc: bool,
}

/// One level of the file that is to be written.
pub struct WantedLevel<'a> {
    /// The place of the level that it keeps the text of, comments and solutions included.
    pub origin: Option<usize>,
    /// `None` keeps those of its origin.
    pub rows: Option<Vec<String>>,
    pub title: Option<&'a str>,
}

impl MapFile {
    pub fn read(name: &str, bytes: Vec<u8>, format: &MapRules) -> Result<MapFile, Diagnostic> {
        let file = format.best_reading(decode(name, &bytes)?);
        let levels = cut_into_levels(&file, format)?;
        let levels: Vec<Level> = levels.into_iter().map(Level::into_owned).collect();
        let is_slc = format.levels.is_some() && is_slc(&file.text);
        if let Some(pair) = levels.windows(2).find(|pair| pair[0].whole.end > pair[1].whole.start) {
            return Err(file.span_of_character(pair[1].offset).error("this level lies inside another"));
        }
        Ok(MapFile { saved: SavedText::new(bytes, file)?, levels, is_slc })
    }

    pub fn name(&self) -> &str {
        &self.saved.file.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.saved.bytes
    }

    pub fn is_slc(&self) -> bool {
        self.is_slc
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// Levels count from 0 here.
    pub fn title(&self, level: usize) -> &str {
        &self.levels[level].title
    }

    /// Whether a level's title is written in its own text. An untitled level may be read as named by the text above it.
    pub fn owns_title(&self, level: usize) -> bool {
        self.levels[level].title_part.is_some()
    }

    pub fn has_rows(&self, level: usize) -> bool {
        !self.levels[level].rows.is_empty()
    }

    /// The characters of its rows, known to the legend or not. `None` when it is past the size limit.
    pub fn rows(&self, level: usize, format: &MapRules) -> Option<Vec<String>> {
        let marks = format.marks(&self.levels[level])?;
        Some(marks.iter().map(|row| row.iter().map(|mark| mark.character).collect()).collect())
    }

    /// Whether two levels are spelt alike, but for their indent.
    pub fn has_same_lines(&self, level: usize, other: &MapFile, others_level: usize) -> bool {
        let lines = |level: &Level| Vec::from_iter(level.rows.iter().map(|row| row.text.trim_start().to_owned()));
        lines(&self.levels[level]) == lines(&other.levels[others_level])
    }

    /// The bytes of the file with these levels in place of its own.
    pub fn rewritten(&self, wanted: &[WantedLevel], format: &MapRules) -> Result<Vec<u8>, Diagnostic> {
        let text = &*self.saved.file.text;
        let levels = &*self.levels;
        let notation: &dyn Notation = if self.is_slc && !levels.is_empty() {
            &Elements { text, levels }
        } else {
            &Lines { text, levels, format }
        };
        let parts_of_level = |index: usize| self.parts_of(&wanted[index], notation, format);
        let parts = if levels.is_empty() {
            appended(text, (0..wanted.len()).map(parts_of_level), notation)
        } else {
            let origins: Vec<Option<usize>> = wanted.iter().map(|level| level.origin).collect();
            Gaps::new(text, levels, notation).around(&origins, parts_of_level)
        };
        let bytes = self.saved.rewritten(&parts)?;
        if bytes.len() > limits::TEXT_FILE_BYTES {
            let most = limits::TEXT_FILE_BYTES / limits::MIB;
            return Err(Diagnostic::error(format!("{} would be past the file size limit of {most} MiB", self.name())));
        }
        if self.is_slc {
            // A level may have left the element that declares its namespace.
            MapFile::read(self.name(), bytes.clone(), format)?;
        }
        Ok(bytes)
    }

    fn parts_of(&self, wanted: &WantedLevel, notation: &dyn Notation, format: &MapRules) -> Vec<TextPart> {
        let rows = wanted.rows.clone().map(|rows| notation.writable_rows(rows));
        let origin = wanted.origin.filter(|&origin| rows.is_none() || self.has_rows(origin));
        let Some(origin) = origin else {
            let title = wanted.title.or(wanted.origin.map(|origin| self.title(origin))).unwrap_or_default();
            return vec![TextPart::New(notation.added_level(&rows.unwrap_or_default(), title))];
        };
        let level = &self.levels[origin];
        let mut edits = Vec::new();
        if let Some(rows) = rows {
            // A packed line may hold several rows, and then matches none.
            let old = self.rows(origin, format).filter(|old| old.len() == level.rows.len()).unwrap_or_default();
            edits.extend(row_edits(level, &old, &rows, &self.saved.file.text, notation));
            edits.extend(notation.resized(level, &rows));
        }
        if let Some(title) = wanted.title.filter(|&title| title != level.title) {
            let edit = notation.retitled(level, title);
            // Of several insertions at one place, a heading comes before any row, and a field after them.
            edits.insert(if edit.part.start <= level.offset { 0 } else { edits.len() }, edit);
        }
        with_edits(level.whole.clone(), edits)
    }
}

/// The parts of a file that had no level, with new levels at its end.
fn appended(text: &str, levels: impl Iterator<Item = Vec<TextPart>>, notation: &dyn Notation) -> Vec<TextPart> {
    let mut parts = vec![TextPart::Kept(0..text.len())];
    if !text.trim().is_empty() && !text.ends_with("\n\n") {
        parts.push(TextPart::New(if text.ends_with('\n') { "\n" } else { "\n\n" }.to_owned()));
    }
    for (index, level) in levels.enumerate() {
        if index > 0 {
            parts.push(TextPart::New(notation.between_levels()));
        }
        parts.extend(level);
    }
    parts.push(TextPart::New("\n".to_owned()));
    parts
}

/// Rows that are the same at the top and bottom stay, and those in between are paired off.
fn row_edits(level: &Level, old: &[String], new: &[String], text: &str, notation: &dyn Notation) -> Vec<Edit> {
    let rows = &level.rows;
    let same_above = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let from_below = old[same_above..].iter().rev().zip(new[same_above..].iter().rev());
    let same_below = from_below.take_while(|(old, new)| old == new).count();
    let old_end = rows.len() - same_below;
    let new_end = new.len() - same_below;
    let paired_end = old_end.min(new_end);
    let changed = (same_above..paired_end).filter(|&at| old.get(at) != Some(&new[at]));
    let mut edits: Vec<Edit> = changed.map(|at| notation.changed_row(&rows[at], level, &new[at])).collect();
    let row_above = paired_end.checked_sub(1).map(|at| &rows[at]);
    let between = notation.between_rows(level);
    for cells in &new[paired_end..new_end] {
        let row = notation.added_row(level, cells);
        edits.push(match row_above {
            Some(above) => Edit::insertion(above.whole.end, format!("{between}{row}")),
            None => Edit::insertion(rows[0].whole.start, format!("{row}{between}")),
        });
    }
    for at in paired_end..old_end {
        // A row takes the space beside it along, but not a comment or a field that stands there.
        let space = match row_above {
            Some(_) => rows[at - 1].whole.end..rows[at].whole.start,
            None => rows[at].whole.end..rows[at + 1].whole.start,
        };
        if text[space.clone()].trim().is_empty() {
            edits.push(Edit { part: space, text: String::new() });
        }
        edits.push(Edit { part: rows[at].whole.clone(), text: String::new() });
    }
    edits
}

/// The edits lie within `whole`, and do not overlap.
fn with_edits(whole: Range<usize>, mut edits: Vec<Edit>) -> Vec<TextPart> {
    edits.sort_by_key(|edit| (edit.part.start, edit.part.end));
    let mut parts = Vec::new();
    let mut done = whole.start;
    for edit in edits {
        parts.push(TextPart::Kept(done..edit.part.start));
        parts.push(TextPart::New(edit.text));
        done = edit.part.end;
    }
    parts.push(TextPart::Kept(done..whole.end));
    parts
}
