//! Writes the formats in which a row is a line: SOK, and the plain format too.

use super::data_lines::data_edits;
use super::titles::{reads_as_heading, title_field_value};
use crate::pack::maps::common::{
    FreeText, LevelData, LevelSeparator, MapRules, NewLevel, OldFile, ParsedLevel, ParsedRow, TextEdit, apply_edits,
    row_edits, start_of_line,
};
use crate::source::TextPart;

/// How a title is written.
struct TitleStyle<'a> {
    /// The text before the title on its line, such as `; ` or `Title: `.
    prefix: &'a str,
    is_above_board: bool,
}

/// Returns the text of `file` with `levels` in place of its own. A file that has no level gets them at its end.
pub fn write_lines(file: OldFile, levels: &[NewLevel]) -> Vec<TextPart> {
    if !file.levels.is_empty() {
        return FreeText::find(file, LevelSeparator::BlankLine).around(levels, |level| write_level(file, level));
    }
    let mut parts = vec![TextPart::Kept(0..file.text.len())];
    if !file.text.trim().is_empty() && !file.text.ends_with("\n\n") {
        parts.push(TextPart::New(if file.text.ends_with('\n') { "\n" } else { "\n\n" }.to_owned()));
    }
    for (index, level) in levels.iter().enumerate() {
        if index > 0 {
            parts.push(TextPart::New("\n\n".to_owned()));
        }
        parts.extend(write_level(file, level));
    }
    parts.push(TextPart::New("\n".to_owned()));
    parts
}

fn write_level(file: OldFile, new: &NewLevel) -> Vec<TextPart> {
    let rows = new.rows.as_ref().map(|rows| writable_rows(rows, file.rules));
    let Some(old) = new.origin.map(|origin| &file.levels[origin]) else {
        return vec![TextPart::New(added_level(file, &rows.unwrap_or_default(), new))];
    };
    let format_row = |cells: &str| indented_like(Some(old), cells);
    let replace_row = |row: &ParsedRow, cells: &str| TextEdit {
        range: row.offset..row.offset + row.text.len(),
        text: format_row(cells),
    };
    let new_title = new.title.filter(|&title| title != old.title);
    let mut edits = match new.data {
        Some(data) => data_edits(file, old, data, new_title.is_some()),
        None if new_title.is_some() && !old.data.is_empty() => data_edits(file, old, &LevelData::of(&old.data), true),
        None => Vec::new(),
    };
    edits.extend(rows.into_iter().flat_map(|rows| row_edits(file, old, &rows, "\n", replace_row, format_row)));
    apply_edits(old, edits, new_title.map(|title| title_edit(file, old, title)))
}

/// Drops the blank rows at the top and bottom, which the reader would not take for rows. An empty line between other
/// rows would end the level, so it is filled with a visible blank such as `-`, if the legend has one.
fn writable_rows(rows: &[String], rules: &MapRules) -> Vec<String> {
    let is_margin = |row: &String| row.is_empty() || rules.marker().is_some() && row.chars().all(|c| rules.is_blank(c));
    let Some(first) = rows.iter().position(|row| !is_margin(row)) else { return vec![String::new()] };
    let last = rows.iter().rposition(|row| !is_margin(row)).unwrap_or(first);
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let visible_blank = rules.characters().find(|&character| !character.is_whitespace() && rules.is_blank(character));
    let fills_empty_rows = rules.is_blank(' ') && rules.levels.is_some();
    let filled = |row: &String| match visible_blank {
        Some(blank) if row.is_empty() && fills_empty_rows => blank.to_string().repeat(width),
        _ => row.clone(),
    };
    rows[first..=last].iter().map(filled).collect()
}

fn added_level(file: OldFile, rows: &[String], new: &NewLevel) -> String {
    let mut lines: Vec<String> =
        new.data.map(LevelData::to_lines).unwrap_or_default().lines().map(Into::into).collect();
    lines.extend(rows.iter().map(|row| indented_like(file.levels.first(), row)));
    let title = new.title.unwrap_or_default();
    if !title.is_empty() {
        let style = style_for(file, title);
        lines.insert(if style.is_above_board { 0 } else { lines.len() }, format!("{}{title}", style.prefix));
    }
    lines.join("\n")
}

fn indented_like(level: Option<&ParsedLevel>, cells: &str) -> String {
    match level.and_then(|level| level.rows.iter().max_by_key(|row| row.indent)) {
        Some(row) if !cells.is_empty() => format!("{}{cells}", &row.text[..row.indent]),
        _ => cells.to_owned(),
    }
}

/// Replaces the level's title where it stands, if the new one would be read back there. Otherwise adds a line for it.
fn title_edit(file: OldFile, level: &ParsedLevel, title: &str) -> TextEdit {
    let style = match (&level.title_range, style_of(file, level)) {
        (Some(range), Some(style)) if title.is_empty() || is_read_back(title, &style, file.rules) => {
            let space = if style.prefix.ends_with(':') && range.is_empty() { " " } else { "" };
            return TextEdit { range: range.clone(), text: format!("{space}{title}") };
        }
        _ if level.title.is_empty() => style_for(file, title),
        _ => field_style(file.rules),
    };
    if style.is_above_board {
        TextEdit::insertion(level.offset, format!("{}{title}\n", style.prefix))
    } else {
        let end = level.rows.last().map_or(level.offset, |row| row.range.end);
        TextEdit::insertion(end, format!("\n{}{title}", style.prefix))
    }
}

fn style_of<'a>(file: OldFile<'a>, level: &ParsedLevel) -> Option<TitleStyle<'a>> {
    let start = level.title_range.as_ref()?.start;
    let prefix = &file.text[start_of_line(file.text, start)..start];
    Some(TitleStyle { prefix, is_above_board: start < level.offset })
}

/// Chooses the style of a new title: that of the file's last title if it would be read back, or else a `Title:` field.
fn style_for<'a>(file: OldFile<'a>, title: &str) -> TitleStyle<'a> {
    let usual = file.levels.iter().rev().find_map(|level| style_of(file, level));
    let usual = usual.filter(|style| !style.prefix.contains('\''));
    let usual = usual.unwrap_or(TitleStyle { prefix: "; ", is_above_board: true });
    if is_read_back(title, &usual, file.rules) { usual } else { field_style(file.rules) }
}

/// The style of a `Title:` field right below the board, which can hold any text and overrides a heading.
fn field_style(rules: &MapRules) -> TitleStyle<'static> {
    TitleStyle { prefix: if rules.marker().is_some() { "Title: " } else { "; Title: " }, is_above_board: false }
}

/// Whether a title in this style would be read as a title, and not as a note or a row.
fn is_read_back(title: &str, style: &TitleStyle, rules: &MapRules) -> bool {
    let is_letter = |character: char| character.is_alphabetic() && !rules.knows(character);
    let is_prose = rules.marker().is_some_and(|marker| !title.contains(marker) && title.contains(is_letter));
    title_field_value(style.prefix).is_some() || (style.prefix.contains(';') || is_prose) && reads_as_heading(title)
}
