//! Keeps unsaved work in the player's store as drafts. A window claims its draft, so that no other window takes it.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::save_target::{SaveTarget, find_map};
use super::version::{EditedLevel, MapVersion};
use crate::edit::assets::EditorAssets;
use crate::edit::painting::{CharGrid, MISSING_CELL};
use crate::pack::{LevelData, MapFile, Rules};
use crate::play::{DRAFTS_FOLDER, Fingerprint, LoadOptions, Store, StoreEntry, from_stored_text};
use crate::source::{Diagnostic, Report};

/// What error messages call a stored draft.
const NOUN: &str = "draft";
/// How many names to try for a new draft. One is taken only if another window's draft was deleted by hand.
const MAX_CLAIM_ATTEMPTS: usize = 100;

/// What the editor last wrote to the map file, by which it tells its own changes on disk from other people's.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LastWrite {
    /// The hash of the file as it had been opened. Only versions based on that may overwrite it without asking.
    pub source: Fingerprint,
    /// The hash of what was written.
    pub bytes: Fingerprint,
}

impl LastWrite {
    pub fn new(version: &MapVersion, bytes: &[u8]) -> LastWrite {
        LastWrite { source: Fingerprint::of_bytes(version.file.bytes()), bytes: Fingerprint::of_bytes(bytes) }
    }
}

/// Unsaved work on a map, with the index of the level that was shown.
pub struct Draft {
    pub version: MapVersion,
    pub level: usize,
    pub last_write: Option<LastWrite>,
}

/// A draft as it is stored in JSON.
#[derive(Serialize, Deserialize)]
struct StoredDraft {
    /// The map file's name, for messages and for a person who looks into the folder.
    name: String,
    /// A draft from an earlier release has no owner.
    owner: Option<DraftOwner>,
    /// The file as it was opened, in Base64, and how many levels it had.
    file: String,
    levels_in_file: usize,
    levels: Vec<StoredLevel>,
    level: usize,
    #[serde(rename = "written")]
    last_write: Option<LastWrite>,
}

impl StoredDraft {
    fn new(draft: &Draft, owner: &DraftOwner) -> StoredDraft {
        let MapVersion { file, levels } = &draft.version;
        let stored = |level: &EditedLevel| StoredLevel {
            origin: level.origin,
            rows: level.grid.as_ref().map(CharGrid::rows),
            title: level.title.clone(),
            data: level.data.clone(),
        };
        StoredDraft {
            name: file.name().to_owned(),
            owner: Some(owner.clone()),
            file: BASE64_STANDARD.encode(file.bytes()),
            levels_in_file: file.level_count(),
            levels: levels.iter().map(stored).collect(),
            level: draft.level,
            last_write: draft.last_write,
        }
    }

