//! The trait that each map format implements.

use std::fmt::Debug;
use std::sync::Arc;

use super::legend::MapRules;
use super::level::ParsedLevel;
use super::level_data::LevelData;
use crate::source::{Diagnostic, TextFile, TextPart};

/// A format of map files. To add one, implement this trait (`slc/` is a complete example), and list the type in
/// `FORMATS` in `maps/formats.rs`. That file also refuses some formats by name, such as CSV and JSON, so remove yours
/// there.
///
/// A cell is always one character. After `read`, every format's rows lose their common indent and, if the ruleset has a
/// `marker`, have their run lengths expanded. An error points at its cell only if the row's text is borrowed from the
/// file.
pub trait MapFormat: Debug + Sync {
    /// Whether `text` is in this format. The file's name cannot decide that, because a saved game keeps only the text.
    fn recognises(&self, text: &str, rules: &MapRules) -> bool;

    /// Splits a file into its levels, of which there may be none. The caller checks their cells against the legend.
    fn read<'a>(&self, file: &'a Arc<TextFile>, rules: &MapRules) -> Result<Vec<ParsedLevel<'a>>, Diagnostic>;

    /// Returns the text of `old` with `levels` in place of its own. Whatever has not changed must be a
    /// `TextPart::Kept`, so that it stays the same byte for byte.
    fn write(&self, old: OldFile, levels: &[NewLevel]) -> Result<Vec<TextPart>, Diagnostic>;

    /// Warns of whatever seems to be meant as level data but sets none, such as a misspelt name.
    fn stray_data(&self, _file: &Arc<TextFile>, _rules: &MapRules) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Whether the format has a strict syntax, as XML does. A file with levels in such a format is certainly a map. An
    /// edit can break the syntax, so the file is parsed again after writing.
    fn has_strict_syntax(&self) -> bool {
        false
    }

    /// Whether any rows that are written are read back as the same level. In a format of bare lines they are not: a
    /// blank row may end the level, for example. If this is false, the editor tries each level out in the SOK or plain
    /// format (`ReadBack`), so any other format must return true.
    fn can_hold_any_rows(&self) -> bool {
        false
    }

    /// The text that a new file starts from, if `file_name` asks for this format. The editor redraws its first level.
    /// `recognises` must accept the text.
    fn template(&self, _file_name: &str) -> Option<&'static str> {
        None
    }
}

/// The file that is being rewritten, as `MapFormat::read` has split it.
#[derive(Clone, Copy)]
pub struct OldFile<'a> {
    pub text: &'a str,
    pub levels: &'a [ParsedLevel<'a>],
    pub rules: &'a MapRules,
}

/// One level of the file that is to be written.
pub struct NewLevel<'a> {
    /// The index of the old level whose text this one keeps, comments and solutions included. An added level has none.
    pub origin: Option<usize>,
    /// The new rows, or `None` to keep the old ones.
    pub rows: Option<Vec<String>>,
    /// The new title, or `None` to keep the old one.
    pub title: Option<&'a str>,
    /// The new level data, or `None` to keep the old ones.
    pub data: Option<&'a LevelData>,
}
