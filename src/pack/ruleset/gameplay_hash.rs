//! Hashes the parts of a game's rules that decide how it plays, so that new art or sound does not count as an edit.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3;

use crate::pack::load::Layers;
use crate::source::{Node, NodeData};

/// The top-level fields that only say how a game looks and sounds.
pub const PRESENTATION_FIELDS: &[&str] = &[
    "title",
    "family",
    "description",
    "help",
    "sheets",
    "palette",
    "sprites",
    "tunes",
    "events",
    "cues",
    "hud",
    "canvas_hud",
    "screens",
];
/// The fields of a kind that only say how it looks.
pub const LOOK_FIELDS: &[&str] = &["look", "looks", "pick_look"];
/// The fields of `window` that make a game easier or harder, although its state does not depend on them.
const DIFFICULTY_FIELDS: &[&str] = &["sight", "frames_per_tick"];

/// Hashes all scripts, and the values in the merged ruleset that are not about presentation.
pub fn gameplay_hash(ruleset: &Node, layers: &Layers) -> u64 {
    let mut hasher = Xxh3::new();
    for script in layers.iter().flat_map(|layer| &layer.scripts) {
        script.text.hash(&mut hasher);
    }
    for (name, field) in ruleset.entries().unwrap_or_default() {
        match name.as_str() {
            "window" => hash_entries(field, &|name| DIFFICULTY_FIELDS.contains(&name), &mut hasher),
            "kinds" => {
                for (name, kind) in field.entries().unwrap_or_default() {
                    name.hash(&mut hasher);
                    hash_entries(kind, &|name| !LOOK_FIELDS.contains(&name), &mut hasher);
                }
            }
            name if PRESENTATION_FIELDS.contains(&name) => {}
            name => hash_entry(name, field, &mut hasher),
        }
    }
    hasher.finish()
}

fn hash_entries(table: &Node, counts: &dyn Fn(&str) -> bool, hasher: &mut Xxh3) {
    for (name, node) in table.entries().unwrap_or_default().iter().filter(|(name, _)| counts(name)) {
        hash_entry(name, node, hasher);
    }
}

fn hash_entry(name: &str, node: &Node, hasher: &mut Xxh3) {
    let value = match &node.data {
        NodeData::List(items) => format!("[{}", items.len()),
        NodeData::Table(entries) => format!("{{{}", entries.len()),
        plain => format!("{plain:?}"),
    };
    (name, value).hash(hasher);
    if let NodeData::List(items) = &node.data {
        items.iter().for_each(|item| hash_entry("", item, hasher));
    }
    hash_entries(node, &|_| true, hasher);
}
