//! One save or best result in the player's store.

use std::sync::Arc;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::platform::Store;
use super::stored;
use crate::limits;
use crate::source::{Diagnostic, TextFile, decode_read};

#[derive(Clone)]
pub struct StoreEntry {
    store: Arc<dyn Store>,
    name: String,
}

impl StoreEntry {
    /// `key` is whatever tells it from the other entries for its ruleset.
    pub fn new(store: &Arc<dyn Store>, folder: &str, ruleset: &str, key: &str) -> StoreEntry {
        let name: String =
            ruleset.chars().take(64).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
        let suffix = if key.is_empty() && name == ruleset {
            String::new()
        } else {
            format!(".{:016x}", xxh3_64(format!("{ruleset}/{key}").as_bytes()))
        };
        StoreEntry { store: store.clone(), name: format!("{folder}/{name}{suffix}.json") }
    }

    pub fn is_there(&self) -> bool {
        self.store.has(&self.name)
    }

    pub fn read(&self, what: &str) -> Result<Arc<TextFile>, Diagnostic> {
        decode_read(self.store.read(&self.name, limits::STORED_FILE_BYTES), &self.store.path_of(&self.name), what)
    }

    pub fn write(&self, contents: &impl Serialize) -> Result<(), Diagnostic> {
        let text = stored::to_text(contents)
            .map_err(|cause| Diagnostic::cannot_write(&self.store.path_of(&self.name), cause))?;
        self.store.write(&self.name, &text)
    }

    pub fn remove(&self) {
        self.store.remove(&self.name);
    }

    /// Keeps an entry that cannot be used from being overwritten, and gives the warning that says so.
    pub fn set_aside(&self, why: Diagnostic) -> Diagnostic {
        match self.store.set_aside(&self.name) {
            Some(aside) => why.note(format!("it was set aside as {}", aside.display())).into_warning(),
            None => why.into_warning(),
        }
    }
}
