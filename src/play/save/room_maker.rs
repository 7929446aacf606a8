//! Makes room in a full store by deleting the oldest earlier games.

use std::cmp::Reverse;
use std::sync::Arc;

use super::compaction::compact_earlier_games;
use super::earlier_games::{EarlierGames, count_deleted_games, deleted_games};
use crate::limits;
use crate::play::store::Store;

/// A disk gives room back in blocks, and an entry's name takes room too.
const SLACK_BYTES: usize = 8192;

/// Makes room for the entries of one save or result.
pub struct RoomMaker<'a> {
    /// The earlier games of the game that is being saved. They are the first to go.
    own: &'a EarlierGames,
    /// The entries that are being written, which must not be removed as unused.
    protected: &'a [String],
    removed: Vec<RemovedEntry>,
    /// How many deleted games could not be put back.
    lost_games: usize,
}

struct RemovedEntry {
    store: Arc<dyn Store>,
    name: String,
    text: String,
    is_a_game: bool,
}

impl<'a> RoomMaker<'a> {
    pub fn new(own: &'a EarlierGames, protected: &'a [String]) -> RoomMaker<'a> {
        RoomMaker { own, protected, removed: Vec::new(), lost_games: 0 }
    }

    /// Says whether the entry was written. If not, the games that were deleted for it are put back.
    pub fn write(&mut self, name: &str, text: &str) -> bool {
        if self.lost_games > 0 {
            return false;
        }
        let store = self.own.store.clone();
        let try_write = || store.write_if_room(name, text) == Ok(true);
        let already_removed = self.removed.len();
        // Compacting loses nothing. Other exports' saves are left alone, since their pages may know only the old formats.
        let fits_after_compacting = compact_earlier_games(&store) && try_write();
        let is_written = fits_after_compacting || self.delete_until(&try_write, text.len() + SLACK_BYTES);
        if !is_written {
            self.put_back(already_removed);
        }
        is_written
    }

    /// Puts back all that was deleted, because the save or result has not found room after all.
    /// Returns how many games are lost even so.
    pub fn undo(mut self) -> usize {
        self.put_back(0);
        self.lost_games
    }

    /// Deletes games until the write fits. Gives up once `max_bytes` have been freed, since something else must then be in the way.
    fn delete_until(&mut self, try_write: &dyn Fn() -> bool, max_bytes: usize) -> bool {
        let already_removed = self.removed.len();
        for games in self.folders_in_order() {
            let oldest_first: Vec<_> = games.list().into_iter().rev().collect();
            for (index, &game) in oldest_first.iter().enumerate() {
                self.remove(&games.store, games.entry(game).name(), true);
                // If even the note of the deletion does not fit, this is a disk that gives no room back.
                if !self.removed.is_empty() && deleted_games(&*games.store) == 0 {
                    return false;
                }
                // Finding the unused maps reads every save, so it is done ever more rarely.
                if (index + 1).is_power_of_two() || index + 1 == oldest_first.len() {
                    for name in games.maps().unused().into_iter().filter(|name| !self.protected.contains(name)) {
                        self.remove(&games.store, name, false);
                    }
                }
                if try_write() {
                    return true;
                }
                if self.removed[already_removed..].iter().map(|entry| entry.text.len()).sum::<usize>() > max_bytes {
                    return false;
                }
            }
        }
        false
    }

    /// The game's own folder, and then those of the other games in the same storage, the fullest first.
    fn folders_in_order(&self) -> Vec<EarlierGames> {
        let mut others = EarlierGames::all_in(&self.own.store);
        others.retain(|games| games.folder != self.own.folder);
        others.extend(self.own.store.neighbours().iter().flat_map(EarlierGames::all_in));
        others.sort_by_cached_key(|games| Reverse(games.list().len()));
        [vec![self.own.clone()], others].concat()
    }

    /// Removes an entry and remembers its text. One that cannot be read stays, since it could not be put back.
    fn remove(&mut self, store: &Arc<dyn Store>, name: String, is_a_game: bool) {
        let Ok(Ok(text)) = store.read(&name, limits::STORED_FILE_BYTES).map(String::from_utf8) else { return };
        store.remove_now(&name);
        if is_a_game {
            self.count_for_players(store, 1);
        }
        self.removed.push(RemovedEntry { store: store.clone(), name, text, is_a_game });
    }

    /// Puts back the entries from this index on, the last that was removed first.
    fn put_back(&mut self, first: usize) {
        for RemovedEntry { store, name, text, is_a_game } in self.removed.split_off(first).into_iter().rev() {
            // The note goes first, since the room that it takes was the game's.
            if is_a_game {
                self.count_for_players(&store, -1);
            }
            if store.write_if_room(&name, &text) != Ok(true) && is_a_game {
                self.lost_games += 1;
                self.count_for_players(&store, 1);
            }
        }
    }

    /// Another game's loss is noted both in its own store and in that of the game being played.
    fn count_for_players(&self, store: &Arc<dyn Store>, change: isize) {
        count_deleted_games(&**store, change);
        if !Arc::ptr_eq(store, &self.own.store) {
            count_deleted_games(&*self.own.store, change);
        }
    }
}
