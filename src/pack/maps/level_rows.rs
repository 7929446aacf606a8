//! A level apart from its file, and a way to write any such levels as one collection.

use std::sync::Arc;

use super::collection::cut_into_levels;
use super::grid::Map;
use super::legend::MapRules;
use super::level::Level;
use super::slc::KEEP_INDENT;
use super::slc_writing::escaped;
use crate::source::{Diagnostic, TextFile};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelRows {
    pub title: String,
    /// The rows have no indent, so they are the same however the file lays the level out.
    pub rows: Vec<String>,
}

impl LevelRows {
    pub(super) fn of(level: &Level) -> LevelRows {
        LevelRows { title: level.title.clone(), rows: level.rows.iter().map(|row| row.cells().to_owned()).collect() }
    }

    pub fn of_map(map: &Map) -> LevelRows {
        LevelRows { title: map.title.clone(), rows: map.lines.clone() }
    }

    /// Every level of a file. They are not checked against the legend.
    pub fn all_in(file: &Arc<TextFile>, format: &MapRules) -> Result<Vec<LevelRows>, Diagnostic> {
        Ok(cut_into_levels(file, format)?.iter().map(LevelRows::of).collect())
    }

    /// The text of an SLC collection, which is read back with exactly these rows.
    pub fn to_slc(levels: &[LevelRows]) -> String {
        let mut text = "<SokobanLevels>\n".to_owned();
        for LevelRows { title, rows } in levels {
            text += &format!("<Level Id=\"{}\" {KEEP_INDENT}=\"true\">\n", xml_text(title));
            for row in rows {
                text += &format!("<L>{}</L>\n", xml_text(row));
            }
            text += "</Level>\n";
        }
        text + "</SokobanLevels>"
    }
}

/// Escapes any text. A character that XML forbids, even as an escape, becomes the replacement character.
fn xml_text(text: &str) -> String {
    let is_forbidden = |character| character < ' ' && character != '\t' || matches!(character, '\u{fffe}' | '\u{ffff}');
    escaped(&text.replace(is_forbidden, "\u{fffd}")).replace('\t', "&#9;")
}
