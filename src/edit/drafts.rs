//! Keeps unsaved work in the player's store. A window claims its draft, so that no other takes it while that window is open.

use std::any::Any;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::draft_owner::DraftOwner;
use super::grid::{GAP, Grid};
use super::home::SaveTarget;
use super::kit::EditorAssets;
use super::version::{Sheet, Version};
use crate::pack::{MapFile, Rules};
use crate::play::{DRAFTS_FOLDER, Fingerprint, Store, StoreEntry, from_stored_text};
use crate::source::{Diagnostic, Report};

const NOUN: &str = "draft";
/// A free name is claimed only if its window's draft was removed by hand, so few attempts are needed.
const MAX_CLAIM_ATTEMPTS: usize = 100;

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
    /// A draft from an earlier release has no owner.
    owner: Option<DraftOwner>,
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

/// The draft that this window has read or written.
struct OwnDraft {
    entry: StoreEntry,
    /// The hash of the text that the window last read or wrote.
    fingerprint: Fingerprint,
    /// The hash of the text that this window would write for that draft. Merely opening a draft then never rewrites it.
    unchanged: Option<Fingerprint>,
    _claim: Box<dyn Any>,
}

impl OwnDraft {
    /// Where the disk has no locks, another window may have written to the draft despite the claim.
    fn is_as_left(&self) -> bool {
        self.entry.read(NOUN).is_ok_and(|text| Fingerprint::of(&text.text) == self.fingerprint)
    }
}

/// The drafts of one file. There are several when several windows have left work on it.
pub struct Drafts {
    store: Arc<dyn Store>,
    /// Each draft's name is this and a number.
    stem: String,
    owner: DraftOwner,
    own: Option<OwnDraft>,
}

impl Drafts {
    pub fn of(store: &Arc<dyn Store>, kit: &EditorAssets, home: &SaveTarget) -> Drafts {
        let identity = home.identity(&*kit.load_options.platform.user_files);
        let stem = format!("{}-", StoreEntry::new(store, DRAFTS_FOLDER, &kit.rules().name, &identity).stem());
        Drafts { store: store.clone(), stem, owner: DraftOwner::of(kit, home), own: None }
    }

    /// Files later drafts under another home. The present draft is removed if that changes its name.
    pub fn move_to(&mut self, kit: &EditorAssets, home: &SaveTarget) {
        let moved = Drafts::of(&self.store, kit, home);
        if moved.stem != self.stem {
            self.discard();
            *self = moved;
        }
    }

    /// Claims the latest draft that is this game's and that no open window has. The report tells of those passed over.
    ///
    /// `zipped_map` has the bytes of the map if it is in a zipped mod. Different mods can have maps of one name.
    pub fn take_up(&mut self, rules: &Rules, zipped_map: Option<&[u8]>, report: &mut Report) -> Option<Draft> {
        let _lock = self.store.lock();
        for entry in self.numbers().into_iter().rev().map(|number| self.entry(number)).collect::<Vec<_>>() {
            let Some(claim) = self.store.claim(entry.stem()) else {
                let warning = Diagnostic::warning("another window has unsaved work on this map");
                report.add(warning.note("that work stays there, and is not shown here"));
                continue;
            };
            match self.read(&entry, rules, zipped_map) {
                Ok((draft, fingerprint)) => {
                    let text = entry.encode(&StoredDraft::of(&draft, &self.owner));
                    let unchanged = text.ok().map(|text| Fingerprint::of(&text));
                    self.own = Some(OwnDraft { entry, fingerprint, unchanged, _claim: claim });
                    return Some(draft);
                }
                Err(warning) => _ = report.add(warning),
            }
        }
        None
    }

