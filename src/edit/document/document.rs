//! The map file that is being edited.

use std::path::PathBuf;
use std::sync::Arc;

use super::drafts::{Draft, DraftStore, LastWrite};
use super::history::UndoHistory;
use super::save_target::{FoundMap, SaveTarget, read_if_exists};
use super::version::MapVersion;
use crate::edit::assets::EditorAssets;
use crate::edit::painting::{CharGrid, Palette, starter_grid};
use crate::game::Game;
use crate::pack::{MapFile, Rules, new_map_template};
use crate::play::{Fingerprint, Store};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::board_text;

/// A map file in the editor: its history, which version is saved, what is on disk, and its draft.
pub struct Document {
    target: SaveTarget,
    pub history: UndoHistory,
    /// The version that the file holds, or the one that a new file starts as.
    saved: MapVersion,
    /// The hash of the file when it was last read or written. `None` if it did not exist.
    on_disk: Option<Fingerprint>,
    /// What the editor last wrote to the file, unless it has loaded the file since.
    last_write: Option<LastWrite>,
    /// Whether the file's format could not hold the saved version exactly, so that its draft is kept too.
    is_saved_inexactly: bool,
    drafts: DraftStore,
}

/// Whether another program has changed the map file.
#[derive(PartialEq, Eq)]
pub enum DiskChange {
    None,
    /// The file has changed and there was no unsaved work, so it was loaded again.
    Reloaded,
    ChangedUnderUnsavedWork,
}

impl Document {
    /// Opens a map. If it has a draft, that comes back as one edit after the file's own version. A game without a map
    /// generates a board from `seed`.
    pub fn open(
        found: FoundMap,
        seed: u64,
        assets: &EditorAssets,
        store: &Arc<dyn Store>,
        report: &mut Report,
    ) -> Result<Document, Reported> {
        let rules = assets.rules();
        let name = found.target.name();
        let has_no_map = found.bytes.is_none() && matches!(found.target, SaveTarget::NoFile { .. });
        let generated = if has_no_map { generated_grid(assets, seed) } else { None };
        let on_disk = found.bytes.as_deref().map(Fingerprint::of_bytes);
        let start = generated.unwrap_or_else(|| starter_grid(rules));
        let mut drafts = DraftStore::new(store, assets, &found.target);
        let is_zipped = matches!(found.target, SaveTarget::NoFile { mod_name: Some(_), .. });
        let draft = drafts.claim_latest(rules, if is_zipped { found.bytes.as_deref() } else { None }, report);
        let is_empty = found.bytes.as_ref().is_some_and(Vec::is_empty);
        let saved = match report.add_if_err(read_version(&name, found.bytes.unwrap_or_default(), &start, rules)) {
            Ok(saved) => saved,
            // Unsaved work must open even if its file has been broken since.
            Err(_) if draft.is_some() => report.add_if_err(read_version(&name, Vec::new(), &start, rules))?,
            Err(reported) => return Err(reported),
        };
        if found.level >= saved.level_count() && rules.map.levels.is_some() {
            let count = saved.level_count();
            report.add(Diagnostic::warning(format!("there is no level {}: {name} has {count}", found.level + 1)));
        }
        if saved.file.level_count() == 0 && !saved.file.bytes().trim_ascii().is_empty() {
            let warning = Diagnostic::warning(format!("{name} has no level that this game can read"));
            report.add(warning.note("saving adds this one at its end"));
        }
        let mut document = Document {
            history: UndoHistory::new(saved.clone(), found.level),
            drafts,
            target: found.target,
            // An empty file may be overwritten without asking, as if the editor had created it.
            last_write: if is_empty { Some(LastWrite::new(&saved, &[])) } else { None },
            saved,
            on_disk,
            is_saved_inexactly: false,
        };
        if let Some(draft) = draft {
            document.restore(draft, rules);
        }
        Ok(document)
    }

    fn restore(&mut self, draft: Draft, rules: &Rules) {
        self.last_write = draft.last_write.or(self.last_write);
        if let Ok(bytes) = draft.version.bytes(rules)
            && self.on_disk == Some(Fingerprint::of_bytes(&bytes))
        {
            self.is_saved_inexactly = draft.version.first_mismatch(&bytes, rules).is_some();
            self.saved = draft.version.clone();
        }
        self.history.push(draft.version, draft.level, rules);
    }

    pub fn target(&self) -> &SaveTarget {
        &self.target
    }

    pub fn version(&self) -> &MapVersion {
        self.history.version()
    }

    /// The index of the current level.
    pub fn level(&self) -> usize {
        self.history.level()
    }

    pub fn has_unsaved_work(&self) -> bool {
        *self.version() != self.saved
    }

    /// Whether the map does not exist in any file yet.
    pub fn is_new(&self) -> bool {
        self.on_disk.is_none()
    }

