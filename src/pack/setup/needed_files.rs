//! The files that a game needs, which are all that an export takes.

use std::collections::BTreeSet;

use crate::pack::assets::Font;
use crate::pack::gameplay::Setting;
use crate::pack::load::{Manifest, PackFiles, Root, resource_path};
use crate::pack::ruleset::Rules;
use crate::source::{Node, path_in};

impl PackFiles {
    /// For each root, the paths that the game reads there under any of its maps, presets and bots, and the licences in
    /// the folders on the way to them. `more` are further paths to take from wherever they are in force.
    pub fn needed_by(&self, rules: &Rules, more: &[String]) -> Vec<BTreeSet<String>> {
        let mut needed: Vec<BTreeSet<String>> = self.roots.iter().map(|root| self.rule_files(root, rules)).collect();
        for path in resource_paths(rules).iter().chain(more) {
            let Ok((top, spelling)) = self.find_in_any_case(path) else { continue };
            let place = self.roots.iter().position(|root| std::ptr::eq(root, top)).unwrap_or(0);
            // A copy of a bundled image is drawn at the bundled size.
            if self.is_as_bundled(path) && self.roots[0].has(path) {
                needed[0].insert(path.clone());
            }
            needed[place].insert(spelling);
        }
        for (root, paths) in self.roots.iter().zip(&mut needed) {
            if !paths.is_empty() || rules.layers.iter().any(|layer| layer.origin == root.origin()) {
                paths.extend(licences_beside(paths, root));
            }
        }
        needed
    }

    /// Those of a lower root count too, since they tell a replacement from a patch.
    fn rule_files(&self, root: &Root, rules: &Rules) -> BTreeSet<String> {
        let mut paths = BTreeSet::new();
        let mut script_folders = vec!["scripts/common/bots".to_owned()];
        for name in rules.lineage() {
            paths.insert(format!("rulesets/{name}.ron"));
            paths.insert(format!("rulesets/{name}.patch.ron"));
            paths.insert(format!("resources/{name}/config.json"));
            script_folders.extend([format!("scripts/{name}"), format!("scripts/{name}/bots")]);
        }
        for folder in script_folders {
            paths.extend(root.list(&folder, ".rhai").iter().map(|name| path_in(&folder, name)));
        }
        let needs = self.mods().flat_map(|manifest| &manifest.needs);
        paths.extend(needs.map(|need| format!("rulesets/{}.ron", need.name)).filter(|path| !path.contains("..")));
        paths.extend(root.manifest().map(|_| Manifest::FILE.to_owned()));
        paths.retain(|path| root.has(path));
        paths
    }
}

/// Some may be the names of lists of maps, and so no files.
fn resource_paths(rules: &Rules) -> Vec<String> {
    let mut maps: Vec<(&str, &Node)> = rules.map.file.iter().map(|node| ("", node)).collect();
    let of_presets = rules.presets.iter().flat_map(|preset| &preset.settings);
    maps.extend(of_presets.filter(|(key, _)| key == Setting::MAP).map(|(_, node)| ("", node)));
    for layer in &rules.layers {
        let map = layer.config.as_ref().and_then(|config| config.get(Setting::MAP));
        maps.extend(map.map(|node| (layer.ruleset.as_str(), node)));
    }
    let maps = maps.into_iter().filter_map(|(beside, node)| resource_path(beside, node.text().ok()?).ok());
    rules.resources().map(|path| path.name.clone()).chain(maps).chain([Font::ASCII.to_owned()]).collect()
}

const WORDS: [&str; 11] = [
    "licence",
    "license",
    "licences",
    "licenses",
    "unlicense",
    "copying",
    "notice",
    "credits",
    "attribution",
    "authors",
    "ofl",
];
/// These make it a backup, or something else.
const OTHER_WORDS: [&str; 9] = ["copy", "old", "backup", "bak", "orig", "draft", "tmp", "key", "keys"];
const TEXT_ENDINGS: [&str; 4] = [".txt", ".md", ".rst", ".html"];
/// As in `LICENSE.MIT`.
const NAMES_AS_ENDINGS: [&str; 7] = ["mit", "apache", "bsd", "gpl", "lgpl", "lesser", "cc0"];
/// Each file in it is named after its licence alone.
const FOLDER: &str = "LICENSES";

/// Such as `LICENSE-MIT`, `fonts/OFL.txt`, `Art Licence.md` or `LICENSES/CC-BY-4.0.txt`.
pub fn is_licence(path: &str) -> bool {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let name = name.to_lowercase();
    let stem = TEXT_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
    let is_a_version = |ending: &str| ending.starts_with(|c: char| c.is_ascii_digit());
    let is_text = stem.split('.').skip(1).all(|ending| is_a_version(ending) || NAMES_AS_ENDINGS.contains(&ending));
    let words: Vec<&str> = stem.split(['-', '_', ' ', '.']).collect();
    let is_something_else = stem.contains(['~', '#', '(']) || words.iter().any(|word| OTHER_WORDS.contains(word));
    // A sentence may begin with any word.
    let first = words.first().filter(|_| !stem.contains(' '));
    let is_named_so = folder == FOLDER || first.into_iter().chain(words.last()).any(|word| WORDS.contains(word));
    is_named_so && is_text && !is_something_else
}

/// Those at the top of the root, and in the folders on the way to its `paths`.
pub fn licences_beside(paths: &BTreeSet<String>, root: &Root) -> Vec<String> {
    let mut folders = BTreeSet::from(["", FOLDER]);
    folders.extend(paths.iter().flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at])));
    let files =
        folders.into_iter().flat_map(|folder| root.list(folder, "").into_iter().map(|name| path_in(folder, &name)));
    files.filter(|path| is_licence(path) && root.list(path, "").is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::is_licence;

    #[test]
    fn a_licence_is_known_by_its_name_and_a_backup_of_one_is_none() {
        let licences = "LICENSE,LICENSE-APACHE-2.0,fonts/OFL.txt,Art Licence.md,COPYING.LESSER,Credits.TXT,LICENSE.MIT,\
            License.html,LICENSES/CC-BY-4.0.txt,ATTRIBUTION.txt";
        let others = "LICENSE~,LICENSE.bak,#LICENSE#,credits.png,notice.rhai,README.md,license-key.txt,LICENSE-old.txt,\
            notice to landlord.txt,LICENSE copy.txt,credits - Copy.txt,LICENSE (1).txt,LICENSES/a.txt~,.env";
        assert_eq!(licences.split(',').find(|path| !is_licence(path)), None);
        assert_eq!(others.split(',').find(|path| is_licence(path)), None);
    }
}
