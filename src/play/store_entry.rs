//! One save, best result or draft in the player's store.

use std::fmt;
use std::num::ParseIntError;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::platform::Store;
use super::stored::{self, hex};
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
        let name: String =
            ruleset.chars().take(64).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
        let suffix = if key.is_empty() && name == ruleset {
            String::new()
        } else {
            format!(".{:016x}", xxh3_64(format!("{ruleset}/{key}").as_bytes()))
        };
        StoreEntry::at(store, format!("{folder}/{name}{suffix}"))
    }

    pub fn at(store: &Arc<dyn Store>, stem: String) -> StoreEntry {
        StoreEntry { store: store.clone(), stem }
    }

    pub fn stem(&self) -> &str {
        &self.stem
    }

    fn name(&self) -> String {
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

    pub fn delete(&self) {
        self.store.delete(&self.name());
    }

    /// Keeps an entry that cannot be used from being overwritten, and gives the warning that says so.
    pub fn set_aside(&self, why: Diagnostic) -> Diagnostic {
        match self.store.set_aside(&self.name()) {
            Some(aside) => why.note(format!("it was set aside as {}", show_path(&aside))).into_warning(),
            None => why.into_warning(),
        }
    }

    /// Sets aside an entry that cannot be read, so that another can be written.
    pub fn make_room(&self) -> Result<(), Diagnostic> {
        match self.store.set_aside(&self.name()) {
            Some(_) => Ok(()),
            None => Err(self.cannot_write("the file that is there can be neither read nor moved")),
        }
    }

    fn cannot_write(&self, cause: &str) -> Diagnostic {
        Diagnostic::cannot_write(&self.store.path_of(&self.name()), cause)
    }
}

/// A hash of an entry's text, by which a window knows it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(text: &str) -> Fingerprint {
        Fingerprint::of_bytes(text.as_bytes())
    }

    pub fn of_bytes(bytes: &[u8]) -> Fingerprint {
        Fingerprint(xxh3_64(bytes))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex(self.0))
    }
}

impl From<Fingerprint> for String {
    fn from(fingerprint: Fingerprint) -> String {
        fingerprint.to_string()
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Fingerprint, ParseIntError> {
        u64::from_str_radix(&text, 16).map(Fingerprint)
    }
}
