//! Writes a save or a result after the maps that it needs. If the store is full, replays and earlier games make room.

use std::cmp::Reverse;
use std::sync::Arc;

use super::earlier_games::{EarlierGames, add_to_deleted_game_count, deleted_game_count, note_deleted_replays};
use super::migration::compact_earlier_games;
use super::shared_maps::{EncodedFile, SharedMaps};
use crate::limits;
use crate::play::score::{ReplayWorth, SCORE_REPLAYS_FOLDER, stored_replays};
use crate::play::store::{Store, StoreEntry};
use crate::source::Diagnostic;

/// How much more than an entry's size may need freeing. A disk frees whole blocks, and a name takes room too.
const SLACK_BYTES: usize = 8192;

/// How to write one save or result.
pub struct WriteBatch<'a> {
    /// The earlier games of the game that is being written. They are deleted first if storage is full.
    pub earlier: &'a EarlierGames,
    /// Whether earlier games and replays may be deleted to make room. If not, a write that does not fit fails.
    pub may_make_room: bool,
    /// The text of the save that is about to be overwritten, with the entry in which it is to be kept.
    pub displaced: Option<(StoreEntry, &'a str)>,
}

impl WriteBatch<'_> {
    /// Writes `file` as `target`. The steps are ordered so that every game is in some file, even if the process is
    /// killed between them. Hold the store's lock while calling this.
    pub fn write(&self, file: &EncodedFile, target: &StoreEntry) -> Result<(), Diagnostic> {
        // After a failure the displaced save is still the latest, and each new attempt would add one more copy.
        self.write_entries(file, target).inspect_err(|_| self.remove_copy_of_displaced())
    }

    /// Writes the replay of a best score in the room of lesser scores' replays, and returns whether that was enough.
    /// No game is deleted for a replay.
    pub fn write_over_runners_up(&self, file: &EncodedFile, target: &StoreEntry) -> bool {
        let mut room = RoomMaker { own_games: self.earlier, protected: &[], removed: Vec::new(), lost_games: 0 };
        let is_written = room.delete_replays_until(ReplayWorth::RunnerUp, &|| file.write_if_room(target));
        if is_written {
            room.commit();
        } else {
            room.undo();
        }
        is_written
    }

    fn remove_copy_of_displaced(&self) {
        if let Some((entry, _)) = &self.displaced {
            entry.remove_now();
        }
    }

    fn write_entries(&self, file: &EncodedFile, target: &StoreEntry) -> Result<(), Diagnostic> {
        let store = &*self.earlier.store;
        let map_names: Vec<String> = file.maps.iter().map(|map| SharedMaps::entry_name(&map.file_name)).collect();
        let new_maps = map_names.iter().zip(&file.maps).filter(|(name, _)| !store.is_stored(name));
        let mut entries: Vec<(String, &str)> = new_maps.map(|(name, map)| (name.clone(), &*map.text)).collect();
        let has_new_maps = !entries.is_empty();
        entries.push((target.name(), &file.text));

        let mut room = RoomMaker { own_games: self.earlier, protected: &map_names, removed: Vec::new(), lost_games: 0 };
        let mut try_write = |name: &str, text: &str| -> Result<bool, Diagnostic> {
            Ok(store.write_if_room(name, text)? || self.may_make_room && room.write(name, text))
        };
        let is_displaced_kept = match &self.displaced {
            Some((entry, text)) => try_write(&entry.name(), text)?,
            None => true,
        };
        let mut has_room = is_displaced_kept || self.may_make_room;
        for (name, text) in &entries {
            has_room = has_room && try_write(name, text)?;
        }

        if !has_room {
            self.remove_copy_of_displaced();
            let lost_games = room.undo();
            // A web page now keeps these entries in memory, in this order. On the desktop, the write gives the error.
            let displaced = self.displaced.iter().map(|(entry, text)| (entry.name(), *text));
            return match displaced.chain(entries).try_for_each(|(name, text)| store.write(&name, text)) {
                Err(error) if lost_games > 0 => {
                    Err(error.note("deleting the oldest earlier game did not free enough space"))
                }
                written => written,
            };
        }
        // If there is no room for both games, the one that is being played comes first.
        if let Some((entry, text)) = &self.displaced
            && !is_displaced_kept
            && try_write(&entry.name(), text) != Ok(true)
        {
            add_to_deleted_game_count(store, 1);
        }
        room.commit();
        if has_new_maps {
            self.earlier.maps().remove_unused();
        }
        Ok(())
    }
}

