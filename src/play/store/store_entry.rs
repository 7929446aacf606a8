//! One save, best result or draft in the player's store.

use std::sync::Arc;

use serde::Serialize;

use super::envelope;
use super::fingerprint::Fingerprint;
use super::store::Store;
use crate::limits;
use crate::source::{Diagnostic, TextFile, decode_read, show_path};

#[derive(Clone)]
pub struct StoreEntry {
    store: Arc<dyn Store>,
    /// Its name in the store, without `.json`.
    stem: String,
}

impl PartialEq for StoreEntry {
    fn eq(&self, other: &StoreEntry) -> bool {
        self.stem == other.stem
    }
}

impl StoreEntry {
    /// `key` is whatever tells it from the other entries for its ruleset.
    pub fn new(store: &Arc<dyn Store>, folder: &str, ruleset: &str, key: &str) -> StoreEntry {
        let name = safe_file_name(ruleset);
        let suffix = if key.is_empty() && name == ruleset {
            String::new()
        } else {
            format!(".{}", Fingerprint::of(&format!("{ruleset}/{key}")))
        };
        StoreEntry::at(store, format!("{folder}/{name}{suffix}"))
    }

    pub fn at(store: &Arc<dyn Store>, stem: String) -> StoreEntry {
        StoreEntry { store: store.clone(), stem }
    }

    pub fn stem(&self) -> &str {
        &self.stem
    }

    pub fn store(&self) -> &Arc<dyn Store> {
        &self.store
    }

    pub fn name(&self) -> String {
        format!("{}.json", self.stem)
    }

    pub fn is_there(&self) -> bool {
        self.store.has(&self.name())
    }

    pub fn read(&self, what: &str) -> Result<Arc<TextFile>, Diagnostic> {
        let name = self.name();
        decode_read(self.store.read(&name, limits::STORED_FILE_BYTES), &self.store.path_of(&name), what)
    }

    /// The text to `write`. It is made apart, since that can take long and needs no lock.
    pub fn encode(&self, contents: &impl Serialize) -> Result<String, Diagnostic> {
        stored::to_text(contents).map_err(|cause| self.cannot_write(&cause))
    }

    pub fn write(&self, text: &str) -> Result<(), Diagnostic> {
        self.store.write(&self.name(), text)
    }

    pub fn remove(&self) {
        self.store.remove(&self.name());
    }

    pub fn remove_now(&self) {
        self.store.remove_now(&self.name());
    }

    /// Keeps an entry that cannot be used from being overwritten, and gives the warning that says so.
    pub fn set_aside(&self, why: Diagnostic) -> Diagnostic {
        match self.store.set_aside(&self.name()) {
            Some(aside) => why.note(format!("it was set aside as {}", show_path(&aside))).into_warning(),
            None => why.into_warning(),
        }
    }

    /// Sets aside an entry that cannot be read, so that another can be written.
    pub fn set_aside_unreadable(&self) -> Result<(), Diagnostic> {
        match self.store.set_aside(&self.name()) {
            Some(_) => Ok(()),
            None => Err(self.cannot_write("the file that is there can be neither read nor moved")),
        }
    }

    pub fn cannot_write(&self, cause: &str) -> Diagnostic {
        Diagnostic::cannot_write(&self.store.path_of(&self.name()), cause)
    }
}

/// A ruleset's name with only the characters that any file system takes. It has no dot.
pub fn safe_file_name(ruleset: &str) -> String {
    ruleset.chars().take(64).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect()
}
