//! Writes the SLC format. New elements copy the names and indentation of the file's own.

use super::format::KEEP_INDENT;
use crate::pack::maps::common::{
    FreeText, LevelData, LevelSeparator, NewLevel, OldFile, ParsedLevel, ParsedRow, TextEdit, apply_edits, row_edits,
};
use crate::source::TextPart;

/// Returns the text of `file`, which must have a level, with `levels` in place of its own.
pub fn write_slc(file: OldFile, levels: &[NewLevel]) -> Vec<TextPart> {
    let separator = LevelSeparator::Optional(space_before(file.text, file.levels[0].offset));
    FreeText::find(file, separator).around(levels, |level| write_level(file, level))
}

fn write_level(file: OldFile, new: &NewLevel) -> Vec<TextPart> {
    let old = match new.origin.map(|origin| &file.levels[origin]) {
        Some(old) if new.rows.is_none() || !old.rows.is_empty() => old,
        // An old element without rows has none to imitate, so it is written afresh like an added level.
        old => {
            let title = new.title.or(old.map(|old| &*old.title)).unwrap_or_default();
            let data = new.data.cloned().or(old.map(|old| LevelData::of(&old.data))).unwrap_or_default();
            return vec![TextPart::New(added_level(file, new.rows.as_deref().unwrap_or_default(), title, &data))];
        }
    };
    let mut edits = new.data.map(|data| data_edits(file.text, old, data)).unwrap_or_default();
    if let Some(rows) = &new.rows {
        let format_row = |cells: &str| row_element(file.text, old.rows.first(), cells);
        let replace_row = |row: &ParsedRow, cells: &str| TextEdit {
            range: row.range.clone(),
            text: row_element(file.text, Some(row), cells),
        };
        edits.extend(row_edits(file, old, rows, row_separator(file.text, old), replace_row, format_row));
        for (range, size) in [(&old.width_range, width_of(rows)), (&old.height_range, rows.len())] {
            edits.extend(range.clone().map(|range| TextEdit { range, text: size.to_string() }));
        }
    }
    let new_title = new.title.filter(|&title| title != old.title);
    apply_edits(old, edits, new_title.map(|title| title_edit(file.text, old, title)))
}

/// Returns the edits that give `level` the data `new`. A new element goes before the first row.
fn data_edits(text: &str, level: &ParsedLevel, new: &LevelData) -> Vec<TextEdit> {
    let mut unwritten = new.clone();
    let mut edits = Vec::new();
    for datum in &level.data {
        let range = datum.range.clone();
        match unwritten.get(&datum.name) {
            Some(value) if value == datum.value => {}
            Some(value) => edits.push(TextEdit { range, text: data_element(&datum.name, value) }),
            None => {
                let start = range.start - space_before(text, range.start).len();
                edits.push(TextEdit { range: start..range.end, text: String::new() });
            }
        }
        unwritten.set(&datum.name, None);
    }
    if let Some(row) = level.rows.first() {
        let element = |(name, value)| data_element(name, value) + row_separator(text, level);
        edits.push(TextEdit::insertion(row.range.start, unwritten.iter().map(element).collect()));
    }
    edits
}

fn data_element(name: &str, value: &str) -> String {
    format!("<Data Name=\"{}\">{}</Data>", escape_with_controls(name), escape_with_controls(value))
}

fn title_edit(text: &str, level: &ParsedLevel, title: &str) -> TextEdit {
    let Some(range) = level.title_range.clone() else {
        let after_name = level.offset + 1 + tag_name_at(text, level.offset).len();
        return TextEdit::insertion(after_name, format!(" Id=\"{}\"", escape(title)));
    };
    TextEdit { range, text: escape(title) }
}

fn added_level(file: OldFile, rows: &[String], title: &str, data: &LevelData) -> String {
    let model = file.levels.iter().find(|level| !level.rows.is_empty()).unwrap_or(&file.levels[0]);
    let name = tag_name_at(file.text, model.offset);
    let mut element = format!(r#"<{name} Id="{}" Width="{}" Height="{}">"#, escape(title), width_of(rows), rows.len());
    for (name, value) in data.iter() {
        element += row_separator(file.text, model);
        element += &data_element(name, value);
    }
    for row in rows {
        element += row_separator(file.text, model);
        element += &row_element(file.text, model.rows.first(), row);
    }
    format!("{element}{}</{name}>", space_before(file.text, model.offset))
}

fn row_element(text: &str, model: Option<&ParsedRow>, cells: &str) -> String {
    let name = model.map_or("L", |row| tag_name_at(text, row.range.start));
    format!("<{name}>{}</{name}>", escape(cells))
}

fn row_separator<'a>(text: &'a str, level: &ParsedLevel) -> &'a str {
    level.rows.last().map_or("", |row| space_before(text, row.range.start))
}

/// The white space before the element at `start`, from its last line break on.
fn space_before(text: &str, start: usize) -> &str {
    let space = &text[text[..start].trim_end().len()..start];
    space.rfind('\n').map_or(space, |index| &space[index..])
}

/// The name of the element at `start`, with any namespace prefix.
fn tag_name_at(text: &str, start: usize) -> &str {
    text[start + 1..].split(|c: char| c.is_whitespace() || c == '>' || c == '/').next().unwrap_or_default()
}

fn width_of(rows: &[String]) -> usize {
    rows.iter().map(|row| row.chars().count()).max().unwrap_or(0)
}

/// Writes a whole SLC file from titles, rows and data. The rows are read back exactly, even if they share an indent.
pub fn exact_slc_text<'a>(levels: impl Iterator<Item = (&'a str, &'a [String], &'a LevelData)>) -> String {
    let mut text = "<SokobanLevels>\n".to_owned();
    for (title, rows, data) in levels {
        text += &format!("<Level Id=\"{}\" {KEEP_INDENT}=\"true\">\n", escape_with_controls(title));
        text.extend(data.iter().map(|(name, value)| data_element(name, value) + "\n"));
        for row in rows {
            text += &format!("<L>{}</L>\n", escape_with_controls(row));
        }
        text += "</Level>\n";
    }
    text + "</SokobanLevels>"
}

/// Escapes text for XML. All that is not ASCII is escaped too, so that it is right in any encoding.
fn escape(text: &str) -> String {
    let escaped = |character: char| match character {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        '\'' => "&apos;".to_owned(),
        _ if character.is_ascii() => character.to_string(),
        _ => format!("&#{};", u32::from(character)),
    };
    text.chars().map(escaped).collect()
}

/// Escapes text that may have control characters. One that XML forbids even as an escape becomes U+FFFD.
fn escape_with_controls(text: &str) -> String {
    let is_forbidden = |character| character < ' ' && character != '\t' || matches!(character, '\u{fffe}' | '\u{ffff}');
    escape(&text.replace(is_forbidden, "\u{fffd}")).replace('\t', "&#9;")
}
