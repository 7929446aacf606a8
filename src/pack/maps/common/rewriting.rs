//! Helps a writer to change only what was edited. `row_edits` and `apply_edits` rewrite one level. `FreeText` arranges
//! the levels, and keeps the text that belongs to none of them in place, such as the file's header and footer.

use std::ops::Range;

use super::level::{ParsedLevel, ParsedRow, end_of_line, range_in, start_of_line};
use super::map_format::{NewLevel, OldFile};
use crate::source::TextPart;

/// How a format separates its levels from each other and from free-standing text.
#[derive(Clone, Copy)]
pub enum LevelSeparator<'a> {
    /// A blank line is needed. Free-standing text consists of whole lines, and so keeps its indent.
    BlankLine,
    /// Nothing is needed, as between XML elements. This white space is written where the old file has none to keep.
    Optional(&'a str),
}

/// A piece of the new file, with its range in the old file. Only white space stands between two sections.
enum FileSection {
    Header(Range<usize>),
    Text(Range<usize>),
    Footer(Range<usize>),
    /// A level, with its index in the new file. An added level has no old range.
    Level(usize, Option<Range<usize>>),
}

impl FileSection {
    fn old_range(&self) -> Option<&Range<usize>> {
        match self {
            FileSection::Header(range) | FileSection::Text(range) | FileSection::Footer(range) => Some(range),
            FileSection::Level(_, range) => range.as_ref(),
        }
    }
}

/// The free-standing text of an old file, and the white space around it.
pub struct FreeText<'a> {
    file: OldFile<'a>,
    separator: LevelSeparator<'a>,
    /// The header, each level, each text between levels and the footer, in the old file's order.
    old_sections: Vec<Range<usize>>,
    /// Each text between levels, with the index of the level below it.
    texts: Vec<(usize, Range<usize>)>,
}

impl<'a> FreeText<'a> {
    /// Finds the free-standing text of `file`, which must have at least one level.
    pub fn find(file: OldFile<'a>, separator: LevelSeparator<'a>) -> FreeText<'a> {
        let OldFile { text, levels, .. } = file;
        let header = text_in_gap(text, 0..levels[0].range.start, separator);
        let mut old_sections = vec![0..header.map_or(0, |header| header.end), levels[0].range.clone()];
        let mut texts = Vec::new();
        for (above, pair) in levels.windows(2).enumerate() {
            if let Some(range) = text_in_gap(text, pair[0].range.end..pair[1].range.start, separator) {
                texts.push((above + 1, range.clone()));
                old_sections.push(range);
            }
            old_sections.push(pair[1].range.clone());
        }
        let footer = text_in_gap(text, levels[levels.len() - 1].range.end..text.len(), separator);
        old_sections.push(footer.map_or(text.len(), |footer| footer.start)..text.len());
        FreeText { file, separator, old_sections, texts }
    }

    /// Returns the whole new file: each of `levels` as `write_level` writes it, with the free text around them.
    pub fn around(&self, levels: &[NewLevel], write_level: impl Fn(&NewLevel) -> Vec<TextPart>) -> Vec<TextPart> {
        let sections = self.new_sections(levels);
        let mut parts = Vec::new();
        for (index, section) in sections.iter().enumerate() {
            if index > 0 {
                parts.push(self.space_between(&sections[index - 1], section));
            }
            match section {
                FileSection::Level(level, _) => parts.extend(write_level(&levels[*level])),
                _ => parts.extend(section.old_range().cloned().map(TextPart::Kept)),
            }
        }
        parts
    }

    fn new_sections(&self, levels: &[NewLevel]) -> Vec<FileSection> {
        let origins = levels.iter().map(|level| level.origin).collect();
        let positions = place_texts(origins, self.texts.iter().map(|&(below, _)| below));
        let mut texts = positions.into_iter().zip(&self.texts).peekable();
        let mut sections = vec![FileSection::Header(self.old_sections[0].clone())];
        for index in 0..=levels.len() {
            while let Some((_, (_, range))) = texts.next_if(|&(position, _)| position == index) {
                sections.push(FileSection::Text(range.clone()));
            }
            if let Some(level) = levels.get(index) {
                sections.push(FileSection::Level(index, level.origin.map(|old| self.file.levels[old].range.clone())));
            }
        }
        sections.push(FileSection::Footer(self.old_sections[self.old_sections.len() - 1].clone()));
        sections
    }

    /// Keeps the old white space, unless that is too little to separate two sections that were not neighbours.
    fn space_between(&self, upper: &FileSection, lower: &FileSection) -> TextPart {
        let below_upper = upper.old_range().and_then(|range| self.old_space_below(range));
        let above_lower = lower.old_range().and_then(|range| self.old_space_above(range));
        let were_neighbours = below_upper == above_lower;
        let (space, is_at_an_end) = match (upper, lower) {
            (FileSection::Header(header), _) => (below_upper, header.is_empty()),
            (_, FileSection::Footer(footer)) => (above_lower, footer.is_empty()),
            (FileSection::Text(_), FileSection::Level(..)) => (below_upper, false),
            // The space below the header stays there when the first level moves.
            _ if lower.old_range() == Some(&self.file.levels[0].range) => (None, false),
            _ => (above_lower, false),
        };
        let has_blank_line = |space: &Range<usize>| self.file.text[space.clone()].matches('\n').count() >= 2;
        match (space, self.separator) {
            (Some(space), LevelSeparator::Optional(_)) => TextPart::Kept(space),
            (Some(space), _) if were_neighbours || is_at_an_end || has_blank_line(&space) => TextPart::Kept(space),
            (_, LevelSeparator::Optional(separator)) => TextPart::New(separator.to_owned()),
            (_, LevelSeparator::BlankLine) => TextPart::New("\n\n".to_owned()),
        }
    }

    fn old_space_above(&self, section: &Range<usize>) -> Option<Range<usize>> {
        let above = self.old_sections.get(self.old_index(section).checked_sub(1)?)?;
        Some(above.end..section.start)
    }

    fn old_space_below(&self, section: &Range<usize>) -> Option<Range<usize>> {
        Some(section.end..self.old_sections.get(self.old_index(section) + 1)?.start)
    }

    fn old_index(&self, section: &Range<usize>) -> usize {
        self.old_sections.partition_point(|other| (other.start, other.end) < (section.start, section.end))
    }
}

