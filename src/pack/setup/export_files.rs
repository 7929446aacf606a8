//! Lists the files that an export of a game takes: those that the game reads, and their licences.

use std::collections::BTreeSet;

use crate::pack::assets::{Font, HighResolutionFile};
use crate::pack::gameplay::Setting;
use crate::pack::load::{Manifest, PackFiles, Root, resource_path};
use crate::pack::ruleset::Rules;
use crate::source::Node;

/// For each root, the paths that the game reads there with any of its maps, presets and bots, and the licences in
/// their parent folders. Each of `extra_paths` is taken from the topmost root that has it.
pub fn needed_files(files: &PackFiles, rules: &Rules, extra_paths: &[String]) -> Vec<BTreeSet<String>> {
    let mut needed: Vec<BTreeSet<String>> = files.roots.iter().map(|root| rule_files(files, root, rules)).collect();
    for path in resource_paths(files, rules).iter().chain(extra_paths) {
        let Ok((top, real_path)) = files.find_in_any_case(path) else { continue };
        let index = files.roots.iter().position(|root| std::ptr::eq(root, top)).unwrap_or(0);
        // A copy of a bundled image is drawn at the bundled size, so the original is needed to compare with.
        if files.matches_bundled(path) && files.roots[0].has(path) {
            needed[0].insert(path.clone());
        }
        needed[index].insert(real_path);
    }
    for (root, paths) in files.roots.iter().zip(&mut needed) {
        if !paths.is_empty() || rules.layers.iter().any(|layer| layer.origin == root.origin()) {
            paths.extend(licences_beside(paths, root));
        }
    }
    needed
}

/// The game's RON, scripts and configs in one root. Overridden ones count too: they tell a replacement from a patch.
fn rule_files(files: &PackFiles, root: &Root, rules: &Rules) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    let mut script_folders = vec!["scripts/common/bots".to_owned()];
    for name in rules.lineage() {
        paths.insert(format!("rulesets/{name}.ron"));
        paths.insert(format!("rulesets/{name}.patch.ron"));
        paths.insert(format!("resources/{name}/config.json"));
        script_folders.extend([format!("scripts/{name}"), format!("scripts/{name}/bots")]);
    }
    for folder in script_folders {
        paths.extend(root.paths(&folder, ".rhai"));
    }
    let needs = files.mods().flat_map(|manifest| &manifest.needs);
    paths.extend(needs.map(|need| format!("rulesets/{}.ron", need.name)).filter(|path| !path.contains("..")));
    paths.extend(root.manifest().map(|_| Manifest::FILE.to_owned()));
    paths.retain(|path| root.has(path));
    paths
}

/// The paths of all the resources that the game may read. Some may be the names of lists of maps instead of files.
fn resource_paths(files: &PackFiles, rules: &Rules) -> Vec<String> {
    let mut maps: Vec<(&str, &Node)> = rules.map.file.iter().map(|node| ("", node)).collect();
    let of_presets = rules.presets.iter().flat_map(|preset| &preset.settings);
    maps.extend(of_presets.filter(|(key, _)| key == Setting::MAP).map(|(_, node)| ("", node)));
    for layer in &rules.layers {
        let map = layer.config.as_ref().and_then(|config| config.get(Setting::MAP));
        maps.extend(map.map(|node| (layer.ruleset.as_str(), node)));
    }
    let maps = maps.into_iter().filter_map(|(folder, node)| resource_path(folder, node.text().ok()?).ok());
    let named = rules.resources().map(|path| path.name.clone());
    named.chain(HighResolutionFile::paths_used_by(files, rules)).chain(maps).chain([Font::ASCII.to_owned()]).collect()
}

const LICENCE_WORDS: &[&str] = &[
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
/// Words that mark a file as a backup or a licence key.
const EXCLUDED_WORDS: [&str; 9] = ["copy", "old", "backup", "bak", "orig", "draft", "tmp", "key", "keys"];
const TEXT_EXTENSIONS: [&str; 4] = [".txt", ".md", ".rst", ".html"];
/// Licence names that are used as an extension, as in `LICENSE.MIT`.
const LICENCE_EXTENSIONS: [&str; 7] = ["mit", "apache", "bsd", "gpl", "lgpl", "lesser", "cc0"];
/// A folder in which each file is named only after its licence, as in `LICENSES/MIT.txt`.
const LICENCE_FOLDER: &str = "LICENSES";

/// Whether the path names a licence file, such as `LICENSE-MIT`, `fonts/OFL.txt` or `Art Licence.md`.
pub fn is_licence(path: &str) -> bool {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let name = name.to_lowercase();
    let stem = TEXT_EXTENSIONS.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(&name);
    let is_a_version = |suffix: &str| suffix.starts_with(|c: char| c.is_ascii_digit());
    let is_text = stem.split('.').skip(1).all(|suffix| is_a_version(suffix) || LICENCE_EXTENSIONS.contains(&suffix));
    let words: Vec<&str> = stem.split(['-', '_', ' ', '.']).collect();
    let is_excluded = stem.contains(['~', '#', '(']) || words.iter().any(|word| EXCLUDED_WORDS.contains(word));
    // In a name with spaces, such as "notice to landlord", only the last word counts.
    let first = if stem.contains(' ') { None } else { words.first() };
    let is_licence_word = |word: &&str| LICENCE_WORDS.contains(word);
    let has_licence_name = folder == LICENCE_FOLDER || first.into_iter().chain(words.last()).any(is_licence_word);
    has_licence_name && is_text && !is_excluded
}

/// The licence files at the top of the root, in `LICENCE_FOLDER`, and in every parent folder of `paths`.
fn licences_beside(paths: &BTreeSet<String>, root: &Root) -> Vec<String> {
    let mut folders = BTreeSet::from(["", LICENCE_FOLDER]);
    folders.extend(paths.iter().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end])));
    let files = folders.into_iter().flat_map(|folder| root.paths(folder, ""));
    files.filter(|path| is_licence(path) && root.list(path, "").is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::is_licence;

    #[test]
    fn licences_are_recognised_by_name_but_their_backups_are_not() {
        let licences = "LICENSE,LICENSE-APACHE-2.0,fonts/OFL.txt,Art Licence.md,COPYING.LESSER,Credits.TXT,LICENSE.MIT,\
            License.html,LICENSES/CC-BY-4.0.txt,ATTRIBUTION.txt";
        let others = "LICENSE~,LICENSE.bak,#LICENSE#,credits.png,notice.rhai,README.md,license-key.txt,LICENSE-old.txt,\
            notice to landlord.txt,LICENSE copy.txt,credits - Copy.txt,LICENSE (1).txt,LICENSES/a.txt~,.env";
        assert_eq!(licences.split(',').find(|path| !is_licence(path)), None);
        assert_eq!(others.split(',').find(|path| is_licence(path)), None);
    }
}
