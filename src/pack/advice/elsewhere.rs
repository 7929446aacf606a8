//! A mod's bots and its scripts for other games are not loaded with a game, but may use what it declares.

use rustc_hash::FxHashSet;

use crate::limits;
use crate::pack::{Files, Rules};

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

pub fn words_used_elsewhere(files: &Files, rules: &Rules) -> FxHashSet<String> {
    let (mut found, mut bytes_left) = (FxHashSet::default(), limits::SCRIPT_BYTES);
    for root in files.roots.iter().filter(|root| root.manifest().is_some()) {
        let folders = root.list("scripts", "").into_iter().flat_map(|game| {
            let is_loaded = rules.lineage().any(|known| known == game);
            (!is_loaded).then(|| format!("scripts/{game}")).into_iter().chain([format!("scripts/{game}/bots")])
        });
        let paths = folders
            .flat_map(|folder| root.list(&folder, ".rhai").into_iter().map(move |file| format!("{folder}/{file}")));
        for script in paths.take(limits::FILES_PER_FOLDER).filter_map(|path| root.read_text(&path).ok()) {
            let Some(left) = bytes_left.checked_sub(script.text.len()) else { return found };
            found.extend(words(&script.text).map(str::to_owned));
            bytes_left = left;
        }
    }
    found
}
