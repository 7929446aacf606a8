//! Merges the RON of a ruleset's layers.

use std::collections::HashMap;

use super::layer::Layers;
use super::merge_watch::MergeWatch;
use crate::source::{Data, Node, Report};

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
