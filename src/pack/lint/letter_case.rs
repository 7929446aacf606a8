//! Warns about file names in a mod that differ only by case from an expected name, or from each other.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::mod_files::FileWarning;
use crate::pack::load::{Manifest, PACK_FOLDERS, Root, resource_path};
use crate::pack::ruleset::Rules;

/// The limit on folders that are visited, because symbolic links can make a tree of folders endless.
const MAX_PATHS: usize = 10_000;

/// Checks the names in the mod at `root`. `below` are the roots under it.
pub fn miscased_names(root: &Root, below: &[Root], rules: &Rules) -> Vec<FileWarning> {
    let expected = expected_paths(rules);
    let mut warnings = Vec::new();
    let mut folders = VecDeque::from([String::new()]);
    for _ in 0..MAX_PATHS {
        let Some(folder) = folders.pop_front() else { break };
        let paths_of = |root: &Root| root.paths(&folder, "");
        let in_mod = paths_of(root);
        if in_mod.is_empty() {
            continue;
        }
        let known: BTreeSet<String> = below.iter().flat_map(paths_of).chain(expected.iter().cloned()).collect();
        let mut by_lower_case = BTreeMap::from_iter(known.iter().map(|path| (path.to_lowercase(), path)));
        for path in in_mod.iter().filter(|path| !known.contains(*path)) {
            let twin = *by_lower_case.entry(path.to_lowercase()).or_insert(path);
            if twin != path {
                warnings.push(FileWarning { path: path.clone(), message: describe_clash(twin, in_mod.contains(twin)) });
            }
        }
        let is_read = |path: &&String| !folder.is_empty() || PACK_FOLDERS.contains(&path.as_str());
        folders.extend(in_mod.iter().filter(is_read).take(MAX_PATHS.saturating_sub(folders.len())).cloned());
    }
    warnings
}

fn describe_clash(twin: &str, has_both: bool) -> String {
    let name = twin.rsplit('/').next().unwrap_or(twin);
    if has_both {
        format!("differs only by case from `{name}` beside it, and Windows and macOS can hold only one of them")
    } else {
        format!("differs only by case from `{name}`; rename it, if that is the name that was meant")
    }
}

/// The files that the engine looks for, and their parent folders.
fn expected_paths(rules: &Rules) -> BTreeSet<String> {
    let mut files = Vec::from(PACK_FOLDERS.map(str::to_owned));
    files.push(Manifest::FILE.to_owned());
    for name in rules.lineage() {
        files.extend([format!("rulesets/{name}.ron"), format!("rulesets/{name}.patch.ron")]);
        files.extend([format!("scripts/{name}/bots"), format!("scripts/{name}/tests")]);
        files.push(format!("resources/{name}/config.json"));
    }
    files.extend(rules.resources().map(|path| path.name.clone()));
    files.extend(rules.map.file.iter().filter_map(|node| resource_path("", node.text().ok()?).ok()));
    let folders = files.iter().flat_map(|path| path.match_indices('/').map(|(end, _)| path[..end].to_owned()));
    folders.chain(files.iter().cloned()).collect()
}
