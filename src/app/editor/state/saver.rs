//! Saves the map and its draft.

use std::path::{Path, PathBuf};

use crate::app::screen::AppContext;
use crate::edit::{DiskChange, Document, EditorAssets, SaveTarget, free_path_for_copy, saved_map_copies};
use crate::pack::play_command;
use crate::source::{Diagnostic, show_path};

/// The pause after a draft is written, so that a held key does not write one with every repeat.
const FRAMES_BETWEEN_DRAFTS: u32 = 15;
const FRAMES_BEFORE_RETRY: u32 = 120;

pub enum SaveError {
    ChangedOnDisk,
    CannotWrite(Diagnostic),
}

/// What the user can do after a `SaveError`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SaveChoice {
    SaveCopy,
    Overwrite,
    LoadFromDisk,
}

impl SaveError {
    /// The message to show, and the choices to offer with their labels. The first choice loses nothing.
    pub fn question(&self, file_name: &str) -> (String, &'static [(&'static str, SaveChoice)]) {
        const ALL: [(&str, SaveChoice); 3] = [
            ("Save mine as a copy", SaveChoice::SaveCopy),
            ("Overwrite it with mine", SaveChoice::Overwrite),
            ("Load it (Undo brings mine back)", SaveChoice::LoadFromDisk),
        ];
        match self {
            SaveError::ChangedOnDisk => (format!("{file_name} has changed on disk since you opened it."), &ALL),
            SaveError::CannotWrite(error) => (format!("Not saved: {}", error.message), &ALL[..1]),
        }
    }
}

/// Writes the map when the user saves, and the draft shortly after each change.
#[derive(Default)]
pub struct MapSaver {
    saved_copy: Option<PathBuf>,
    is_draft_stale: bool,
    has_draft_failed: bool,
    frames_to_wait: u32,
}

impl MapSaver {
    /// The copy that was saved in place of the map that was opened.
    pub fn saved_copy(&self) -> Option<&Path> {
        self.saved_copy.as_deref()
    }

    pub fn mark_draft_stale(&mut self) {
        self.is_draft_stale = true;
    }

    /// Counts one frame, and writes the draft if that is due.
    pub fn step(&mut self, document: &mut Document, context: &mut AppContext) {
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        if self.is_draft_stale && self.frames_to_wait == 0 {
            self.write_draft(document, context);
        }
    }

    /// Writes the draft even if it is not stale, because it may have been deleted. Returns whether the work is safe.
    /// Of several failures in a row, only the first gives a warning.
    pub fn write_draft(&mut self, document: &mut Document, context: &mut AppContext) -> bool {
        let result = document.update_draft();
        let had_failed = std::mem::replace(&mut self.has_draft_failed, result.is_err());
        self.is_draft_stale = self.has_draft_failed;
        self.frames_to_wait = if self.has_draft_failed { FRAMES_BEFORE_RETRY } else { FRAMES_BETWEEN_DRAFTS };
        if !had_failed && let Err(error) = result {
            context.warn(error.note("unsaved work will be lost when this window closes"));
        }
        !self.has_draft_failed
    }

    /// Saves the map to its file. If it has none, or if `as_copy` is set, saves a copy in the player's store instead.
    /// Returns whether it has saved a copy, to which later saves then go.
    pub fn save(
        &mut self,
        as_copy: bool,
        document: &mut Document,
        assets: &EditorAssets,
        context: &mut AppContext,
    ) -> Result<bool, Diagnostic> {
        let (path, is_copy) = match document.target() {
            SaveTarget::File(path) if !as_copy => (path.clone(), false),
            target => (free_path_for_copy(&target.name(), &*context.store, assets.rules()), true),
        };
        let bytes = document.version().bytes(assets.rules())?;
        context.host.write_map(&path, &bytes)?;
        if is_copy {
            let command = play_command(&assets.load_options.ruleset, assets.files(), &[("map", show_path(&path))]);
            context.inform(&format!("Saved a copy. Choose it under Map in the menu, or run: {command}"));
            self.saved_copy = Some(path.clone());
        } else {
            context.inform(&format!("Saved {}.", show_path(&path)));
        }
        if let Some(mismatch) = document.mark_saved(path, &bytes, assets) {
            let warning = Diagnostic::warning(format!("saved, but {mismatch}"));
            context.warn(warning.note("the editor keeps it as you drew it"));
        }
        self.write_draft(document, context);
        Ok(is_copy)
    }

    /// Tells the user if another program has changed the map's file. Returns whether the file was loaded again.
    pub fn check_disk(&mut self, document: &mut Document, assets: &EditorAssets, context: &mut AppContext) -> bool {
        let name = document.target().name();
        let change = context.warn_if_err(document.check_disk(assets)).unwrap_or(DiskChange::None);
        match change {
            DiskChange::None => {}
            DiskChange::Reloaded => context.inform(&format!("{name} has changed on disk, and is loaded again.")),
            DiskChange::ChangedUnderUnsavedWork => {
                context.warn(Diagnostic::warning(format!("{name} has changed on disk")).note("saving will ask first"));
                self.mark_draft_stale();
            }
        }
        change == DiskChange::Reloaded
    }
}

/// What to tell the user on opening a map, if they have a draft of it or have saved copies of the game's maps.
pub fn earlier_work_notice(document: &Document, assets: &EditorAssets, context: &AppContext) -> Option<String> {
    if document.has_unsaved_work() {
        let on_disk = document.bytes_on_disk(assets).ok().flatten();
        let has_changed = on_disk.is_some_and(|bytes| !document.is_based_on(&bytes));
        let caution = if has_changed { ", but the file has changed on disk since" } else { "" };
        return Some(format!("Your unsaved work is back{caution}. Undo drops it."));
    }
    let SaveTarget::NoFile { .. } = document.target() else { return None };
    let folder = show_path(saved_map_copies(&*context.store, assets.rules()).first()?.parent()?);
    let advice = "To edit a copy of yours, choose it under Map in the menu, or give --map a file in";
    Some(format!("This is the original. {advice} {folder}"))
}
