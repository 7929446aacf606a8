//! Drops the indent that a map gains in a mail, a forum post or a program's source.

use super::legend::MapRules;
use super::level::{Level, Row};

pub fn drop_indents(levels: &mut [Level], format: &MapRules) {
    let mut rows = levels.iter().flat_map(|level| &level.rows);
    // A space that the legend knows is a cell, unless it stands outside the walls all through the file.
    let is_margin = |row: &Row| row.text.is_empty() || format.is_walled_on_the_left(&row.text);
    let margin = shared_indent(rows.clone()).len();
    let margin = if rows.all(is_margin) { margin } else { 0 };
    for level in levels.iter_mut().filter(|level| !level.keeps_indent) {
        let own = shared_indent(level.rows.iter());
        let has_no_meaning = own.chars().any(|character| format.glyph(character).is_none());
        let indent = if has_no_meaning { own.len() } else { margin };
        for row in &mut level.rows {
            row.indent = indent.min(row.text.len());
        }
    }
}

fn shared_indent<'a>(rows: impl Iterator<Item = &'a Row<'a>>) -> &'a str {
    let texts = rows.map(|row| &*row.text).filter(|text| !text.is_empty());
    let indents = texts.map(|text| &text[..text.len() - text.trim_start().len()]);
    indents.reduce(shared_start).unwrap_or_default()
}

fn shared_start<'a>(one: &'a str, other: &'a str) -> &'a str {
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    &one[..shared.map(|(character, _)| character.len_utf8()).sum()]
}