/// Makes room for the entries of one save or result.
struct RoomMaker<'a> {
    /// The earlier games of the game that is being saved. They are the first to go.
    own_games: &'a EarlierGames,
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

impl RoomMaker<'_> {
    /// Makes room for an entry and writes it. Returns false on failure, and puts back the games that were deleted.
    fn write(&mut self, name: &str, text: &str) -> bool {
        if self.lost_games > 0 {
            return false;
        }
        let store = self.own_games.store.clone();
        let try_write = || store.write_if_room(name, text) == Ok(true);
        let already_removed = self.removed.len();
        // Compacting loses nothing. Other exports' saves are left alone, since they may know only the old formats.
        let fits_after_compacting = compact_earlier_games(&store) && try_write();
        let is_written = fits_after_compacting
            || self.delete_replays_until(ReplayWorth::RunnerUp, &try_write)
            || self.delete_until(&try_write, text.len() + SLACK_BYTES)
            || self.delete_replays_until(ReplayWorth::Best, &try_write);
        if !is_written {
            self.put_back(already_removed);
        }
        is_written
    }

    /// Puts back all that was deleted, since the write has failed after all. Returns how many games are lost even so.
    fn undo(mut self) -> usize {
        self.put_back(0);
        self.lost_games
    }

    /// Lets the deletions stand, and leaves a note for the player if replays were among them.
    fn commit(self) {
        if self.removed.iter().any(|entry| entry.name.starts_with(SCORE_REPLAYS_FOLDER)) {
            note_deleted_replays(&*self.own_games.store);
        }
    }

    /// Deletes replays until the write fits. On a disk it deletes none, since they might not fit again.
    fn delete_replays_until(&mut self, worth: ReplayWorth, try_write: &dyn Fn() -> bool) -> bool {
        let own_store = &self.own_games.store;
        if !own_store.frees_space_at_once() {
            return false;
        }
        let stores = [vec![own_store.clone()], own_store.neighbours()].concat();
        stored_replays(&stores, worth).iter().any(|replay| {
            self.remove(&replay.store, replay.name(), false);
            try_write()
        })
    }

    /// Deletes games until the write fits. Stops once `max_bytes` are freed, since something else is then in the way.
    fn delete_until(&mut self, try_write: &dyn Fn() -> bool, max_bytes: usize) -> bool {
        let already_removed = self.removed.len();
        for games in self.folders_in_order() {
            let oldest_first: Vec<_> = games.list().into_iter().rev().collect();
            for (index, &game) in oldest_first.iter().enumerate() {
                self.remove(&games.store, games.entry(game).name(), true);
                // If even the count of deleted games cannot be written, deleting frees no space on this disk.
                if self.removed.len() > already_removed && deleted_game_count(&*games.store) == 0 {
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
        let mut others = EarlierGames::all_in(&self.own_games.store);
        others.retain(|games| games.folder != self.own_games.folder);
        others.extend(self.own_games.store.neighbours().iter().flat_map(EarlierGames::all_in));
        others.sort_by_cached_key(|games| Reverse(games.list().len()));
        [vec![self.own_games.clone()], others].concat()
    }

    /// Removes an entry and remembers its text. An unreadable entry stays, since it could not be put back.
    fn remove(&mut self, store: &Arc<dyn Store>, name: String, is_a_game: bool) {
        let Ok(Ok(text)) = store.read(&name, limits::MAX_STORED_FILE_BYTES).map(String::from_utf8) else { return };
        store.remove_now(&name);
        if is_a_game {
            self.count_deletion(store, 1);
        }
        self.removed.push(RemovedEntry { store: store.clone(), name, text, is_a_game });
    }

    /// Puts back the entries from this index on, the last that was removed first.
    fn put_back(&mut self, first: usize) {
        for RemovedEntry { store, name, text, is_a_game } in self.removed.split_off(first).into_iter().rev() {
            // The count is lowered first, since its file may take the room that the game needs.
            if is_a_game {
                self.count_deletion(&store, -1);
            }
            if store.write_if_room(&name, &text) != Ok(true) && is_a_game {
                self.lost_games += 1;
                self.count_deletion(&store, 1);
            }
        }
    }

    /// Changes the count of deleted games in `store`, and also in the store of the game that is being played.
    fn count_deletion(&self, store: &Arc<dyn Store>, change: isize) {
        add_to_deleted_game_count(&**store, change);
        if !Arc::ptr_eq(store, &self.own_games.store) {
            add_to_deleted_game_count(&*self.own_games.store, change);
        }
    }
}
