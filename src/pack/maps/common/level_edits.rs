//! Helps a writer to change one level with as few edits to its text as possible.

use std::ops::Range;

use super::level::{ParsedLevel, ParsedRow};
use super::map_format::OldFile;
use crate::source::TextPart;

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
        edits.insert(if edit.range.start <= level.offset { 0 } else { edits.len() }, edit);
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
