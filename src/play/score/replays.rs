//! The replays of scores. Each has a file of its own, so that it can be deleted when a save needs the room.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::table::ScoreTable;
use crate::play::store::{BEST_FOLDER, Fingerprint, Store, StoreEntry};

pub const SCORE_REPLAYS_FOLDER: &str = "best/replays";

/// How much a player would miss a replay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplayWorth {
    /// The replay of a score below the first of its table.
    RunnerUp,
    Best,
}

/// The file of the replay with this hash, for a score in the table that is stored as `table`.
pub fn replay_entry(table: &StoreEntry, hash: Fingerprint) -> StoreEntry {
    let table_name = table.stem().rsplit('/').next().unwrap_or_default();
    StoreEntry::at(&table.store, format!("{SCORE_REPLAYS_FOLDER}/{table_name}.{hash}"))
}

/// The stores' replays of this worth, the lowest ranks first.
pub fn stored_replays(stores: &[Arc<dyn Store>], worth: ReplayWorth) -> Vec<StoreEntry> {
    let mut ranked = Vec::new();
    for store in stores {
        let mut tables = BTreeMap::new();
        for file_name in store.list(SCORE_REPLAYS_FOLDER) {
            let Some(stem) = file_name.strip_suffix(".json") else { continue };
            let Some((table_name, hash)) = stem.rsplit_once('.') else { continue };
            let table: &ScoreTable = tables.entry(table_name.to_owned()).or_insert_with(|| {
                let entry = StoreEntry::at(store, format!("{BEST_FOLDER}/{table_name}"));
                entry.read_as(ScoreTable::NOUN).unwrap_or_default()
            });
            let hash = Fingerprint::try_from(hash.to_owned()).ok();
            let index = table.scores.iter().position(|score| score.replay_hash == hash).unwrap_or(usize::MAX);
            if (index == 0) == (worth == ReplayWorth::Best) {
                ranked.push((index, StoreEntry::at(store, format!("{SCORE_REPLAYS_FOLDER}/{stem}"))));
            }
        }
    }
    ranked.sort_by_key(|&(index, _)| Reverse(index));
    ranked.into_iter().map(|(_, entry)| entry).collect()
}
