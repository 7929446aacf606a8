//! Mod files that replace another mod's, and those that nothing will read.

use super::letter_case::miscased_names;
use super::unused_media::{MEDIA_ENDINGS, unused_media};
use crate::pack::load::{Manifest, PackFiles, Root};
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Report, suggestion};

pub fn review_mod_files(files: &PackFiles, rules: &Rules, report: &mut Report) {
    for (number, root) in files.roots.iter().enumerate() {
        let Some(manifest) = root.manifest() else { continue };
        let review = Review { files, rules, root, below: &files.roots[..number] };
        let mut findings = review.patches_of_nothing();
        findings.extend(review.misnamed_rulesets());
        for name in rules.lineage() {
            findings.extend([review.misnamed_files(name), review.collisions(name)].concat());
        }
        findings.extend(unused_media(files, rules, root, review.below));
        // The case of a name is the better explanation of any other doubt about it.
        let miscased = miscased_names(root, review.below, rules);
        findings.retain(|finding| miscased.iter().all(|other| other.path != finding.path));
        findings.extend(miscased);
        if findings.is_empty() && review.is_idle(manifest) {
            report.add(Diagnostic::warning(format!("the mod {} changes nothing in `{}`", manifest.name, rules.name)));
        }
        for Finding { path, doubt } in findings {
            report.add(Diagnostic::warning(format!("{} {doubt}", root.source.name_of(&path))));
        }
    }
}

/// One mod, with the roots that it lies on.
struct Review<'a> {
    files: &'a PackFiles,
    rules: &'a Rules,
    root: &'a Root,
    below: &'a [Root],
}

impl Review<'_> {
    fn paths(&self, folder: &str, suffixes: &[&str]) -> Vec<String> {
        let files = suffixes.iter().flat_map(|suffix| self.root.list(folder, suffix));
        files.map(|file| format!("{folder}/{file}")).collect()
    }

    fn media(&self, ruleset: &str) -> Vec<String> {
        self.paths(&format!("resources/{ruleset}"), &MEDIA_ENDINGS)
    }

    fn is_idle(&self, manifest: &Manifest) -> bool {
        let places =
            |name| [format!("rulesets/{name}.ron"), format!("rulesets/{name}.patch.ron"), format!("scripts/{name}")];
        let has_rules = self.rules.lineage().chain(["common"]).flat_map(places).any(|path| self.root.has(&path));
        !has_rules && !self.files.is_needed(manifest) && !self.root.has("resources")
    }

    fn patches_of_nothing(&self) -> Vec<Finding> {
        let rulesets = self.files.rulesets();
        let paths = [self.paths("rulesets", &[".patch.ron"]), self.paths("scripts", &[""])];
        let finding = |path: String| {
            let name = path.split_once('/')?.1.trim_end_matches(".patch.ron");
            let is_known = name == "common" || rulesets.iter().any(|known| known == name);
            if is_known {
                return None;
            }
            let doubt = format!("patches nothing: {}", self.files.unknown_ruleset(name));
            Some(Finding { path, doubt })
        };
        paths.concat().into_iter().filter_map(finding).collect()
    }

    fn misnamed_rulesets(&self) -> Vec<Finding> {
        let is_misnamed = |path: &String| {
            let is_patch = ["-patch.ron", "_patch.ron", ".patch"].iter().any(|ending| path.ends_with(ending));
            is_patch || nearly_ends_with(path, ".ron")
        };
        let doubt = "is not read as a patch or ruleset of this game: those are NAME.patch.ron and NAME.ron";
        let is_in_force = |path: &String| self.rules.lineage().any(|name| *path == format!("rulesets/{name}.ron"));
        let paths = self.paths("rulesets", &[""]).into_iter().filter(|path| is_misnamed(path) && !is_in_force(path));
        paths.map(|path| Finding { path, doubt: doubt.to_owned() }).collect()
    }

    fn misnamed_files(&self, ruleset: &str) -> Vec<Finding> {
        let paths = ["scripts", "resources"].map(|folder| self.paths(&format!("{folder}/{ruleset}"), &[""]));
        let finding = |path: String| {
            let is_script = path.starts_with("scripts");
            let file = path.rsplit('/').next()?;
            let doubt = if is_script && nearly_ends_with(file, ".rhai") {
                "a script's name ends in `.rhai`"
            } else if is_script && file != "bots" && !self.root.list(&path, ".rhai").is_empty() {
                "scripts lie in the game's own folder, not in one inside it"
            } else if !is_script
                && file != "config.json"
                && !suggestion(file, ["config.json"]).is_empty()
                && file.contains(".json")
            {
                "a pack's settings are in `config.json`"
            } else {
                return None;
            };
            Some(Finding { path, doubt: format!("is not read: {doubt}") })
        };
        paths.concat().into_iter().filter_map(finding).collect()
    }

    fn collisions(&self, ruleset: &str) -> Vec<Finding> {
        let ron = format!("rulesets/{ruleset}.ron");
        let home = self.files.roots.iter().position(|root| root.has(&ron));
        // Scripts with new names stack, so only those that replace the ruleset's own can collide.
        let mut paths = self.paths(&format!("scripts/{ruleset}"), &[".rhai"]);
        paths.retain(|path| home.is_some_and(|home| self.files.roots[home].has(path)));
        if self.root.has(&ron) {
            paths.push(ron);
        }
        paths.extend([self.paths(&format!("resources/{ruleset}"), &[".txt"]), self.media(ruleset)].concat());
        let finding = |path: String| {
            let is_rival = |(at, root): &(usize, &Root)| root.is_mod() && Some(*at) != home && root.has(&path);
            let (_, rival) = self.below.iter().enumerate().rfind(is_rival)?;
            Some(Finding { doubt: format!("collides with {}; the later one wins", rival.source.name_of(&path)), path })
        };
        paths.into_iter().filter_map(finding).collect()
    }
}

/// In capitals, or with the `.txt` that Notepad adds.
fn nearly_ends_with(file: &str, ending: &str) -> bool {
    !file.ends_with(ending) && file.to_lowercase().trim_end_matches(".txt").ends_with(ending)
}

#[derive(Clone)]
pub struct Finding {
    pub path: String,
    /// The rest of a sentence that begins with the file's name.
    pub doubt: String,
}
