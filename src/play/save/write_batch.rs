//! Writes a save or a result together with the entries that must be stored before it.

use super::earlier_games::{EarlierGames, count_deleted_games};
use super::room_maker::RoomMaker;
use super::shared_maps::{EncodedFile, SharedMaps};
use crate::play::store::StoreEntry;
use crate::source::Diagnostic;

pub struct WriteBatch<'a> {
    /// The earlier games of the game that is being written. They give way if storage is full.
    pub earlier: &'a EarlierGames,
    /// If this is false, a write that does not fit fails.
    pub may_delete_games: bool,
    /// The save that the target holds now, with the entry in which it is to be kept.
    pub displaced: Option<(StoreEntry, &'a str)>,
}

impl WriteBatch<'_> {
    /// Writes `file` as `target`. The order of the steps leaves every game in some file, wherever a kill comes between them.
    /// Hold the store's lock while calling this.
    pub fn write(&self, file: &EncodedFile, target: &StoreEntry) -> Result<(), Diagnostic> {
        // After a failure the displaced save is still the latest, and each new attempt would add one more copy.
        self.write_entries(file, target).inspect_err(|_| self.remove_copy_of_displaced())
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

        let mut room = RoomMaker::new(self.earlier, &map_names);
        let mut try_write = |name: &str, text: &str| -> Result<bool, Diagnostic> {
            Ok(store.write_if_room(name, text)? || self.may_delete_games && room.write(name, text))
        };
        let is_displaced_kept = match &self.displaced {
            Some((entry, text)) => try_write(&entry.name(), text)?,
            None => true,
        };
        let mut has_room = is_displaced_kept || self.may_delete_games;
        for (name, text) in &entries {
            has_room = has_room && try_write(name, text)?;
        }

        if !has_room {
            self.remove_copy_of_displaced();
            let lost_games = room.undo();
            // A page now keeps these in memory, in this order, and the desktop gives the error.
            let displaced = self.displaced.iter().map(|(entry, text)| (entry.name(), *text));
            return match displaced.chain(entries).try_for_each(|(name, text)| store.write(&name, text)) {
                Err(error) if lost_games > 0 => Err(error.note("deleting the oldest earlier game has made no room")),
                written => written,
            };
        }
        // If there is no room for both games, the one that is being played comes first.
        if let Some((entry, text)) = &self.displaced
            && !is_displaced_kept
            && try_write(&entry.name(), text) != Ok(true)
        {
            count_deleted_games(store, 1);
        }
        if has_new_maps {
            self.earlier.maps().remove_unused();
        }
        Ok(())
    }
}
