//! Every version since the file was opened, and the level that is on show.

use super::version::Version;

struct Step {
    version: Version,
    /// Undoing or redoing the step shows the level that it was about.
    level_before: usize,
    level_after: usize,
}

pub struct History {
    steps: Vec<Step>,
    at: usize,
    level: usize,
}

impl History {
    pub fn new(version: Version, level: usize) -> History {
        let level = level.min(version.level_count() - 1);
        History { steps: vec![Step { version, level_before: level, level_after: level }], at: 0, level }
    }

    pub fn version(&self) -> &Version {
        &self.steps[self.at].version
    }

    /// From 0.
    pub fn level(&self) -> usize {
        self.level
    }

    /// A number past the end shows the last level.
    pub fn show(&mut self, level: usize) {
        self.level = level.min(self.version().level_count() - 1);
    }

    /// A version that is no different takes no step, and so leaves the way forward.
    pub fn push(&mut self, version: Version, level: usize) {
        let level_after = level.min(version.level_count() - 1);
        if version != *self.version() {
            self.steps.truncate(self.at + 1);
            self.steps.push(Step { version, level_before: self.level, level_after });
            self.at += 1;
        }
        self.level = level_after;
    }

    pub fn can_undo(&self) -> bool {
        self.at > 0
    }

    pub fn can_redo(&self) -> bool {
        self.at + 1 < self.steps.len()
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            self.level = self.steps[self.at].level_before;
            self.at -= 1;
        }
    }

    pub fn redo(&mut self) {
        if self.can_redo() {
            self.at += 1;
            self.level = self.steps[self.at].level_after;
        }
    }
}