/// The text in a gap between levels, without the white space around it. A blank gap gives `None`.
fn text_in_gap(text: &str, gap: Range<usize>, separator: LevelSeparator) -> Option<Range<usize>> {
    let Range { start, end } = range_in(text, text[gap.clone()].trim());
    match separator {
        _ if start == end => None,
        LevelSeparator::BlankLine => {
            Some(start_of_line(text, start).max(gap.start)..end_of_line(text, end).min(gap.end))
        }
        LevelSeparator::Optional(_) => Some(start..end),
    }
}

/// Returns, for each free-standing text, the number of new levels above it. The texts keep their order.
///
/// `origins` has the old index of each level of the new file, or `None` for an added level. `texts` has, in ascending
/// order, the old index of the level below each text.
///
/// Levels that kept their order stay on their side of every text. Two neighbours that were swapped trade places.
fn place_texts(mut origins: Vec<Option<usize>>, texts: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut index = 1;
    while index < origins.len() {
        if origins[index].is_some_and(|lower| origins[index - 1] == Some(lower + 1)) {
            origins.swap(index - 1, index);
            index += 1;
        }
        index += 1;
    }
    let mut remaining: Vec<usize> = origins.iter().flatten().copied().collect();
    remaining.sort_unstable();
    let is_deleted = |level: usize| remaining.binary_search(&level).is_err();
    let mut unmoved = longest_ordered_run(&origins).into_iter().peekable();
    let mut position = 0;
    let mut positions = Vec::new();
    for below in texts {
        while let Some(index) = unmoved.next_if(|&index| origins[index] < Some(below)) {
            position = position.max(index + 1);
        }
        // An added level goes with the level above it, unless it replaces the level below the text.
        let added_go_above = !is_deleted(below) || is_deleted(below - 1);
        while origins.get(position).is_some_and(|origin| origin.map_or(added_go_above, |origin| origin < below)) {
            position += 1;
        }
        positions.push(position);
    }
    positions
}

