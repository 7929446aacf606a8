//! Keeps unsaved work in the player's store. A window replaces only the draft that it last read or wrote.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::grid::{GAP, Grid};
use super::version::{Sheet, Version};
use crate::pack::{MapFile, Rules};
use crate::play::{DRAFTS_FOLDER, Fingerprint, Store, StoreEntry, from_stored_text};
use crate::source::Diagnostic;

const NOUN: &str = "draft";

/// What the editor last wrote to a file.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Written {
    /// The file as it had been read. Only the versions that stem from that may write over this unasked.
    pub source: Fingerprint,
    pub bytes: Fingerprint,
}

impl Written {
    pub fn of(version: &Version, bytes: &[u8]) -> Written {
        Written { source: Fingerprint::of_bytes(version.file.bytes()), bytes: Fingerprint::of_bytes(bytes) }
    }
}

pub struct Draft {
    pub version: Version,
    pub level: usize,
    pub written: Option<Written>,
}

#[derive(Serialize, Deserialize)]
struct StoredDraft {
    /// For a person who looks into the folder.
    name: String,
    /// The file as it was opened, in Base64, and how many levels it had.
    file: String,
    levels_in_file: usize,
    levels: Vec<StoredSheet>,
    level: usize,
    written: Option<Written>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredSheet {
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
}

/// The drafts of one file. There are several when several windows have left work on it.
pub struct Drafts {
    store: Arc<dyn Store>,
    /// Each draft's name is this and a number.
    stem: String,
    own: Option<(StoreEntry, Fingerprint)>,
}

impl Drafts {
    pub fn of(store: &Arc<dyn Store>, rules: &Rules, identity: &str) -> Drafts {
        let stem = format!("{}-", StoreEntry::new(store, DRAFTS_FOLDER, &rules.name, identity).stem());
        Drafts { store: store.clone(), stem, own: None }
    }

    /// Gives the latest draft. One that cannot be used is set aside.
    pub fn take_up(&mut self, rules: &Rules) -> Result<Option<Draft>, Diagnostic> {
        let _lock = self.store.lock();
        let Some(entry) = self.highest_number().map(|number| self.entry(number)) else { return Ok(None) };
        let text = entry.read(NOUN).map_err(|fault| entry.set_aside(fault))?;
        let draft = from_stored_text(&text, NOUN).and_then(|stored: StoredDraft| stored.into_draft(rules));
        let draft = draft.map_err(|fault| entry.set_aside(fault))?;
        self.own = Some((entry, Fingerprint::of(&text.text)));
        Ok(Some(draft))
    }

    pub fn keep(&mut self, draft: &Draft) -> Result<(), Diagnostic> {
        let _lock = self.store.lock();
        let next_number = || self.highest_number().map_or(1, |number| number.saturating_add(1));
        let entry = self.own_entry().unwrap_or_else(|| self.entry(next_number()));
        let text = entry.encode(&StoredDraft::of(draft))?;
        entry.write(&text)?;
        self.own = Some((entry, Fingerprint::of(&text)));
        Ok(())
    }

    pub fn discard(&mut self) {
        if self.own.is_some() {
            let _lock = self.store.lock();
            self.own_entry().inspect(StoreEntry::remove);
            self.own = None;
        }
    }

    /// `None` once another window has written to it.
    fn own_entry(&self) -> Option<StoreEntry> {
        let (entry, fingerprint) = self.own.as_ref()?;
        let is_as_left = entry.read(NOUN).is_ok_and(|text| Fingerprint::of(&text.text) == *fingerprint);
        if is_as_left { Some(entry.clone()) } else { None }
    }

    fn highest_number(&self) -> Option<u64> {
        let number_of = |name: String| {
            format!("{DRAFTS_FOLDER}/{name}").strip_prefix(&self.stem)?.strip_suffix(".json")?.parse().ok()
        };
        self.store.list(DRAFTS_FOLDER).into_iter().filter_map(number_of).max()
    }

    fn entry(&self, number: u64) -> StoreEntry {
        StoreEntry::at(&self.store, format!("{}{number}", self.stem))
    }
}

impl StoredDraft {
    fn of(draft: &Draft) -> StoredDraft {
        let Version { file, sheets } = &draft.version;
        let stored = |sheet: &Sheet| StoredSheet {
            origin: sheet.origin,
            rows: sheet.grid.as_ref().map(Grid::rows),
            title: sheet.title.clone(),
        };
        StoredDraft {
            name: file.name().to_owned(),
            file: BASE64_STANDARD.encode(file.bytes()),
            levels_in_file: file.level_count(),
            levels: sheets.iter().map(stored).collect(),
            level: draft.level,
            written: draft.written,
        }
    }

    fn into_draft(self, rules: &Rules) -> Result<Draft, Diagnostic> {
        let unfit = || Diagnostic::error(format!("the unsaved work on {} does not fit the ruleset's `map`", self.name));
        let bytes = BASE64_STANDARD.decode(&self.file).map_err(|_| unfit())?;
        let file = MapFile::read(&self.name, bytes, &rules.map)?;
        let mut sheets = Vec::new();
        for stored in &self.levels {
            let grid = stored.rows.as_ref().map(|rows| Grid::of_rows(rows, GAP)).transpose().map_err(|_| unfit())?;
            if !stored.origin.map_or(grid.is_some(), |origin| origin < file.level_count()) {
                return Err(unfit());
            }
            sheets.push(Sheet { origin: stored.origin, grid, title: stored.title.clone() });
        }
        if sheets.is_empty() || file.level_count() != self.levels_in_file {
            return Err(unfit());
        }
        Ok(Draft { version: Version { file: Arc::new(file), sheets }, level: self.level, written: self.written })
    }
}
