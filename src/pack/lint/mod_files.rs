//! Warns about a mod's files that collide with another mod's, or that nothing will read.

use super::letter_case::miscased_names;
use super::unused_media::{MEDIA_EXTENSIONS, unused_media};
use crate::pack::load::{Manifest, PackFiles, Root};
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Report, did_you_mean};

/// A warning about one of a mod's files.
#[derive(Clone)]
pub struct FileWarning {
    pub path: String,
    /// The rest of a sentence that begins with the file's name.
    pub message: String,
}

pub fn lint_mod_files(files: &PackFiles, rules: &Rules, report: &mut Report) {
    for (index, root) in files.roots.iter().enumerate() {
        let Some(manifest) = root.manifest() else { continue };
        let linter = ModLinter { files, rules, root, below: &files.roots[..index] };
        let mut warnings = linter.patches_of_unknown_rulesets();
        warnings.extend(linter.misnamed_rulesets());
        for name in rules.lineage() {
            warnings.extend([linter.misnamed_files(name), linter.collisions(name)].concat());
        }
        warnings.extend(unused_media(files, rules, root, linter.below));
        // Wrong case explains any other warning about the same file, so it replaces them.
        let miscased = miscased_names(root, linter.below, rules);
        warnings.retain(|warning| miscased.iter().all(|other| other.path != warning.path));
        warnings.extend(miscased);
        if warnings.is_empty() && linter.changes_nothing(manifest) {
            report.add(Diagnostic::warning(format!("the mod {} changes nothing in `{}`", manifest.name, rules.name)));
        }
        for FileWarning { path, message } in warnings {
            report.add(Diagnostic::warning(format!("{} {message}", root.source.display_name(&path))));
        }
    }
}

/// Lints one mod's `root`, which is above the roots `below`.
struct ModLinter<'a> {
    files: &'a PackFiles,
    rules: &'a Rules,
    root: &'a Root,
    below: &'a [Root],
}

impl ModLinter<'_> {
    fn changes_nothing(&self, manifest: &Manifest) -> bool {
        let rule_paths =
            |name| [format!("rulesets/{name}.ron"), format!("rulesets/{name}.patch.ron"), format!("scripts/{name}")];
        let has_rules = self.rules.lineage().chain(["common"]).flat_map(rule_paths).any(|path| self.root.has(&path));
        !has_rules && !self.files.is_needed(manifest) && !self.root.has("resources")
    }

    fn patches_of_unknown_rulesets(&self) -> Vec<FileWarning> {
        let rulesets = self.files.rulesets();
        let paths = [self.root.paths("rulesets", ".patch.ron"), self.root.paths("scripts", "")];
        let warning = |path: String| {
            let name = path.split_once('/')?.1.trim_end_matches(".patch.ron");
            if name == "common" || rulesets.iter().any(|known| known == name) {
                return None;
            }
            let message = format!("patches nothing: {}", self.files.unknown_ruleset(name));
            Some(FileWarning { path, message })
        };
        paths.concat().into_iter().filter_map(warning).collect()
    }

    fn misnamed_rulesets(&self) -> Vec<FileWarning> {
        let is_misnamed = |path: &String| {
            let is_patch = ["-patch.ron", "_patch.ron", ".patch"].iter().any(|suffix| path.ends_with(suffix));
            is_patch || nearly_ends_with(path, ".ron")
        };
        let message = "is not read as a patch or ruleset of this game: those are NAME.patch.ron and NAME.ron";
        let is_loaded = |path: &String| self.rules.lineage().any(|name| *path == format!("rulesets/{name}.ron"));
        let paths = self.root.paths("rulesets", "").into_iter().filter(|path| is_misnamed(path) && !is_loaded(path));
        paths.map(|path| FileWarning { path, message: message.to_owned() }).collect()
    }

    fn misnamed_files(&self, ruleset: &str) -> Vec<FileWarning> {
        let paths = ["scripts", "resources"].map(|folder| self.root.paths(&format!("{folder}/{ruleset}"), ""));
        let warning = |path: String| {
            let is_script = path.starts_with("scripts");
            let file = path.rsplit('/').next()?;
            let is_like_config = || file.contains(".json") && !did_you_mean(file, ["config.json"]).is_empty();
            let message = if is_script && nearly_ends_with(file, ".rhai") {
                "a script's name ends in `.rhai`"
            } else if is_script && file != "bots" && !self.root.list(&path, ".rhai").is_empty() {
                "scripts must be directly in the game's folder, not in a subfolder"
            } else if !is_script && file != "config.json" && is_like_config() {
                "a pack's settings are in `config.json`"
            } else {
                return None;
            };
            Some(FileWarning { path, message: format!("is not read: {message}") })
        };
        paths.concat().into_iter().filter_map(warning).collect()
    }

    fn collisions(&self, ruleset: &str) -> Vec<FileWarning> {
        let ron = format!("rulesets/{ruleset}.ron");
        let base = self.files.roots.iter().position(|root| root.has(&ron));
        // Scripts with new names are all loaded, so only those that replace the ruleset's own can collide.
        let mut paths = self.root.paths(&format!("scripts/{ruleset}"), ".rhai");
        paths.retain(|path| base.is_some_and(|base| self.files.roots[base].has(path)));
        if self.root.has(&ron) {
            paths.push(ron);
        }
        let resources = format!("resources/{ruleset}");
        paths.extend([".txt"].iter().chain(&MEDIA_EXTENSIONS).flat_map(|suffix| self.root.paths(&resources, suffix)));
        let warning = |path: String| {
            let is_rival = |(index, root): &(usize, &Root)| root.is_mod() && Some(*index) != base && root.has(&path);
            let (_, rival) = self.below.iter().enumerate().rfind(is_rival)?;
            let message = format!("collides with {}; the later one wins", rival.source.display_name(&path));
            Some(FileWarning { path, message })
        };
        paths.into_iter().filter_map(warning).collect()
    }
}

/// Whether `file` has `suffix` in the wrong case, or followed by the `.txt` that Notepad adds.
fn nearly_ends_with(file: &str, suffix: &str) -> bool {
    !file.ends_with(suffix) && file.to_lowercase().trim_end_matches(".txt").ends_with(suffix)
}
