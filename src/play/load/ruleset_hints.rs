//! Guesses what the user meant when they gave a mod, a map, a config or a title instead of a ruleset's name.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use crate::pack::{Manifest, PackFiles, Rules, Setting, loadable_rulesets, play_command, rulesets_that_read};
use crate::source::{Node, Report, TextFile, UserFiles, did_you_mean};

/// A note for the error about `given`, which names no ruleset.
pub fn ruleset_hint(given: &str, files: &PackFiles, user_files: &dyn UserFiles) -> Option<String> {
    let manifest = Manifest::read(user_files, Path::new(given), &mut Report::default());
    if let Some(manifest) = manifest.filter(|manifest| manifest.source.has("rulesets")) {
        let first_game = manifest.games().into_iter().next();
        let command = play_command(first_game.as_deref().unwrap_or("GAME"), files, &[("mod", given.to_owned())]);
        return Some(format!("a mod goes after a game's name: {command}"));
    }
    let Ok(file) = user_files.read_text(Path::new(given), "file") else { return hint_from_title(given, files) };
    let (flag, rules) = match Node::from_json(&file) {
        Ok(config) if config.entries().is_ok() => ("config", game_of_config(&config, files, user_files)),
        _ if Path::new(given).extension().is_some_and(|ending| ending == "json") => ("config", None),
        _ => match rulesets_that_read(&file, files).next() {
            None if given.contains(['/', '\\']) && file.text.contains('(') => return None,
            found => ("map", found),
        },
    };
    let command = play_command(rules.as_ref().map_or("GAME", |rules| &rules.name), files, &[(flag, given.to_owned())]);
    Some(format!("a {flag} goes after a game's name: {command}"))
}

/// A hint for a name that is a game's title or one word of it, perhaps misspelt.
fn hint_from_title(given: &str, files: &PackFiles) -> Option<String> {
    let has_similar_title = |rules: &Rules| {
        let names = rules.title.split_whitespace().chain([rules.title.as_str()]);
        !did_you_mean(given, names).is_empty()
    };
    let rules = loadable_rulesets(files).find(has_similar_title)?;
    Some(format!("{} is `{}`: {}", rules.title, rules.name, play_command(&rules.name, files, &[])))
}

/// The ruleset that a config is most likely for: one that can read its map, and has most of its settings.
fn game_of_config(config: &Node, files: &PackFiles, user_files: &dyn UserFiles) -> Option<Rules> {
    let map = map_of_config(config, user_files);
    let readers: Vec<String> =
        map.iter().flat_map(|map| rulesets_that_read(map, files)).map(|rules| rules.name).collect();
    let keys = config.entries().ok()?;
    let score = |rules: &Rules| {
        (readers.contains(&rules.name), keys.iter().filter(|(key, _)| rules.setting(key).is_ok()).count())
    };
    loadable_rulesets(files).filter(|rules| score(rules) > (false, 0)).min_by_key(|rules| Reverse(score(rules)))
}

fn map_of_config(config: &Node, user_files: &dyn UserFiles) -> Option<Arc<TextFile>> {
    let folder = Path::new(&config.span.file.name).parent()?;
    user_files.read_text(&folder.join(config.get(Setting::MAP)?.text().ok()?), "map file").ok()
}
