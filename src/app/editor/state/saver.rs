//! Saves the map and its draft.

use std::path::PathBuf;

use crate::app::screen::AppContext;
use crate::edit::{
    DiskChange, Document, EditorAssets, SaveLocation, SaveTarget, check_name_is_free, remove_own_map, saved_map_copies,
};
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
pub struct MapSaver {
    /// The `SaveTarget::identity` of the map that the editor was opened on.
    first_map: String,
    last_saved: Option<PathBuf>,
    is_draft_stale: bool,
    has_draft_failed: bool,
    frames_to_wait: u32,
}

impl MapSaver {
    pub fn new(document: &Document, assets: &EditorAssets) -> MapSaver {
        let first_map = document.target().identity(assets.user_files());
        MapSaver { first_map, last_saved: None, is_draft_stale: false, has_draft_failed: false, frames_to_wait: 0 }
    }

    /// The map that was saved or renamed last, unless that is the one that the editor was opened on.
    pub fn new_map(&self, assets: &EditorAssets) -> Option<PathBuf> {
        let path = self.last_saved.clone()?;
        if SaveTarget::File(path.clone()).identity(assets.user_files()) == self.first_map { None } else { Some(path) }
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

    /// Saves the map to `path`, where later saves then go too.
    pub fn save(
        &mut self,
        path: PathBuf,
        document: &mut Document,
        assets: &EditorAssets,
        context: &mut AppContext,
    ) -> Result<(), Diagnostic> {
        let bytes = document.version().bytes(assets.rules())?;
        context.host.write_map(&path, &bytes)?;
        let target = SaveTarget::File(path.clone());
        let (name, location) = (target.file_name(), SaveLocation::of(&target, assets, &*context.store));
        if target == *document.target() {
            context.notice.show(&format!("Saved {name} {location}."));
            context.log_line(&format!("Saved {}.", show_path(&path)));
        } else {
            context.notice.show(&format!("Saved as {name} {location}. The menu offers it under Map."));
            let command = play_command(&assets.load_options.ruleset, assets.files(), &[("map", show_path(&path))]);
            context.log_line(&format!("Saved a copy. Choose it under Map in the menu, or run: {command}"));
        }
        self.last_saved = Some(path.clone());
        if let Some(mismatch) = document.mark_saved(path, &bytes, assets) {
            let warning = Diagnostic::warning(format!("saved, but {mismatch}"));
            context.warn(warning.note("the editor keeps it as you drew it"));
        }
        self.write_draft(document, context);
        Ok(())
    }

    /// Moves one of the player's own maps to `path`. Unsaved work stays unsaved. Fails with a message for the user.
    pub fn rename(
        &mut self,
        path: PathBuf,
        document: &mut Document,
        assets: &EditorAssets,
        context: &mut AppContext,
    ) -> Result<(), String> {
        check_name_is_free(&path, &*context.store, assets.rules())?;
        let bytes = document.bytes_on_disk(assets).map_err(|error| error.message)?;
        // The old file is removed only once the new one is complete.
        context.host.write_map(&path, &bytes.ok_or("Save this map first.")?).map_err(|error| error.message)?;
        remove_own_map(&document.target().file_name(), &*context.store, assets.rules());
        self.last_saved = Some(path.clone());
        document.move_to(path, assets);
        context.inform(&format!("Renamed to {}.", document.target().file_name()));
        self.write_draft(document, context);
        Ok(())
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
    saved_map_copies(&*context.store, assets.rules()).first()?;
    Some("This is the original. To edit one of your own maps, choose Open.".to_owned())
}

/// Tells the user how to get back to unsaved work that is kept as a draft. `None` if there is no such work.
pub fn kept_work_notice(document: &Document) -> Option<String> {
    match document.target() {
        _ if !document.has_unsaved_work() => None,
        SaveTarget::Untitled => Some("Your unsaved new map is kept. New, in the editor, brings it back.".to_owned()),
        target => Some(format!("Your unsaved work on {} is kept for when you edit it again.", target.file_name())),
    }
}
