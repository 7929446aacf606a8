//! Rewrites saves in formats 1 and 2, which each hold their whole map file, so that they share one copy of it.

use std::sync::Arc;

use super::earlier_games::EarlierGames;
use super::saved_game::SavedGame;
use super::shared_maps::{EncodedFile, SharedMaps};
use crate::play::store::{Store, StoreEntry, is_current, read_fields};

/// Compacts the old earlier games of every game in the store, and says whether there were any.
pub fn compact_earlier_games(store: &Arc<dyn Store>) -> bool {
    let mut has_compacted = false;
    for games in EarlierGames::all_in(store) {
        let oldest_first = games.list().into_iter().rev().map(|game| games.entry(game));
        let is_old = |entry: &StoreEntry| !entry.read(SavedGame::NOUN).is_ok_and(|file| is_current(&file));
        for entry in oldest_first.take_while(is_old) {
            has_compacted |= compacted(&entry, &games.maps()).is_some_and(|file| move_into(&file, &entry, &entry));
        }
    }
    has_compacted
}

/// The save in today's format, or `None` if it has no map to share.
pub fn compacted(save: &StoreEntry, maps: &SharedMaps) -> Option<EncodedFile> {
    let fields = read_fields(&save.read(SavedGame::NOUN).ok()?, SavedGame::NOUN).ok()?;
    maps.encode(&fields).ok().filter(|encoded| !encoded.maps.is_empty())
}

/// Writes `file` as `target`, and removes `source` if that is another entry. Says whether there was room.
///
/// If a page has no room for both, it removes `source` first, and puts it back on failure. The steps follow each other
/// within one task of the browser's, so closing the page cannot come between them.
pub fn move_into(file: &EncodedFile, source: &StoreEntry, target: &StoreEntry) -> bool {
    let is_same_entry = Arc::ptr_eq(source.store(), target.store()) && source == target;
    if file.write_if_room(target) {
        if !is_same_entry {
            source.remove_now();
        }
        return true;
    }
    let Ok(original) = source.read(SavedGame::NOUN) else { return false };
    if !source.store().gets_room_back_at_once() {
        return false;
    }
    source.remove_now();
    let is_written = file.write_if_room(target);
    if !is_written {
        _ = source.store().write_if_room(&source.name(), &original.text);
    }
    is_written
}
