//! What a host supplies for loading and running games.

use std::any::Any;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use crate::script::SystemMetrics;
use crate::source::{Diagnostic, UserFiles};

#[derive(Clone, Debug)]
pub struct Platform {
    pub user_files: Arc<dyn UserFiles>,
    pub metrics: Arc<dyn SystemMetrics>,
}

pub const MODS_FOLDER: &str = "mods";
pub const SAVES_FOLDER: &str = "saves";
pub const BEST_FOLDER: &str = "best";
pub const MAPS_FOLDER: &str = "maps";
pub const REPLAYS_FOLDER: &str = "replays";
pub const DRAFTS_FOLDER: &str = "drafts";
pub const EXPORTS_FILE: &str = "exports.json";
pub const SETTINGS_FILE: &str = "settings.json";

/// Where a host keeps the player's saves, results and settings, under names such as `saves/NAME.json`.
pub trait Store: Send + Sync {
    fn has(&self, name: &str) -> bool;

    /// Like `has`, but false for an entry that a page holds only in memory.
    fn is_stored(&self, name: &str) -> bool {
        self.has(name)
    }

    /// Fails for more than `limit` bytes.
    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>>;

    /// Leaves the old text or the new one, whatever happens in between.
    /// A page keeps a text that does not fit in memory, and warns the player.
    fn write(&self, name: &str, text: &str) -> Result<(), Diagnostic>;

    /// Like `write`, but returns false and changes nothing if the storage is full.
    fn write_if_room(&self, name: &str, text: &str) -> Result<bool, Diagnostic>;

    /// Whether an entry that has just been deleted is sure to fit again. On a disk it is not.
    fn gets_room_back_at_once(&self) -> bool {
        false
    }

    /// The stores of other games that count against the same limit on size.
    fn neighbours(&self) -> Vec<Arc<dyn Store>> {
        Vec::new()
    }

    /// Removes an entry. A page waits until the writes before this have found room, since one may be its replacement.
    fn remove(&self, name: &str);

    /// Removes an entry at once. Unlike `remove`, it does not wait until the writes before it have found room.
    fn remove_now(&self, name: &str) {
        self.remove(name);
    }

    /// The names of the entries in a folder such as `saves`, without that folder. The top folder is `""`.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Until the result is dropped, other windows that ask for it wait. It guards reading an entry and then replacing it.
    fn lock(&self) -> Box<dyn Any>;

    /// Marks `name` as in use until the result is dropped or the process ends. Gives `None` if it is in use already.
    /// A store that only one editor can open need not keep track.
    fn claim(&self, _name: &str) -> Option<Box<dyn Any>> {
        Some(Box::new(()))
    }

    /// Moves it to where nothing will overwrite it, and says where that is.
    fn set_aside(&self, name: &str) -> Option<PathBuf>;

    /// The folders and zips in `MODS_FOLDER`, sorted.
    fn mod_folders(&self) -> Vec<PathBuf>;

    /// How messages name it, and how `UserFiles` finds a mod in it.
    fn path_of(&self, name: &str) -> PathBuf;
}