    /// Writes the current version to the draft, or deletes the draft if the file has everything.
    pub fn update_draft(&mut self) -> Result<(), Diagnostic> {
        if !self.has_unsaved_work() && !self.is_saved_inexactly {
            self.drafts.discard();
            return Ok(());
        }
        self.drafts.write(&Draft { version: self.version().clone(), level: self.level(), last_write: self.last_write })
    }

    /// What the map's file holds now. `None` if there is no such file.
    pub fn bytes_on_disk(&self, assets: &EditorAssets) -> Result<Option<Vec<u8>>, Diagnostic> {
        let SaveTarget::File(path) = &self.target else { return Ok(None) };
        read_if_exists(path, assets.user_files())
    }

    /// Whether the current version is based on these bytes, so that overwriting them loses nobody's work.
    pub fn is_based_on(&self, bytes: &[u8]) -> bool {
        let current = LastWrite::new(self.version(), bytes);
        match self.last_write.filter(|last_write| last_write.source == current.source) {
            Some(last_write) => last_write.bytes == current.bytes,
            None => bytes == self.version().file.bytes(),
        }
    }

    /// Records that the current version was saved to `path` as `bytes`. Returns anything that the game will misread.
    pub fn mark_saved(&mut self, path: PathBuf, bytes: &[u8], assets: &EditorAssets) -> Option<String> {
        // Even the same path can lead to another file now, if it was a symbolic link to a file that did not exist.
        self.move_to(path, assets);
        self.saved = self.version().clone();
        self.last_write = Some(LastWrite::new(&self.saved, bytes));
        self.on_disk = Some(Fingerprint::of_bytes(bytes));
        let mismatch = self.saved.first_mismatch(bytes, assets.rules());
        self.is_saved_inexactly = mismatch.is_some();
        mismatch
    }

    /// Records that the map's file is now at `path`. The draft must be written again afterwards.
    pub fn move_to(&mut self, path: PathBuf, assets: &EditorAssets) {
        self.target = SaveTarget::File(path);
        self.drafts.move_to(assets, &self.target);
    }

    pub fn check_disk(&mut self, assets: &EditorAssets) -> Result<DiskChange, Diagnostic> {
        let Some(bytes) = self.bytes_on_disk(assets)? else { return Ok(DiskChange::None) };
        if self.on_disk == Some(Fingerprint::of_bytes(&bytes)) {
            return Ok(DiskChange::None);
        }
        if self.has_unsaved_work() {
            self.set_saved_bytes(bytes, assets.rules())?;
            return Ok(DiskChange::ChangedUnderUnsavedWork);
        }
        self.load_from_disk(assets)?;
        Ok(DiskChange::Reloaded)
    }

    /// Loads the file again, as an edit that can be undone.
    pub fn load_from_disk(&mut self, assets: &EditorAssets) -> Result<(), Diagnostic> {
        if let Some(bytes) = self.bytes_on_disk(assets)? {
            self.set_saved_bytes(bytes, assets.rules())?;
            self.last_write = None;
            self.history.push(self.saved.clone(), self.level(), assets.rules());
        }
        Ok(())
    }

    fn set_saved_bytes(&mut self, bytes: Vec<u8>, rules: &Rules) -> Result<(), Diagnostic> {
        self.on_disk = Some(Fingerprint::of_bytes(&bytes));
        self.saved = read_version(&self.target.name(), bytes, &starter_grid(rules), rules)?;
        self.is_saved_inexactly = false;
        Ok(())
    }
}

/// Reads a map file. If the file has no level, it gets one with the board `start`.
fn read_version(name: &str, bytes: Vec<u8>, start: &CharGrid, rules: &Rules) -> Result<MapVersion, Diagnostic> {
    match new_map_template(name, &rules.map) {
        Some(template) if bytes.is_empty() => {
            let mut version = MapVersion::new(MapFile::read(name, template.into(), &rules.map)?, start);
            version.set_grid(0, start.clone(), rules);
            Ok(version)
        }
        _ => Ok(MapVersion::new(MapFile::read(name, bytes, &rules.map)?, start)),
    }
}

/// The board that a game without a map generates, with a blank wherever the legend has no character for a cell.
fn generated_grid(assets: &EditorAssets, seed: u64) -> Option<CharGrid> {
    let compiled = assets.load_options.load_with(assets.files(), assets.rules(), &mut Report::default()).ok()?;
    let game = Game::start(&compiled, seed).result.ok()?;
    let rules = assets.rules();
    let blank = Palette::new(rules).blank();
    let known = |row: &String| row.chars().map(|c| if rules.map.knows(c) { c } else { blank }).collect();
    CharGrid::from_rows(&Vec::from_iter(board_text(game.world(), rules).iter().map(known)), blank).ok()
}
