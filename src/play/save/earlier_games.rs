//! Earlier games: the saves that a restart, a new game or a second window has replaced.

use std::cmp::Reverse;
use std::sync::Arc;

use super::shared_maps::SharedMaps;
use crate::play::store::{Fingerprint, SAVES_FOLDER, Store, StoreEntry};

const FOLDER_ENDING: &str = ".earlier";
/// Counts the earlier games that were deleted to make room, until the player has been told. The count is kept in the
/// store, because a game is also saved as its window closes.
const DELETED_GAMES_FILE: &str = "deleted-games.txt";
/// Exists if replays of scores were deleted to make room, until the player has been told.
const DELETED_REPLAYS_FILE: &str = "deleted-replays";

/// One earlier game. Its file is named after both fields, as in `12-00f3a9c04d1b77e2.json`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EarlierGame {
    /// The position in the order of saving. Later games have higher numbers.
    pub number: u64,
    /// The fingerprint that the save had when it was first written. It stays when the file is compacted.
    pub fingerprint: Fingerprint,
}

impl EarlierGame {
    pub fn of_file_name(file_name: &str) -> Option<EarlierGame> {
        let (number, fingerprint) = file_name.strip_suffix(".json")?.split_once('-')?;
        Some(EarlierGame { number: number.parse().ok()?, fingerprint: fingerprint.to_owned().try_into().ok()? })
    }
}

/// The folder that holds the earlier games of one save.
#[derive(Clone)]
pub struct EarlierGames {
    pub store: Arc<dyn Store>,
    pub folder: String,
}

impl EarlierGames {
    /// The earlier games that belong to the save `latest`.
    pub fn beside(latest: &StoreEntry) -> EarlierGames {
        EarlierGames { store: latest.store.clone(), folder: format!("{}{FOLDER_ENDING}", latest.stem()) }
    }

    /// The folders of every game in the store.
    pub fn all_in(store: &Arc<dyn Store>) -> Vec<EarlierGames> {
        let names = store.list(SAVES_FOLDER).into_iter().filter(|name| name.ends_with(FOLDER_ENDING));
        names.map(|name| EarlierGames { store: store.clone(), folder: format!("{SAVES_FOLDER}/{name}") }).collect()
    }

    /// The games in this folder, newest first.
    pub fn list(&self) -> Vec<EarlierGame> {
        let files = self.store.list(&self.folder);
        let mut games: Vec<_> = files.iter().filter_map(|file| EarlierGame::of_file_name(file)).collect();
        games.sort_by_key(|game| Reverse(game.number));
        games
    }

    pub fn entry(&self, game: EarlierGame) -> StoreEntry {
        StoreEntry::at(&self.store, format!("{}/{}-{}", self.folder, game.number, game.fingerprint))
    }

    /// The entry for a game that is to become the newest.
    pub fn new_entry(&self, fingerprint: Fingerprint) -> StoreEntry {
        let number = self.list().first().map_or(1, |newest| newest.number.saturating_add(1));
        self.entry(EarlierGame { number, fingerprint })
    }

    /// The game's shared maps. The game's name is the folder's name up to its first dot, since it has no dot itself.
    pub fn maps(&self) -> SharedMaps {
        let name = self.folder.rsplit('/').next().unwrap_or_default();
        SharedMaps::of(&self.store, name.split('.').next().unwrap_or_default())
    }
}

/// A notice for the player if earlier games or replays have been deleted. Taking it resets the count.
pub fn take_deleted_games_notice(store: &dyn Store) -> Option<String> {
    let count = deleted_game_count(store);
    if count == 0 {
        if !store.has(DELETED_REPLAYS_FILE) {
            return None;
        }
        store.remove_now(DELETED_REPLAYS_FILE);
        return Some("Storage was full, so some replays were deleted. Their scores are kept.".to_owned());
    }
    store.remove_now(DELETED_GAMES_FILE);
    let what = if count == 1 { "an earlier game was".to_owned() } else { format!("{count} earlier games were") };
    Some(format!("Storage was full, so {what} deleted to make room for a newer save."))
}

pub fn note_deleted_replays(store: &dyn Store) {
    if store.write_if_room(DELETED_REPLAYS_FILE, "") != Ok(true) {
        _ = store.write(DELETED_REPLAYS_FILE, "");
    }
}

pub fn deleted_game_count(store: &dyn Store) -> usize {
    let bytes = store.read(DELETED_GAMES_FILE, 100).unwrap_or_default();
    String::from_utf8_lossy(&bytes).parse().unwrap_or(0)
}

pub fn add_to_deleted_game_count(store: &dyn Store, change: isize) {
    match deleted_game_count(store).saturating_add_signed(change) {
        0 => store.remove_now(DELETED_GAMES_FILE),
        count if store.write_if_room(DELETED_GAMES_FILE, &count.to_string()) == Ok(true) => {}
        count => _ = store.write(DELETED_GAMES_FILE, &count.to_string()),
    }
}
