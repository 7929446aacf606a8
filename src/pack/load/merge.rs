//! Merges the RON of a ruleset's layers, and warns about values that a mod sets with no effect.

use std::collections::HashMap;

use super::layer::{Layers, suggest_entry_below};
use crate::source::{Diagnostic, Node, NodeData, Report};

/// Merges `upper` into `lower`. Tables merge by key, and any other value replaces the one below. `on_set` is called for
/// each value that is set, with its dotted path, the value that it replaces, and the new value.
pub fn merge_nodes(lower: &mut Node, upper: &Node, path: &str, on_set: &mut impl FnMut(&str, Option<&Node>, &Node)) {
    let (NodeData::Table(below), NodeData::Table(above)) = (&mut lower.data, &upper.data) else {
        on_set(path, Some(lower), upper);
        *lower = upper.clone();
        return;
    };
    let indices: HashMap<_, _> = below.iter().enumerate().map(|(index, (key, _))| (key.clone(), index)).collect();
    for (key, node) in above {
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        match indices.get(key) {
            Some(&index) => merge_nodes(&mut below[index].1, node, &path, on_set),
            None => {
                on_set(&path, None, node);
                below.push((key.clone(), node.clone()));
            }
        }
    }
}

/// Whether a layer has set the entry `name` of `table` to `None`. Lists that mention the name then skip it.
pub fn was_removed(name: &Node, table: Option<&Node>) -> bool {
    let entry = table.zip(name.text().ok()).and_then(|(table, name)| table.get(name));
    entry.is_some_and(Node::is_none)
}

/// Merges the RON of all layers into one table, and returns it with the warnings that merging found.
pub fn merge_layers(layers: &Layers) -> Option<(Node, Report)> {
    let mut nodes = layers.iter().filter_map(|layer| layer.ron.as_ref());
    let mut merged = nodes.next()?.clone();
    let mut checker = MergeChecker { layers, warnings: Report::default(), overridden: Vec::new() };
    for node in nodes {
        merge_nodes(&mut merged, node, "", &mut |path, old, new| checker.on_set(path, old, new));
    }
    Some((merged, checker.finish()))
}

/// A ruleset is expected to override these fields of its parent, so doing so gives no warning.
const PER_RULESET_FIELDS: [&str; 5] = ["format", "extends", "title", "description", "help"];

/// The limit on `MergeChecker::overridden`, which is searched for every value that is set.
const MAX_OVERRIDDEN: usize = 256;

struct MergeChecker<'a> {
    layers: &'a Layers,
    warnings: Report,
    /// Pending warnings about a parent's patch whose value a child ruleset overrides, with the value's path and the
    /// patch's origin. A warning is dropped if the same origin sets that path again in a higher layer.
    overridden: Vec<(String, &'a str, Diagnostic)>,
}

impl MergeChecker<'_> {
    fn on_set(&mut self, path: &str, old: Option<&Node>, new: &Node) {
        let Some(old) = old else {
            // At deeper paths, `None` may also remove a field that a kind inherits through `like`.
            let is_removal = new.is_none() && path.matches('.').count() < 2;
            // Looking for a similar key is slow, so it is skipped for a warning that the report would drop.
            let has_room = self.warnings.diagnostics.len() < Report::MAX_PER_LEVEL;
            if is_removal && has_room && !self.names_stand_in(path, new) {
                let suggest = |(table, name)| suggest_entry_below(self.layers, new.layer, table, name);
                let suggestion = path.split_once('.').map(suggest).unwrap_or_default();
                let message = format!("this removes nothing: no layer below has `{path}`{suggestion}");
                self.warnings.add(new.span.warning(message));
            }
            return;
        };
        if matches!((&old.data, &new.data), (NodeData::Int(_) | NodeData::Float(_), NodeData::Text(_)))
            && path.contains(".data.")
        {
            let message = format!("`{path}` is a number in a lower layer, but quotes make this text");
            self.warnings.add(new.span.warning(message));
        }
        let lower = &self.layers[old.layer];
        let upper = &self.layers[new.layer];
        self.overridden.retain(|(overridden, origin, _)| (overridden.as_str(), *origin) != (path, &upper.origin));
        if !lower.is_patch || !upper.is_unaware_of(&lower.origin) || old.span.text() == new.span.text() {
            return;
        }
        if self.is_private_colour(path, new) {
            return;
        }
        if upper.is_patch && path != "format" {
            self.warnings.add(collision_warning(path, old, new, self.layers));
        } else if !PER_RULESET_FIELDS.contains(&path) && self.overridden.len() < MAX_OVERRIDDEN {
            let message = format!("this has no effect on `{}`, which sets `{path}` itself", upper.ruleset);
            let warning = old.span.warning(message).note(format!("at {}", new.span));
            self.overridden.push((path.to_owned(), &lower.origin, warning));
        }
    }

    /// Whether `path` is an entry of the palette that overrides none that its author knew about. It then applies only
    /// to that author's sprites.
    fn is_private_colour(&self, path: &str, node: &Node) -> bool {
        let below = self.layers.iter().take(node.layer.index());
        let mut known = below.filter(|layer| self.layers[node.layer].builds_on(layer));
        path.strip_prefix("palette.").is_some_and(|key| !known.any(|layer| layer.has_entry("palette", key)))
    }

    /// Whether `path` is that of a HUD item which a lower layer has in its `canvas_hud`.
    fn names_stand_in(&self, path: &str, node: &Node) -> bool {
        let mut below = self.layers.iter().take(node.layer.index());
        path.strip_prefix("hud.").is_some_and(|name| below.any(|layer| layer.has_entry("canvas_hud", name)))
    }

    fn finish(mut self) -> Report {
        for (.., warning) in self.overridden {
            self.warnings.add(warning);
        }
        self.warnings
    }
}

/// The warning for two unrelated mods that both set `what`, where `new` replaces `old`.
pub fn collision_warning(what: &str, old: &Node, new: &Node, layers: &Layers) -> Diagnostic {
    let loser = &layers[old.layer].origin;
    let winner = &layers[new.layer].origin;
    let warning = new.span.warning(format!("{loser} and {winner} collide on `{what}`; the later one wins"));
    warning.note(format!("it replaces the value at {}", old.span))
}
