//! Makes room in a full store, and leaves a note for the player of how many earlier games that has cost.

use std::cmp::Reverse;
use std::sync::Arc;

use super::earlier_games::EarlierGames;
use super::shared_maps::EncodedFile;
use crate::limits;
use crate::play::platform::Store;
use crate::play::store_entry::StoreEntry;
use crate::play::stored::is_current;

/// Holds the number of deleted games until the player has been told, since a game is also saved as its window closes.
const DELETED_GAMES_FILE: &str = "deleted-games.txt";
/// A disk gives room back in blocks, and an entry's name takes room too.
const SLACK_BYTES: usize = 8192;

/// What to tell the player, once, if earlier games have been deleted to make room.
pub fn take_deleted_games_notice(store: &dyn Store) -> Option<String> {
    let count = deleted_games(store);
    if count == 0 {
        return None;
    }
    store.delete(DELETED_GAMES_FILE);
    let what = if count == 1 { "earlier game was".to_owned() } else { format!("{count} earlier games were") };
    Some(format!("Storage was full, so the oldest {what} deleted to make room for a newer save."))
}

fn deleted_games(store: &dyn Store) -> usize {
    read_text(store, DELETED_GAMES_FILE).and_then(|text| text.parse().ok()).unwrap_or(0)
}

pub fn count_deleted_games(store: &dyn Store, change: isize) {
    match deleted_games(store).saturating_add_signed(change) {
        0 => store.delete(DELETED_GAMES_FILE),
        count => _ = store.write(DELETED_GAMES_FILE, &count.to_string()),
    }
}

fn read_text(store: &dyn Store, name: &str) -> Option<String> {
    String::from_utf8(store.read(name, limits::STORED_FILE_BYTES).ok()?).ok()
}

fn fits(store: &dyn Store, name: &str, text: &str) -> bool {
    store.write_if_room(name, text) == Ok(true)
}

/// Writes `file`, with its maps, as `target`, and removes `source` if that is another entry. If both do not fit at once,
/// the room comes from `source`, which is put back unless all is written. Says whether it was.
pub fn move_into(file: &EncodedFile, source: &StoreEntry, target: &StoreEntry) -> bool {
    let is_same_entry = Arc::ptr_eq(source.store(), target.store()) && source == target;
    if file.write_if_room(target) {
        if !is_same_entry {
            source.delete();
        }
        return true;
    }
    let Some(original) = read_text(&**source.store(), &source.name()) else { return false };
    if !source.store().gets_room_back_at_once() {
        return false;
    }
    source.delete();
    let is_written = file.write_if_room(target);
    if !is_written {
        _ = source.write(&original);
    }
    is_written
}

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
        let store = self.own.store.clone();
        let try_write = || fits(&*store, name, text);
        let already_removed = self.removed.len();
        let is_written = self.compact_until(&try_write) || self.delete_until(&try_write, text.len() + SLACK_BYTES);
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

    /// Compacting loses nothing. Other exports' saves are left alone, since their pages may know only the old formats.
    fn compact_until(&self, try_write: &dyn Fn() -> bool) -> bool {
        let mut has_compacted = false;
        for games in EarlierGames::all_in(&self.own.store) {
            let oldest_first = games.list().into_iter().rev().map(|game| games.entry(game));
            for entry in oldest_first.take_while(|entry| !entry.read("saved game").is_ok_and(|file| is_current(&file)))
            {
                has_compacted |= games.compacted(&entry).is_some_and(|file| move_into(&file, &entry, &entry));
            }
        }
        has_compacted && try_write()
    }

    /// Gives up once `max_bytes` have been freed, since something else must then be in the way.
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

    /// An entry that cannot be read stays, since it could not be put back.
    fn remove(&mut self, store: &Arc<dyn Store>, name: String, is_a_game: bool) {
        let Some(text) = read_text(&**store, &name) else { return };
        store.delete(&name);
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
            if !fits(&*store, &name, &text) && is_a_game {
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
