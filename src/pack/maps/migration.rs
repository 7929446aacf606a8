//! Converts the map of a save in format 1 into a text that the present reader cuts into the same levels.
//!
//! A save holds its map's whole text and the number of a level. In format 1, an indent was part of the board, and a row
//! of bare floor parted two levels. The same text may therefore have other boards and level numbers today.

use std::sync::Arc;

use super::legend::MapRules;
use super::level_rows::LevelRows;
use super::sok::sok_levels_with;
use crate::source::TextFile;

/// Returns the file itself if its levels are the same today, and else an SLC collection with their exact rows.
pub fn migrate_format_1_map(file: &Arc<TextFile>, format: &MapRules) -> Arc<TextFile> {
    // A plain map loses only an indent that the legend does not know, and no game in format 1 could start on one.
    if format.levels.is_none() {
        return file.clone();
    }
    let levels: Vec<_> = sok_levels_with(&file.text, format, |_, blocks| blocks).iter().map(LevelRows::of).collect();
    let is_unchanged = LevelRows::all_in(file, format).is_ok_and(|today| today == levels);
    if is_unchanged || levels.is_empty() {
        return file.clone();
    }
    TextFile::new(&file.name, LevelRows::to_slc(&levels))
}
