//! Warns about names that a patch or child ruleset declares and nothing uses. A layer may declare any new name, so this
//! is the only sign that it misspelt a name that it meant to override.

use rustc_hash::FxHashSet;

use crate::limits;
use crate::pack::display::EventRules;
use crate::pack::gameplay::Setting;
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;
use crate::source::{LayerId, Node, NodeData, Report, did_you_mean, split_words};
use crate::world::Way;

/// In a path for `entries_at`, matches every entry of a table.
const EACH: &str = "*";
/// The limit on unused names that are examined in each table, because finding suggestions is slow.
const MAX_WARNINGS: usize = 40;

pub fn lint_unused_names(files: &PackFiles, rules: &Rules, report: &mut Report) {
    let elsewhere = words_used_elsewhere(files, rules);
    let mut used = FxHashSet::from_iter(["start", "won", "lost", "drawn", EventRules::BOARD_WON, Setting::LEVEL]);
    used.extend(elsewhere.iter().map(String::as_str));
    for layer in &rules.layers {
        used.extend(layer.scripts.iter().flat_map(|script| split_words(&script.text)));
        if let Some(node) = &layer.ron {
            gather_words(node, &mut used);
        }
    }
    lint_diagonal_actions(rules, &used, report);
    for (what, path) in [
        ("setting", &["settings"][..]),
        ("variable", &["variables"]),
        ("cell variable", &["cell_variables"]),
        ("event", &["events"]),
        ("variable", &["kinds", EACH, "variables"]),
        ("data", &["kinds", EACH, "data"]),
    ] {
        let declared = |layer: LayerId| rules.layers[layer].ron.iter().flat_map(|node| entries_at(node, path));
        let higher = rules.layers.indices().skip(1).flat_map(declared).filter(|(_, node)| !node.is_none());
        let below = |node: &Node| {
            rules.layers.indices().take(node.layer.index()).flat_map(declared).map(|(name, _)| name.as_str())
        };
        let unused = higher.filter(|(name, _)| !split_words(name).all(|word| used.contains(word)));
        for (name, node) in unused.take(MAX_WARNINGS).filter(|(name, node)| below(node).all(|known| known != name)) {
            let hint = did_you_mean(name, below(node));
            let message = format!("the {what} `{name}` overrides nothing, and nothing uses it{hint}");
            report.add(node.key_span(name).warning(message));
        }
    }
}

/// Warns about actions that are named like diagonals, but that neither the engine nor any script uses.
fn lint_diagonal_actions(rules: &Rules, used: &FxHashSet<&str>, report: &mut Report) {
    let letters = |name: &str| name.to_lowercase().replace('_', "");
    for action in rules.actions.iter().filter(|action| action.way.is_none() && !used.contains(action.name.as_str())) {
        let is_meant = |way: &Way| way.is_diagonal() && letters(way.name()) == letters(&action.name);
        let Some(way) = Way::ALL.into_iter().find(is_meant) else { continue };
        let fix = if way.name() == action.name {
            "a turn-based game gets diagonals with `board: (diagonals: true)`".to_owned()
        } else {
            format!("did you mean `{}`?", way.name())
        };
        let message = format!("`{}` is not a direction here, and nothing uses it; {fix}", action.name);
        report.add(action.span.warning(message));
    }
}

/// Adds the words in every text, plot line and condition of `ron`, any of which may name a variable or setting.
fn gather_words<'a>(ron: &'a Node, found: &mut FxHashSet<&'a str>) {
    for node in ron.descendants() {
        if let NodeData::Text(text) = &node.data {
            found.extend(split_words(text));
        }
        let keys = ["plot", "when", "enabled", "selected"].into_iter().flat_map(|field| node.entries_in(field));
        found.extend(keys.flat_map(|(name, _)| split_words(name)));
    }
}

fn entries_at<'a>(node: &'a Node, path: &[&str]) -> Vec<&'a (String, Node)> {
    let entries = node.entries().unwrap_or_default().iter();
    let Some((step, rest)) = path.split_first() else { return entries.collect() };
    entries.filter(|(key, _)| *step == EACH || key == step).flat_map(|(_, inner)| entries_at(inner, rest)).collect()
}

/// The words in mods' bots and scripts for other games, which are not loaded but may use what this game declares.
pub fn words_used_elsewhere(files: &PackFiles, rules: &Rules) -> FxHashSet<String> {
    let mut found = FxHashSet::default();
    let mut bytes_left = limits::MAX_SCRIPT_BYTES;
    for root in files.roots.iter().filter(|root| root.is_mod()) {
        let mut folders = Vec::new();
        for game in root.list("scripts", "") {
            if rules.lineage().all(|loaded| loaded != game) {
                folders.push(format!("scripts/{game}"));
            }
            folders.push(format!("scripts/{game}/bots"));
        }
        let paths = folders.iter().flat_map(|folder| root.paths(folder, ".rhai"));
        for script in paths.take(limits::MAX_FILES_PER_FOLDER).filter_map(|path| root.source.read_text(&path).ok()) {
            let Some(left) = bytes_left.checked_sub(script.text.len()) else { return found };
            found.extend(split_words(&script.text).map(str::to_owned));
            bytes_left = left;
        }
    }
    found
}
