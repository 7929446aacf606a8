//! A higher layer may declare any new name, so a misspelt old one shows only by never being used.

use rustc_hash::FxHashSet;

use crate::limits;
use crate::pack::display::EventRules;
use crate::pack::gameplay::Setting;
use crate::pack::load::{PackFiles, collision};
use crate::pack::ruleset::Rules;
use crate::source::{Data, LayerId, Node, Report, suggestion};
use crate::world::Way;

/// Stands for every entry of a table, in a path.
const EACH: &str = "*";
/// Suggestions are slow, so a file full of faults is given up on.
const MAX_FINDINGS: usize = 40;

pub fn review_declarations(files: &PackFiles, rules: &Rules, report: &mut Report) {
    unused_names(files, rules, report);
    settings_set_twice(rules, report);
}

fn unused_names(files: &PackFiles, rules: &Rules, report: &mut Report) {
    let elsewhere = words_used_elsewhere(files, rules);
    let mut used = FxHashSet::from_iter(["start", "won", "lost", "drawn", EventRules::BOARD_WON, Setting::LEVEL]);
    used.extend(elsewhere.iter().map(String::as_str));
    for layer in &rules.layers {
        used.extend(layer.scripts.iter().flat_map(|script| words(&script.text)));
        if let Some(node) = &layer.ron {
            gather_words(node, &mut used);
        }
    }
    idle_diagonals(rules, &used, report);
    for (what, path) in [
        ("setting", &["settings"][..]),
        ("variable", &["variables"]),
        ("cell variable", &["cell_variables"]),
        ("event", &["events"]),
        ("variable", &["kinds", EACH, "variables"]),
        ("data", &["kinds", EACH, "data"]),
    ] {
        let declared = |layer: LayerId| rules.layers[layer].ron.iter().flat_map(|node| entries_at(node, path));
        let higher =
            rules.layers.indices().skip(1).flat_map(declared).filter(|(_, node)| !matches!(node.data, Data::None));
        let below = |node: &Node| {
            rules.layers.indices().take(node.layer.index()).flat_map(declared).map(|(name, _)| name.as_str())
        };
        let unused = higher.filter(|(name, _)| !words(name).all(|word| used.contains(word)));
        for (name, node) in unused.take(MAX_FINDINGS).filter(|(name, node)| below(node).all(|known| known != name)) {
            let message =
                format!("the {what} `{name}` overrides nothing, and nothing uses it{}", suggestion(name, below(node)));
            report.add(node.key_span(name).warning(message));
        }
    }
}

/// Actions that look like diagonals, but are no direction to the engine and are unknown to the scripts.
fn idle_diagonals(rules: &Rules, used: &FxHashSet<&str>, report: &mut Report) {
    let letters = |name: &str| name.to_lowercase().replace('_', "");
    for action in rules.actions.iter().filter(|action| action.way.is_none() && !used.contains(action.name.as_str())) {
        let is_meant = |way: &Way| way.is_diagonal() && letters(way.name()) == letters(&action.name);
        let Some(way) = Way::ALL.into_iter().find(is_meant) else { continue };
        let cure = if way.name() == action.name {
            "a turn-based game gets diagonals with `board: (diagonals: true)`".to_owned()
        } else {
            format!("did you mean `{}`?", way.name())
        };
        report.add(action.span.warning(format!("`{}` is no direction here, and nothing uses it; {cure}", action.name)));
    }
}

/// Text such as a HUD item's can name a variable or setting.
fn gather_words<'a>(node: &'a Node, found: &mut FxHashSet<&'a str>) {
    match &node.data {
        Data::Text(text) => found.extend(words(text)),
        Data::List(items) => items.iter().for_each(|item| gather_words(item, found)),
        Data::Table(entries) => {
            let plotted = node.get("plot").and_then(|plot| plot.entries().ok()).unwrap_or_default();
            found.extend(plotted.iter().flat_map(|(name, _)| words(name)));
            entries.iter().for_each(|(_, entry)| gather_words(entry, found))
        }
        _ => {}
    }
}

fn entries_at<'a>(node: &'a Node, path: &[&str]) -> Vec<&'a (String, Node)> {
    let entries = node.entries().unwrap_or_default().iter();
    let Some((step, rest)) = path.split_first() else { return entries.collect() };
    entries.filter(|(key, _)| *step == EACH || key == step).flat_map(|(_, inner)| entries_at(inner, rest)).collect()
}

/// A mod can give a setting's default in its patch or in a `config.json`.
fn settings_set_twice(rules: &Rules, report: &mut Report) {
    let defaults = rules.settings.iter().map(|setting| (setting.name.as_str(), &setting.default));
    for (name, default) in defaults.chain(rules.map.file.iter().map(|file| (Setting::MAP, file))) {
        let configured = rules.layers.iter().filter_map(|layer| layer.config.as_ref()?.get(name));
        let mut values: Vec<&Node> = std::iter::once(default).chain(configured).collect();
        values.retain(|node| rules.layers[node.layer].is_patch);
        values.sort_by_key(|node| node.layer);
        for [old, new] in values.array_windows() {
            if rules.layers[new.layer].is_stranger_to(&rules.layers[old.layer].origin)
                && old.span.text() != new.span.text()
            {
                report.add(collision(name, old, new, &rules.layers));
            }
        }
    }
}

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
