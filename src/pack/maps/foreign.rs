//! Detects files such as JSON that are not maps at all, so that they get one error and not one for each character.

use std::sync::Arc;

use super::slc::is_xml;
use crate::source::{Diagnostic, TextFile};

/// Returns an error that names the file's format, or `None` if the file may well be meant as a map.
pub fn foreign_format_error(file: &Arc<TextFile>) -> Option<Diagnostic> {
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
