//! The version on show, the steps that lead back to the opened file and forward again, and the level that is on show.

use super::version::Version;
use super::version_patch::VersionPatch;
use crate::pack::Rules;

struct Step {
    /// Leads to the version before the step while that can be undone, and to the one after it while it can be redone.
    patch: VersionPatch,
    /// Undoing or redoing the step shows the level that it was about.
    level_before: usize,
    level_after: usize,
}

pub struct History {
    version: Version,
    undo_steps: Vec<Step>,
    redo_steps: Vec<Step>,
    level: usize,
}

impl History {
    pub fn new(version: Version, level: usize) -> History {
        let level = level.min(version.level_count() - 1);
        History { version, undo_steps: Vec::new(), redo_steps: Vec::new(), level }
    }

    pub fn version(&self) -> &Version {
        &self.version
    }

    /// The index of the level on show.
    pub fn level(&self) -> usize {
        self.level
    }

    /// A number past the end shows the last level.
    pub fn show(&mut self, level: usize) {
        self.level = level.min(self.version.level_count() - 1);
    }

    /// A version that is no different takes no step, and so leaves the way forward.
    pub fn push(&mut self, version: Version, level: usize, rules: &Rules) {
        let level_after = level.min(version.level_count() - 1);
        if version != self.version {
            let patch = self.switch_to(version, rules);
            self.undo_steps.push(Step { patch, level_before: self.level, level_after });
            self.redo_steps.clear();
        }
        self.level = level_after;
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
            self.redo_steps.push(Step { patch, ..step });
        }
    }

    pub fn redo(&mut self, rules: &Rules) {
        if let Some(step) = self.redo_steps.pop() {
            let patch = self.switch_to(step.patch.applied_to(&self.version, rules), rules);
            self.level = step.level_after;
            self.undo_steps.push(Step { patch, ..step });
        }
    }

    /// Shows `version`, and gives the patch that leads back.
    fn switch_to(&mut self, version: Version, rules: &Rules) -> VersionPatch {
        let patch = VersionPatch::between(&version, &self.version, rules);
        self.version = version;
        patch
    }

    /// The memory that all the steps take.
    #[cfg(test)]
    pub fn bytes_of_steps(&self) -> usize {
        self.undo_steps.iter().chain(&self.redo_steps).map(|step| size_of::<Step>() + step.patch.heap_bytes()).sum()
    }
}
