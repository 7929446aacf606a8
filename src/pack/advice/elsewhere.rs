//! A mod's bots and its scripts for other games are not loaded with a game, but may use what it declares.

use rustc_hash::FxHashSet;

use crate::limits;
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

pub fn words_used_elsewhere(files: &PackFiles, rules: &Rules) -> FxHashSet<String> {
    let mut found = FxHashSet::default();
    let mut bytes_left = limits::SCRIPT_BYTES;
    for root in files.roots.iter().filter(|root| root.is_mod()) {
        let mut folders = Vec::new();
        for game in root.list("scripts", "") {
            if rules.lineage().all(|loaded| loaded != game) {
                folders.push(format!("scripts/{game}"));
            }
            folders.push(format!("scripts/{game}/bots"));
        }
        let paths = folders
            .into_iter()
            .flat_map(|folder| root.list(&folder, ".rhai").into_iter().map(move |file| format!("{folder}/{file}")));
        for script in paths.take(limits::FILES_PER_FOLDER).filter_map(|path| root.source.read_text(&path).ok()) {
            let Some(left) = bytes_left.checked_sub(script.text.len()) else { return found };
            found.extend(words(&script.text).map(str::to_owned));
            bytes_left = left;
        }
    }
    found
}
