//! One layer of a ruleset: a parent, the ruleset itself, or a patch.

use std::sync::Arc;

use index_vec::IndexVec;

use crate::source::{LayerId, Node, TextFile};

/// Lowest first.
pub type Layers = IndexVec<LayerId, Layer>;

/// What one root adds to one ruleset.
#[derive(Debug)]
pub struct Layer {
    pub ruleset: String,
    /// The mod or folder that it comes from.
    pub origin: String,
    /// The name of that mod.
    pub mod_name: Option<String>,
    /// The origins of the mods that its own mod needs, directly or through another mod.
    pub needs: Vec<String>,
    /// False for the layer that defines the ruleset.
    pub is_patch: bool,
    pub ron: Option<Node>,
    pub scripts: Vec<Arc<TextFile>>,
    /// Its `resources/NAME/config.json`.
    pub config: Option<Node>,
    pub replacements: Vec<Replacement>,
}

/// One of a ruleset's own scripts that a mod replaced whole.
#[derive(Debug)]
pub struct Replacement {
    pub file: String,
    pub origin: String,
    pub mod_name: String,
    pub script: Arc<TextFile>,
    pub original: Arc<TextFile>,
}

impl Layer {
    /// Whether it was written without knowing of that origin, so that replacing its work is an accident.
    pub fn is_stranger_to(&self, origin: &str) -> bool {
        self.origin != origin && self.needs.iter().all(|needed| needed != origin)
    }

    /// Whether its author knew of `lower`, a layer that is not above it. Only then does it share that layer's names.
    pub fn builds_on(&self, lower: &Layer) -> bool {
        let is_part_of_the_game = !lower.is_patch || self.mod_name.is_some() && lower.mod_name.is_none();
        is_part_of_the_game || !self.is_stranger_to(&lower.origin)
    }

    pub fn has_part_from(&self, mod_name: &str) -> bool {
        self.mod_name.as_deref() == Some(mod_name) || self.replacements.iter().any(|found| found.mod_name == mod_name)
    }

    /// `None` unless this script of the layer is one that a mod replaced whole.
    pub fn replacement_by(&self, script: &Arc<TextFile>) -> Option<&Replacement> {
        self.replacements.iter().find(|replacement| replacement.script == *script)
    }

    /// Its RON and its scripts.
    pub fn rule_files(&self) -> impl Iterator<Item = &Arc<TextFile>> {
        self.ron.iter().map(|node| &node.span.file).chain(&self.scripts)
    }

    pub fn label(&self) -> String {
        let verb = if self.is_patch { "patched by" } else { "from" };
        let replaced = self.replacements.iter().map(|found| format!(", with {} from {}", found.file, found.origin));
        format!("{} {verb} {}{}", self.ruleset, self.origin, replaced.collect::<String>())
    }
}

/// The names of the rulesets that these layers belong to, oldest first.
pub fn lineage(layers: &Layers) -> impl DoubleEndedIterator<Item = &str> {
    layers.iter().filter(|layer| !layer.is_patch).map(|layer| layer.ruleset.as_str())
}
