//! The files that a game needs, which are all that an export takes.

use std::collections::BTreeSet;

use crate::pack::assets::Font;
use crate::pack::load::{Manifest, PackFiles, Root, licences_beside, resource_path};
use crate::pack::rules::Setting;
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
