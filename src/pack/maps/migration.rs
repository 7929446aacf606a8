//! Converts the map of a save in format 1 into a text that the present reader cuts into the same levels.
//!
//! A save holds its map's whole text and the number of a level. In format 1, an indent was part of the board, and a row
//! of bare floor parted two levels. The same text may therefore have other boards and level numbers today.

use std::sync::Arc;

use super::collection::cut_into_levels;
use super::legend::MapFormat;
use super::level::Level;
use super::slc::KEEP_INDENT;
use super::slc_writing::escaped;
use super::sok::sok_levels_with;
use crate::source::TextFile;

/// Returns the file itself if its levels are the same today, and else an SLC collection with their exact rows.
pub fn migrate_format_1_map(file: &Arc<TextFile>, format: &MapFormat) -> Arc<TextFile> {
    // A plain map loses only an indent that the legend does not know, and no game in format 1 could start on one.
    if format.levels.is_none() {
        return file.clone();
    }
    let levels = sok_levels_with(&file.text, format, |_, blocks| blocks);
    let is_unchanged = cut_into_levels(file, format).is_ok_and(|today| contents(&today) == contents(&levels));
    if is_unchanged || levels.is_empty() {
        return file.clone();
    }
    TextFile::new(&file.name, slc_with_exact_rows(&levels))
}

/// The title and the rows of each level.
fn contents<'a>(levels: &'a [Level]) -> Vec<(&'a str, Vec<&'a str>)> {
    levels.iter().map(|level| (level.title.as_str(), level.rows.iter().map(|row| row.cells()).collect())).collect()
}

fn slc_with_exact_rows(levels: &[Level]) -> String {
    let mut text = "<SokobanLevels>\n".to_owned();
    for (title, rows) in contents(levels) {
        text += &format!("<Level Id=\"{}\" {KEEP_INDENT}=\"true\">\n", xml_text(title));
        for row in rows {
            text += &format!("<L>{}</L>\n", xml_text(row));
        }
        text += "</Level>\n";
    }
    text + "</SokobanLevels>"
}

/// Escapes any text. A character that XML forbids, even as an escape, becomes the replacement character.
fn xml_text(text: &str) -> String {
    let is_forbidden = |character| character < ' ' && character != '\t' || matches!(character, '\u{fffe}' | '\u{ffff}');
    escaped(&text.replace(is_forbidden, "\u{fffd}")).replace('\t', "&#9;")
}