    fn to_draft(&self, rules: &Rules) -> Result<Draft, Diagnostic> {
        let unfit = || Diagnostic::error(format!("the unsaved work on {} does not fit the ruleset's `map`", self.name));
        let bytes = BASE64_STANDARD.decode(&self.file).map_err(|_| unfit())?;
        let file = MapFile::read(&self.name, bytes, &rules.map)?;
        let mut levels = Vec::new();
        for stored in &self.levels {
            let grid = stored.rows.as_ref().map(|rows| CharGrid::from_rows(rows, MISSING_CELL));
            let grid = grid.transpose().map_err(|_| unfit())?;
            if !stored.origin.map_or(grid.is_some(), |origin| origin < file.level_count()) {
                return Err(unfit());
            }
            levels.push(EditedLevel {
                origin: stored.origin,
                grid,
                title: stored.title.clone(),
                data: stored.data.clone(),
            });
        }
        if levels.is_empty() || file.level_count() != self.levels_in_file {
            return Err(unfit());
        }
        let version = MapVersion { file: Arc::new(file), levels };
        Ok(Draft { version, level: self.level, last_write: self.last_write })
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredLevel {
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<LevelData>,
}

/// Whether there is unsaved work on the map that a game starts with.
pub fn has_draft(options: &LoadOptions, store: &Arc<dyn Store>) -> bool {
    let report = &mut Report::default();
    let Ok(assets) = EditorAssets::load(options, report) else { return false };
    find_map(&assets, None, &**store, report)
        .is_ok_and(|found| !DraftStore::new(store, &assets, &found.target).is_empty())
}

/// The draft that this window has read or written.
struct ClaimedDraft {
    entry: StoreEntry,
    /// The hash of the text that the window last read or wrote.
    fingerprint: Fingerprint,
    /// The hash of the text that this window would write for the unchanged draft, so that opening never rewrites it.
    unchanged: Option<Fingerprint>,
    _claim: Box<dyn Any>,
}

impl ClaimedDraft {
    /// Whether the draft is as this window left it. On a disk without locks, another window may have written to it.
    fn is_untouched(&self) -> bool {
        self.entry.read(NOUN).is_ok_and(|text| Fingerprint::of(&text.text) == self.fingerprint)
    }
}

/// The drafts of one map. There are several if several windows have left unsaved work on it.
pub struct DraftStore {
    store: Arc<dyn Store>,
    /// The start of each draft's name, which a number follows.
    stem: String,
    owner: DraftOwner,
    claimed: Option<ClaimedDraft>,
}

impl DraftStore {
    pub fn new(store: &Arc<dyn Store>, assets: &EditorAssets, target: &SaveTarget) -> DraftStore {
        let identity = target.identity(assets.user_files());
        let stem = format!("{}-", StoreEntry::new(store, DRAFTS_FOLDER, &assets.rules().name, &identity).stem());
        DraftStore { store: store.clone(), stem, owner: DraftOwner::new(assets, target), claimed: None }
    }

    pub fn is_empty(&self) -> bool {
        self.numbers().is_empty()
    }

    /// Stores later drafts under the name of another save target. If the name changes, the current draft is deleted.
    pub fn move_to(&mut self, assets: &EditorAssets, target: &SaveTarget) {
        let moved = DraftStore::new(&self.store, assets, target);
        if moved.stem != self.stem {
            self.discard();
            *self = moved;
        }
    }

    /// Claims and returns this game's latest draft that no open window has. Skipped drafts give warnings in `report`.
    ///
    /// `zipped_map` has the bytes of the map if it is in a zipped mod, because two mods can have maps of one name.
    pub fn claim_latest(&mut self, rules: &Rules, zipped_map: Option<&[u8]>, report: &mut Report) -> Option<Draft> {
        let _lock = self.store.lock();
        for entry in self.numbers().into_iter().rev().map(|number| self.entry(number)).collect::<Vec<_>>() {
            let Some(claim) = self.store.claim(entry.stem()) else {
                let warning = Diagnostic::warning("another window has unsaved work on this map");
                report.add(warning.note("that work stays there, and is not shown here"));
                continue;
            };
            match self.read(&entry, rules, zipped_map) {
                Ok((draft, fingerprint)) => {
                    let text = entry.encode(&StoredDraft::new(&draft, &self.owner));
                    let unchanged = text.ok().map(|text| Fingerprint::of(&text));
                    self.claimed = Some(ClaimedDraft { entry, fingerprint, unchanged, _claim: claim });
                    return Some(draft);
                }
                Err(warning) => _ = report.add(warning),
            }
        }
        None
    }

    /// Reads a draft, or fails with a warning. Another game's draft is left alone, and a damaged one is set aside.
    fn read(
        &self,
        entry: &StoreEntry,
        rules: &Rules,
        zipped_map: Option<&[u8]>,
    ) -> Result<(Draft, Fingerprint), Diagnostic> {
        let set_aside = |error| entry.set_aside(error);
        let text = entry.read(NOUN).map_err(set_aside)?;
        let stored: StoredDraft = from_stored_text(&text, NOUN).map_err(set_aside)?;
        let belongs_to = |owner: &str| {
            let warning = Diagnostic::warning(format!("there is unsaved work on {} for {owner}", stored.name));
            warning.note("it is kept until you edit the map there")
        };
        let draft = match &stored.owner {
            Some(owner) if owner.is_same_as(&self.owner) => stored.to_draft(rules).map_err(set_aside)?,
            Some(owner) => return Err(belongs_to(&owner.describe())),
            // For a draft that names no owner, only its contents can show whether it is for this game and map.
            None => match stored.to_draft(rules) {
                Ok(draft) if zipped_map.is_none_or(|bytes| bytes == draft.version.file.bytes()) => draft,
                _ => return Err(belongs_to("another game or mod")),
            },
        };
        Ok((draft, Fingerprint::of(&text.text)))
    }

    pub fn write(&mut self, draft: &Draft) -> Result<(), Diagnostic> {
        let _lock = self.store.lock();
        let entry = self.claimed.as_ref().map_or_else(|| self.entry(1), |claimed| claimed.entry.clone());
        let text = entry.encode(&StoredDraft::new(draft, &self.owner))?;
        let fingerprint = Fingerprint::of(&text);
        if let Some(claimed) = &mut self.claimed
            && claimed.is_untouched()
        {
            if claimed.unchanged != Some(fingerprint) {
                claimed.entry.write(&text)?;
                claimed.fingerprint = fingerprint;
                claimed.unchanged = Some(fingerprint);
            }
            return Ok(());
        }
        let (entry, claim) = self.claim_free_entry()?;
        entry.write(&text)?;
        self.claimed = Some(ClaimedDraft { entry, fingerprint, unchanged: Some(fingerprint), _claim: claim });
        Ok(())
    }

    pub fn discard(&mut self) {
        if let Some(claimed) = self.claimed.take() {
            let _lock = self.store.lock();
            if claimed.is_untouched() {
                claimed.entry.remove();
            }
        }
    }

    /// Claims a name for a new draft. Its number is higher than any other, which marks the draft as the latest.
    fn claim_free_entry(&self) -> Result<(StoreEntry, Box<dyn Any>), Diagnostic> {
        let highest = self.numbers().last().copied().unwrap_or(0);
        let mut entries = (highest..u64::MAX).take(MAX_CLAIM_ATTEMPTS).map(|number| self.entry(number + 1));
        let free = entries.find_map(|entry| Some((entry.clone(), self.store.claim(entry.stem())?)));
        free.ok_or_else(|| {
            Diagnostic::cannot_write(&self.store.path_of(DRAFTS_FOLDER), "cannot reserve a file name for a new draft")
        })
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

/// The game and map that a draft is for. This tells apart games that share a name, and maps that share a path in mods.
#[derive(Clone, Serialize, Deserialize)]
struct DraftOwner {
    /// The ruleset's `id`, if it has one.
    id: Option<String>,
    /// The real path of the folder, zip or file that defines the game. A bundled game has none.
    location: Option<String>,
    /// The name of the zipped mod that the map is in, if any.
    map_mod: Option<String>,
}

impl DraftOwner {
    fn new(assets: &EditorAssets, target: &SaveTarget) -> DraftOwner {
        let files = assets.files();
        let ruleset = format!("rulesets/{}.ron", assets.rules().name);
        // The rulesets of other games of this name are hidden, so the lowest one that is left defines the game.
        let location = match files.roots.iter().find(|root| root.has(&ruleset)) {
            Some(root) => root.manifest().map(|manifest| &*manifest.folder).or(root.folder()),
            None => assets.load_options.ruleset_path(),
        };
        let real_path = |path: &Path| assets.user_files().find(path).map_or(path.into(), |found| found.real_path);
        DraftOwner {
            id: assets.rules().id.clone(),
            location: location.map(|path| real_path(path).to_string_lossy().into_owned()),
            map_mod: match target {
                SaveTarget::File(_) | SaveTarget::Untitled => None,
                SaveTarget::NoFile { mod_name, .. } => mod_name.clone(),
            },
        }
    }

    /// Compares games by `id` if both have one, so that a game can be moved, and otherwise by location.
    fn is_same_as(&self, other: &DraftOwner) -> bool {
        let is_same_game = match (&self.id, &other.id) {
            (Some(id), Some(other_id)) => id == other_id,
            _ => self.location == other.location,
        };
        is_same_game && self.map_mod == other.map_mod
    }

    /// Names the game and mod that a draft belongs to, as in "the game in /games/mine".
    fn describe(&self) -> String {
        let game = self.location.as_ref().map_or("the bundled game".to_owned(), |path| format!("the game in {path}"));
        match &self.map_mod {
            Some(name) => format!("{game}, with the mod `{name}`"),
            None => game,
        }
    }
}
