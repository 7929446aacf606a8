//! One layer of a ruleset: the definition of the ruleset or of a parent, or a patch of either.

use std::collections::BTreeMap;
use std::sync::Arc;

use index_vec::IndexVec;

use crate::limits;
use crate::source::{LayerId, Node, TextFile, did_you_mean, split_words};

/// A ruleset's layers, lowest first: each ruleset from the oldest parent on, followed by its patches.
pub type Layers = IndexVec<LayerId, Layer>;

/// What one root adds to one ruleset.
#[derive(Debug)]
pub struct Layer {
    pub ruleset: String,
    /// The mod or folder that the layer comes from, as `Root::origin` describes it.
    pub origin: String,
    /// The name of the mod that the layer comes from, if any.
    pub mod_name: Option<String>,
    /// The origins of the mods that this layer's mod needs, directly or through other mods.
    pub needs: Vec<String>,
    /// False for the layer that defines the ruleset.
    pub is_patch: bool,
    pub ron: Option<Node>,
    pub scripts: Vec<Arc<TextFile>>,
    /// The layer's `resources/NAME/config.json`.
    pub config: Option<Node>,
    pub replacements: Vec<Replacement>,
}

/// One of a ruleset's own scripts that a mod has replaced with a file of the same name.
#[derive(Debug)]
pub struct Replacement {
    pub file: String,
    pub origin: String,
    pub mod_name: String,
    pub script: Arc<TextFile>,
    pub original: Arc<TextFile>,
}

impl Layer {
    /// Whether this layer neither comes from `origin` nor needs it. Overriding that origin's work is then an accident.
    pub fn is_unaware_of(&self, origin: &str) -> bool {
        self.origin != origin && self.needs.iter().all(|needed| needed != origin)
    }

    /// Whether this layer's author knew about `lower`, a layer at or below it. Only then do they share names.
    pub fn builds_on(&self, lower: &Layer) -> bool {
        let is_part_of_the_game = !lower.is_patch || self.mod_name.is_some() && lower.mod_name.is_none();
        is_part_of_the_game || !self.is_unaware_of(&lower.origin)
    }

    /// Whether the layer, or a script that was replaced in it, comes from this mod.
    pub fn has_part_from(&self, mod_name: &str) -> bool {
        self.mod_name.as_deref() == Some(mod_name) || self.replacements.iter().any(|found| found.mod_name == mod_name)
    }

    /// The replacement that `script` is, or `None` if it is one of the layer's original scripts.
    pub fn replacement_by(&self, script: &Arc<TextFile>) -> Option<&Replacement> {
        self.replacements.iter().find(|replacement| replacement.script == *script)
    }

    /// The layer's RON file and scripts.
    pub fn rule_files(&self) -> impl Iterator<Item = &Arc<TextFile>> {
        self.ron.iter().map(|node| &node.span.file).chain(&self.scripts)
    }

    /// The names of the variables, events, actions, board layers, settings, kinds, data and tags that the layer adds.
    pub fn declared_names(&self) -> Vec<&str> {
        let Some(ron) = &self.ron else { return Vec::new() };
        let tables = ["variables", "cell_variables", "events", "actions", "layers"];
        let mut entries: Vec<&(String, Node)> = tables.iter().flat_map(|key| ron.entries_in(key)).collect();
        // A setting or kind without these fields only changes one from a lower layer.
        entries.extend(ron.entries_in("settings").iter().filter(|(_, setting)| setting.get("default").is_some()));
        let is_new_kind = |kind: &Node| kind.get("layer").or(kind.get("like")).is_some();
        entries.extend(ron.entries_in("kinds").iter().filter(|(_, kind)| is_new_kind(kind)));
        let mut tags = Vec::new();
        for (_, kind) in ron.entries_in("kinds") {
            entries.extend(["variables", "data"].iter().flat_map(|key| kind.entries_in(key)));
            tags.extend(kind.get("tags").into_iter().flat_map(Node::items).filter_map(|tag| tag.text().ok()));
        }
        entries.into_iter().map(|(name, _)| name.as_str()).chain(tags).collect()
    }

    /// Whether the layer's RON has `name` in a top-level table such as `variables`.
    pub fn has_entry(&self, table: &str, name: &str) -> bool {
        self.ron.as_ref().and_then(|ron| ron.get(table)?.get(name)).is_some()
    }

    /// Whether any kind in the layer's RON has `name` in a table such as `data`.
    pub fn has_entry_in_a_kind(&self, table: &str, name: &str) -> bool {
        let mut kinds = self.ron.iter().flat_map(|ron| ron.entries_in("kinds"));
        kinds.any(|(_, kind)| kind.get(table).is_some_and(|entries| entries.get(name).is_some()))
    }

    /// Whether one of the layer's scripts has the words `fn NAME`. This is known before any script is parsed.
    pub fn defines_function(&self, name: &str) -> bool {
        self.scripts.iter().filter(|script| script.text.contains(name)).any(|script| {
            let words = split_words(&script.text).filter(|word| !word.is_empty());
            words.clone().zip(words.skip(1)).any(|pair| pair == ("fn", name))
        })
    }

    pub fn label(&self) -> String {
        let verb = if self.is_patch { "patched by" } else { "from" };
        let replaced = self.replacements.iter().map(|found| format!(", with {} from {}", found.file, found.origin));
        format!("{} {verb} {}{}", self.ruleset, self.origin, replaced.collect::<String>())
    }
}

/// The names of the rulesets that these layers belong to, from the oldest parent to the game itself.
pub fn lineage(layers: &Layers) -> impl DoubleEndedIterator<Item = &str> {
    layers.iter().filter(|layer| !layer.is_patch).map(|layer| layer.ruleset.as_str())
}

/// An ending for a message, such as "; did you mean `wall`?", if the layers below `layer` leave a name similar to
/// `name` in a top-level table such as `kinds`. It is empty otherwise.
pub fn suggest_entry_below(layers: &Layers, layer: LayerId, table: &str, name: &str) -> String {
    let below = layers.iter().take(layer.index()).filter_map(|layer| layer.ron.as_ref());
    let entries = below.flat_map(|ron| ron.entries_in(table).iter().take(limits::MAX_TABLE_ENTRIES));
    // A higher layer's entry replaces a lower one, so a name that has been removed is not suggested.
    let latest: BTreeMap<&str, &Node> = entries.map(|(name, node)| (name.as_str(), node)).collect();
    let present = latest.into_iter().filter(|&(other, node)| other != name && !node.is_none());
    did_you_mean(name, present.map(|(other, _)| other))
}
