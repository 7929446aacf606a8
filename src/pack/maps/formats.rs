//! Lists the map formats and picks the format of a file. A file that is not a map, such as JSON, gets one clear error.

use std::sync::Arc;

use super::common::{MapFormat, MapRules, ParsedLevel, strip_indents};
use super::plain::Plain;
use super::slc::{Slc, is_xml};
use super::sok::Sok;
use crate::source::{Diagnostic, Span, TextFile};

/// Every map format. The first that recognises a file reads it, so a new format goes before `Sok` and `Plain`, which
/// accept any text.
const FORMATS: &[&dyn MapFormat] = &[&Slc, &Sok, &Plain];

/// Picks the format of a file.
pub fn format_of(text: &str, rules: &MapRules) -> &'static dyn MapFormat {
    FORMATS.iter().copied().find(|format| format.recognises(text, rules)).unwrap_or(&Plain)
}

/// The text that a new map file with this name starts from, or `None` if it starts empty.
pub fn new_map_template(file_name: &str, rules: &MapRules) -> Option<&'static str> {
    FORMATS.iter().find_map(|format| format.template(file_name).filter(|text| format.recognises(text, rules)))
}

/// The warnings of `check` about a file's level data. A game that declares no data gets none.
pub fn stray_data(file: &Arc<TextFile>, rules: &MapRules) -> Vec<Diagnostic> {
    if rules.data.is_empty() { Vec::new() } else { format_of(&file.text, rules).stray_data(file, rules) }
}

/// Where each level of a file gives a value to the level data `name`. A file that cannot be read gives none.
pub fn spans_of_data(file: &Arc<TextFile>, rules: &MapRules, name: &str) -> Vec<Span> {
    let levels = read_levels(file, rules).unwrap_or_default();
    let data = levels.iter().flat_map(|level| &level.data).filter(|datum| datum.name == name);
    data.map(|datum| file.span_of(&file.text[datum.value_range.clone()])).collect()
}

/// Splits a file of any format into its levels, of which there may be none.
pub fn read_levels<'a>(file: &'a Arc<TextFile>, rules: &MapRules) -> Result<Vec<ParsedLevel<'a>>, Diagnostic> {
    let format = format_of(&file.text, rules);
    let mut levels = format.read(file, rules)?;
    strip_indents(&mut levels, rules);
    let is_certainly_a_map = format.has_strict_syntax() && !levels.is_empty();
    if !is_certainly_a_map
        && let Some(error) = foreign_format_error(file)
        && !levels.iter().any(|level| rules.knows_all_of(level))
    {
        return Err(error);
    }
    Ok(levels)
}

/// Returns an error that names the file's format, or `None` if the file may well be meant as a map.
fn foreign_format_error(file: &Arc<TextFile>) -> Option<Diagnostic> {
    let text = file.text.trim();
    let format = foreign_format_of(text)?;
    let message = format!("this file is {format}, but a map is plain text with one character for each cell");
    let start = file.span_of_character(file.text.len() - file.text.trim_start().len());
    Some(start.error(message).note("write each row as a line, in the characters of the ruleset's `map.legend`"))
}

fn foreign_format_of(text: &str) -> Option<&'static str> {
    let opens = |bracket: char, inside: &[char]| {
        text.strip_prefix(bracket).is_some_and(|rest| rest.trim_start().starts_with(inside))
    };
    let is_ron = || {
        let mut code = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
        code.next().is_some_and(|line| line.starts_with('(')) && text.contains(':') && text.ends_with(')')
    };
    if is_xml(text) {
        Some("XML")
    } else if text.starts_with("{\\rtf") {
        Some("rich text (RTF)")
    } else if opens('{', &['"', '}']) || opens('[', &['"', '{', '[']) && text.contains(',') || is_json_list(text) {
        Some("JSON")
    } else if is_ron() {
        Some("RON")
    } else if text.starts_with("return {") {
        Some("Lua")
    } else if is_csv(text) {
        Some("CSV")
    } else {
        None
    }
}

fn is_json_list(text: &str) -> bool {
    text.starts_with('[') && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

fn is_csv(text: &str) -> bool {
    let has_short_fields = |line: &str| line.contains(',') && line.split(',').all(|field| field.len() <= 10);
    text.lines().count() >= 2 && text.lines().all(has_short_fields)
}
