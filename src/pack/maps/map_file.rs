//! A map file that the editor has opened, which can be written again with some of its levels changed.

use super::common::{MapFormat, MapRules, NewLevel, OldFile, ParsedLevel};
use super::formats::{format_of, read_levels};
use crate::limits;
use crate::source::{Diagnostic, RewritableText, decode_text};

/// The exact bytes of a map file, and where each level is in them. Levels are indexed from 0, and there may be none.
#[derive(Debug)]
pub struct MapFile {
    text: RewritableText,
    levels: Vec<ParsedLevel<'static>>,
    format: &'static dyn MapFormat,
}

impl MapFile {
    pub fn read(name: &str, bytes: Vec<u8>, rules: &MapRules) -> Result<MapFile, Diagnostic> {
        let file = rules.fix_encoding(decode_text(name, &bytes)?);
        let levels: Vec<ParsedLevel> = read_levels(&file, rules)?.into_iter().map(ParsedLevel::into_owned).collect();
        if let Some(pair) = levels.windows(2).find(|pair| pair[0].range.end > pair[1].range.start) {
            return Err(file.span_of_character(pair[1].offset).error("this level lies inside another"));
        }
        let format = format_of(&file.text, rules);
        Ok(MapFile { text: RewritableText::new(bytes, file)?, levels, format })
    }

    pub fn name(&self) -> &str {
        &self.text.file.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.text.bytes
    }

    pub fn format(&self) -> &'static dyn MapFormat {
        self.format
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    pub fn level(&self, index: usize) -> &ParsedLevel<'static> {
        &self.levels[index]
    }

    /// The errors in a level's data, which keep a game from loading that level.
    pub fn data_errors(&self, level: usize, rules: &MapRules) -> Vec<Diagnostic> {
        rules.data.errors_in(&self.levels[level].data, &self.text.file)
    }

    /// Whether a level of this file and one of `other` are written alike, apart from their indent.
    pub fn has_same_lines(&self, level: usize, other: &MapFile, other_level: usize) -> bool {
        let (rows, other_rows) = (&self.levels[level].rows, &other.levels[other_level].rows);
        rows.iter().map(|row| row.text.trim_start()).eq(other_rows.iter().map(|row| row.text.trim_start()))
    }

    /// Returns the bytes of the file with `levels` in place of its own, in the same encoding and line ends.
    pub fn rewritten(&self, levels: &[NewLevel], rules: &MapRules) -> Result<Vec<u8>, Diagnostic> {
        let old = OldFile { text: &self.text.file.text, levels: &self.levels, rules };
        let bytes = self.text.rewritten(&self.format.write(old, levels)?)?;
        if bytes.len() > limits::MAX_TEXT_FILE_BYTES {
            let max = limits::MAX_TEXT_FILE_BYTES / limits::MIB;
            return Err(Diagnostic::error(format!("{} would be past the file size limit of {max} MiB", self.name())));
        }
        if self.format.has_strict_syntax() {
            // For example, a level may have left the XML element that declares its namespace.
            MapFile::read(self.name(), bytes.clone(), rules)?;
        }
        Ok(bytes)
    }
}
