//! Undo and redo.

use super::patch::VersionPatch;
use super::version::MapVersion;
use crate::pack::Rules;

/// One edit that can be undone or redone.
struct UndoStep {
    /// Turns the current version into the one on the other side of this step.
    patch: VersionPatch,
    /// The levels that are shown after undoing and after redoing the step.
    level_before: usize,
    level_after: usize,
}

/// The current version and level, and the steps that lead back to the opened file and forward again.
pub struct UndoHistory {
    version: MapVersion,
    undo_steps: Vec<UndoStep>,
    redo_steps: Vec<UndoStep>,
    level: usize,
}

impl UndoHistory {
    pub fn new(version: MapVersion, level: usize) -> UndoHistory {
        let level = level.min(version.level_count() - 1);
        UndoHistory { version, undo_steps: Vec::new(), redo_steps: Vec::new(), level }
    }

    pub fn version(&self) -> &MapVersion {
        &self.version
    }

    /// The index of the current level.
    pub fn level(&self) -> usize {
        self.level
    }

    /// Makes a level the current one. An index past the end gives the last level.
    pub fn show_level(&mut self, level: usize) {
        self.level = level.min(self.version.level_count() - 1);
    }

    /// Makes `version` and `level` current. An unchanged version adds no step, and so keeps the steps to redo.
    pub fn push(&mut self, version: MapVersion, level: usize, rules: &Rules) {
        let level_after = level.min(version.level_count() - 1);
        if version != self.version {
            let patch = self.switch_to(version, rules);
            self.undo_steps.push(UndoStep { patch, level_before: self.level, level_after });
            self.redo_steps.clear();
        }
        self.level = level_after;
    }

    /// Makes one edit that can be undone. `level` is the level to show afterwards.
    pub fn edit(&mut self, level: usize, rules: &Rules, edit: impl FnOnce(&mut MapVersion)) {
        let mut version = self.version.clone();
        edit(&mut version);
        self.push(version, level, rules);
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_steps.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_steps.is_empty()
    }

    pub fn undo(&mut self, rules: &Rules) {
        if let Some(step) = self.undo_steps.pop() {
            let patch = self.switch_to(step.patch.applied_to(&self.version, rules), rules);
            self.level = step.level_before;
            self.redo_steps.push(UndoStep { patch, ..step });
        }
    }

    pub fn redo(&mut self, rules: &Rules) {
        if let Some(step) = self.redo_steps.pop() {
            let patch = self.switch_to(step.patch.applied_to(&self.version, rules), rules);
            self.level = step.level_after;
            self.undo_steps.push(UndoStep { patch, ..step });
        }
    }

    /// Makes `version` current, and returns the patch that leads back.
    fn switch_to(&mut self, version: MapVersion, rules: &Rules) -> VersionPatch {
        let patch = VersionPatch::between(&version, &self.version, rules);
        self.version = version;
        patch
    }

    /// The memory that all the steps take.
    #[cfg(test)]
    pub fn memory_bytes(&self) -> usize {
        self.undo_steps.iter().chain(&self.redo_steps).map(|step| size_of::<UndoStep>() + step.patch.heap_bytes()).sum()
    }
}