    /// Fails with a warning. Another game's draft is left alone, and a damaged one is set aside.
    fn read(
        &self,
        entry: &StoreEntry,
        rules: &Rules,
        zipped_map: Option<&[u8]>,
    ) -> Result<(Draft, Fingerprint), Diagnostic> {
        let text = entry.read(NOUN).map_err(|error| entry.set_aside(error))?;
        let stored: StoredDraft = from_stored_text(&text, NOUN).map_err(|error| entry.set_aside(error))?;
        let belongs_to = |owner: &str| {
            let warning = Diagnostic::warning(format!("there is unsaved work on {} for {owner}", stored.name));
            warning.note("it is kept for when you edit that")
        };
        let draft = match &stored.owner {
            Some(owner) if owner.is_same_as(&self.owner) => {
                stored.to_draft(rules).map_err(|error| entry.set_aside(error))?
            }
            Some(owner) => return Err(belongs_to(&owner.in_words())),
            // Only its contents can tell whose a draft is that names no owner.
            None => match stored.to_draft(rules) {
                Ok(draft) if zipped_map.is_none_or(|bytes| bytes == draft.version.file.bytes()) => draft,
                _ => return Err(belongs_to("another game or mod")),
            },
        };
        Ok((draft, Fingerprint::of(&text.text)))
    }

    pub fn keep(&mut self, draft: &Draft) -> Result<(), Diagnostic> {
        let _lock = self.store.lock();
        let named = self.own.as_ref().map_or_else(|| self.entry(1), |own| own.entry.clone());
        let text = named.encode(&StoredDraft::of(draft, &self.owner))?;
        let fingerprint = Fingerprint::of(&text);
        if let Some(own) = &mut self.own
            && own.is_as_left()
        {
            if own.unchanged != Some(fingerprint) {
                own.entry.write(&text)?;
                own.fingerprint = fingerprint;
                own.unchanged = Some(fingerprint);
            }
            return Ok(());
        }
        let (entry, claim) = self.claim_free_entry()?;
        entry.write(&text)?;
        self.own = Some(OwnDraft { entry, fingerprint, unchanged: Some(fingerprint), _claim: claim });
        Ok(())
    }

    pub fn discard(&mut self) {
        if let Some(own) = self.own.take() {
            let _lock = self.store.lock();
            if own.is_as_left() {
                own.entry.remove();
            }
        }
    }

    /// The new entry has a higher number than any other, which marks it as the latest.
    fn claim_free_entry(&self) -> Result<(StoreEntry, Box<dyn Any>), Diagnostic> {
        let highest = self.numbers().last().copied().unwrap_or(0);
        let mut entries = (highest..u64::MAX).take(MAX_CLAIM_ATTEMPTS).map(|number| self.entry(number + 1));
        let claimed = entries.find_map(|entry| Some((entry.clone(), self.store.claim(entry.stem())?)));
        claimed
            .ok_or_else(|| Diagnostic::cannot_write(&self.store.path_of(DRAFTS_FOLDER), "no name for a draft is free"))
    }

    /// The numbers of the file's drafts, in ascending order.
    fn numbers(&self) -> Vec<u64> {
        let number_of = |name: String| {
            format!("{DRAFTS_FOLDER}/{name}").strip_prefix(&self.stem)?.strip_suffix(".json")?.parse().ok()
        };
        let mut numbers: Vec<u64> = self.store.list(DRAFTS_FOLDER).into_iter().filter_map(number_of).collect();
        numbers.sort_unstable();
        numbers
    }

    fn entry(&self, number: u64) -> StoreEntry {
        StoreEntry::at(&self.store, format!("{}{number}", self.stem))
    }
}

impl StoredDraft {
    fn of(draft: &Draft, owner: &DraftOwner) -> StoredDraft {
        let Version { file, sheets } = &draft.version;
        let stored = |sheet: &Sheet| StoredSheet {
            origin: sheet.origin,
            rows: sheet.grid.as_ref().map(Grid::rows),
            title: sheet.title.clone(),
        };
        StoredDraft {
            name: file.name().to_owned(),
            owner: Some(owner.clone()),
            file: BASE64_STANDARD.encode(file.bytes()),
            levels_in_file: file.level_count(),
            levels: sheets.iter().map(stored).collect(),
            level: draft.level,
            written: draft.written,
        }
    }

    fn to_draft(&self, rules: &Rules) -> Result<Draft, Diagnostic> {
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
