//! Converts the map of a save in format 1 into a text that the current reader splits into the same levels.
//!
//! A save holds its map's whole text and the number of a level. In format 1, an indent was part of the board, and a row
//! of bare floor separated two levels. The same text may therefore give different boards and level numbers now.

use std::sync::Arc;

use super::common::MapRules;
use super::map::LevelRows;
use super::sok::read_sok_levels;
use crate::source::TextFile;

/// Returns the file itself if it still gives the same levels, or else a collection with exactly the old rows.
pub fn migrate_format_1_map(file: &Arc<TextFile>, rules: &MapRules) -> Arc<TextFile> {
    // A plain map loses only an indent that the legend does not know, and no game in format 1 could start on one.
    if rules.levels.is_none() {
        return file.clone();
    }
    let unjoined = read_sok_levels(file, rules, |_, blocks| blocks).unwrap_or_default();
    let levels: Vec<_> = unjoined.iter().map(LevelRows::from_level).collect();
    let is_unchanged = LevelRows::read_all(file, rules).is_ok_and(|current| current == levels);
    if is_unchanged || levels.is_empty() {
        return file.clone();
    }
    TextFile::new(&file.name, LevelRows::to_collection_text(&levels))
}