/// The indices of a longest non-decreasing subsequence of the origins, found by patience sorting.
fn longest_ordered_run(origins: &[Option<usize>]) -> Vec<usize> {
    // `ends[n]` is the index at which the best run of n + 1 levels ends.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = vec![None; origins.len()];
    for index in (0..origins.len()).filter(|&index| origins[index].is_some()) {
        let length = ends.partition_point(|&end| origins[end] <= origins[index]);
        previous[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut run: Vec<usize> = std::iter::successors(ends.last().copied(), |&index| previous[index]).collect();
    run.reverse();
    run
}

/// Replaces a byte range of the old file's text. With an empty range, it is an insertion.
pub struct TextEdit {
    pub range: Range<usize>,
    pub text: String,
}

impl TextEdit {
    pub fn insertion(offset: usize, text: String) -> TextEdit {
        TextEdit { range: offset..offset, text }
    }
}

/// Returns the edits that give `level`, which must have a row, the rows `new`. Unchanged rows at the top and bottom
/// stay. The rows between them are replaced one by one, and any surplus is inserted or deleted.
///
/// `replace_row` gives an old row new cells. `format_row` writes a row to insert, and `separator` goes between rows.
pub fn row_edits(
    file: OldFile,
    level: &ParsedLevel,
    new: &[String],
    separator: &str,
    replace_row: impl Fn(&ParsedRow, &str) -> TextEdit,
    format_row: impl Fn(&str) -> String,
) -> Vec<TextEdit> {
    let rows = &level.rows;
    // A line with run lengths may hold several rows. No old row then counts as unchanged.
    let old = file.rules.expanded_rows(level).filter(|old| old.len() == rows.len()).unwrap_or_default();
    let same_above = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let from_below = old[same_above..].iter().rev().zip(new[same_above..].iter().rev());
    let same_below = from_below.take_while(|(old, new)| old == new).count();
    let (old_end, new_end) = (rows.len() - same_below, new.len() - same_below);
    let paired_end = old_end.min(new_end);
    let changed = (same_above..paired_end).filter(|&y| old.get(y) != Some(&new[y]));
    let mut edits: Vec<TextEdit> = changed.map(|y| replace_row(&rows[y], &new[y])).collect();
    let row_above = paired_end.checked_sub(1).map(|y| &rows[y]);
    for row in new[paired_end..new_end].iter().map(|cells| format_row(cells)) {
        edits.push(match row_above {
            Some(above) => TextEdit::insertion(above.range.end, format!("{separator}{row}")),
            None => TextEdit::insertion(rows[0].range.start, format!("{row}{separator}")),
        });
    }
    for y in paired_end..old_end {
        // The white space beside a row is deleted with it, unless a comment or a field stands there.
        let space = match row_above {
            Some(_) => rows[y - 1].range.end..rows[y].range.start,
            None => rows[y].range.end..rows[y + 1].range.start,
        };
        if file.text[space.clone()].trim().is_empty() {
            edits.push(TextEdit { range: space, text: String::new() });
        }
        edits.push(TextEdit { range: rows[y].range.clone(), text: String::new() });
    }
    edits
}

/// Returns the level's own text with the edits applied. They must lie within that text, and must not overlap.
pub fn apply_edits(level: &ParsedLevel, mut edits: Vec<TextEdit>, title_edit: Option<TextEdit>) -> Vec<TextPart> {
    if let Some(edit) = title_edit {
        // Of several insertions at one offset, a heading comes before the rows, and a `Title:` field after them.
        // Only a blank line that parts the level from the one above comes before the heading.
        let first = edits.iter().position(|other| other.text == "\n").map_or(0, |blank| blank + 1);
        edits.insert(if edit.range.start <= level.offset { first } else { edits.len() }, edit);
    }
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let mut parts = Vec::new();
    let mut offset = level.range.start;
    for edit in edits {
        parts.push(TextPart::Kept(offset..edit.range.start));
        parts.push(TextPart::New(edit.text));
        offset = edit.range.end;
    }
    parts.push(TextPart::Kept(offset..level.range.end));
    parts
}
