//! Merges the RON of a ruleset's layers.

use std::collections::HashMap;

use super::layer::Layers;
use crate::source::{Data, Diagnostic, Node, Report};

/// Lays `upper` over `lower`: tables merge by name, and any other value replaces the one below.
///
/// `on_set` hears of each value that is set, with its path and the value that it replaces.
pub fn merge(lower: &mut Node, upper: &Node, path: &str, on_set: &mut impl FnMut(&str, Option<&Node>, &Node)) {
    let (Data::Table(below), Data::Table(above)) = (&mut lower.data, &upper.data) else {
        on_set(path, Some(lower), upper);
        *lower = upper.clone();
        return;
    };
    let places: HashMap<String, usize> = below.iter().enumerate().map(|(at, (key, _))| (key.clone(), at)).collect();
    for (key, node) in above {
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        match places.get(key) {
            Some(&at) => merge(&mut below[at].1, node, &path, on_set),
            None => {
                on_set(&path, None, node);
                below.push((key.clone(), node.clone()));
            }
        }
    }
}

/// Whether a layer has removed the entry of `table` that `name` speaks of, so that `name` drops out of its list.
pub fn was_removed(name: &Node, table: Option<&Node>) -> bool {
    let entry = table.zip(name.text().ok()).and_then(|(table, name)| table.get(name));
    entry.is_some_and(|entry| matches!(entry.data, Data::None))
}

/// The RON of all layers as one table, with the doubts that merging raised.
pub fn merge_layers(layers: &Layers) -> Option<(Node, Report)> {
    let mut nodes = layers.iter().filter_map(|layer| layer.ron.as_ref());
    let mut merged = nodes.next()?.clone();
    let mut watch = MergeWatch::new(layers);
    for node in nodes {
        merge(&mut merged, node, "", &mut |path, old, new| watch.see(path, old, new));
    }
    Some((merged, watch.finish()))
}

/// Every layer has its own of these.
const OWN_FIELDS: [&str; 5] = ["format", "extends", "title", "description", "help"];

/// Each value that is set is compared with all of these, so their number needs a bound.
const MAX_BURIED: usize = 256;

pub struct MergeWatch<'a> {
    layers: &'a Layers,
    advice: Report,
    /// A patch's values that a game which extends the patched one replaced, by path and the patch's origin.
    buried: Vec<(String, &'a str, Diagnostic)>,
}

impl<'a> MergeWatch<'a> {
    pub fn new(layers: &'a Layers) -> MergeWatch<'a> {
        MergeWatch { layers, advice: Report::default(), buried: Vec::new() }
    }

    pub fn see(&mut self, path: &str, old: Option<&Node>, new: &Node) {
        let Some(old) = old else {
            // Deeper down, `None` can also drop what a kind takes from the one that it is like.
            if matches!(new.data, Data::None) && path.matches('.').count() < 2 {
                self.advice.add(new.span.warning(format!("this removes nothing: no layer below has `{path}`")));
            }
            return;
        };
        if matches!((&old.data, &new.data), (Data::Int(_) | Data::Float(_), Data::Text(_))) && path.contains(".data.") {
            self.advice.add(new.span.warning(format!("`{path}` is a number below, but quotes make this text")));
        }
        let lower = &self.layers[old.layer];
        let upper = &self.layers[new.layer];
        self.buried.retain(|(buried, origin, _)| (buried.as_str(), *origin) != (path, &upper.origin));
        if !lower.is_patch || !upper.is_stranger_to(&lower.origin) || old.span.text() == new.span.text() {
            return;
        }
        if upper.is_patch && path != "format" {
            self.advice.add(collision(path, old, new, self.layers));
        } else if !OWN_FIELDS.contains(&path) && self.buried.len() < MAX_BURIED {
            let message = format!("this has no effect on `{}`, which sets `{path}` itself", upper.ruleset);
            self.buried.push((
                path.to_owned(),
                &lower.origin,
                old.span.warning(message).note(format!("at {}", new.span)),
            ));
        }
    }

    pub fn finish(mut self) -> Report {
        for (.., warning) in self.buried {
            self.advice.add(warning);
        }
        self.advice
    }
}

pub fn collision(what: &str, old: &Node, new: &Node, layers: &Layers) -> Diagnostic {
    let loser = &layers[old.layer].origin;
    let winner = &layers[new.layer].origin;
    let warning = new.span.warning(format!("{loser} and {winner} collide on `{what}`; the later one wins"));
    warning.note(format!("it replaces the value at {}", old.span))
}
