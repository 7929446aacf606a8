//! Finds the mods that a replay needs, and tells whether its rules have changed.

use std::path::PathBuf;

use super::replay::Replay;
use super::stored::hex;
use crate::game::CompiledGame;
use crate::pack::{Manifest, Setup};
use crate::source::{Diagnostic, Report, Reported, UserFiles};

impl Replay {
    /// Finds each recorded mod by name, among those `given` and then those `installed`. Other given mods go on top.
    pub fn find_mods(
        &self,
        user_files: &dyn UserFiles,
        given: &[PathBuf],
        installed: &[Manifest],
        report: &mut Report,
    ) -> Result<Vec<PathBuf>, Reported> {
        let mut given: Vec<Manifest> =
            given.iter().filter_map(|folder| Manifest::read(user_files, folder, report)).collect();
        let mut folders = Vec::new();
        for stamp in &self.mods {
            let named = |manifest: &Manifest| manifest.name == stamp.name;
            let found = given
                .iter()
                .position(named)
                .map(|at| given.remove(at))
                .or_else(|| installed.iter().find(|m| named(m)).cloned());
            let missing = || {
                Diagnostic::error(format!("this recording needs the mod `{}`, which is missing", stamp.label()))
                    .note("give its folder with --mod, or put it in the mods folder that `gridling list` shows")
            };
            folders.extend(report.add_if_err(found.ok_or_else(missing)).map(|manifest| manifest.folder));
        }
        folders.extend(given.into_iter().map(|manifest| manifest.folder));
        report.check().map(|()| folders)
    }

    pub(super) fn has_rules_of(&self, setup: &Setup) -> bool {
        self.rules == hex(setup.rules.hash)
    }

    /// Whether only the bundled files can have changed. Those are reworded from one version to the next, which is worth
    /// no warning while the game plays the same.
    pub fn differs_only_in_bundled_files(&self, setup: &Setup) -> bool {
        self.mods == setup.rules.mods && setup.files.roots.iter().all(|root| root.is_mod() || root.folder().is_none())
    }

    /// If the rules have changed, plays it through, and returns the first checked tick that goes differently.
    pub fn first_difference_under(&self, compiled: &CompiledGame) -> Option<u64> {
        if self.has_rules_of(&compiled.setup) {
            return None;
        }
        let mut trial = self.play_back(compiled).result.ok()?;
        while trial.first_difference.is_none() && trial.step().result.unwrap_or(false) {}
        trial.first_difference
    }

    /// Says how the rules differ from those recorded, if they do.
    pub fn changed_rules(&self, setup: &Setup) -> Option<Diagnostic> {
        if self.has_rules_of(setup) {
            return None;
        }
        let mut warning =
            Diagnostic::warning(format!("the rules of `{}` have changed since this was recorded", self.ruleset));
        for stamp in setup.rules.mods.iter().filter(|stamp| !self.mods.contains(stamp)) {
            let is_new = self.mods.iter().all(|recorded| recorded.name != stamp.name);
            warning.notes.push(format!(
                "the mod `{}` {}",
                stamp.name,
                if is_new { "was not in use" } else { "is different" }
            ));
        }
        Some(warning)
    }
}
