//! Lists the map formats, and picks the format of a file.

use std::sync::Arc;

use super::common::{MapFormat, MapRules, ParsedLevel, strip_indents};
use super::foreign::foreign_format_error;
use super::plain::Plain;
use super::slc::Slc;
use super::sok::Sok;
use crate::source::{Diagnostic, TextFile};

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
