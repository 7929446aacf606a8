//! Lists the names that a layer's RON refers to, so that `check` can find a mod that uses another without `needs`.

use crate::pack::load::Layer;
use crate::pack::looks::{TemplatePart, split_placeholders};
use crate::source::{Node, NodeData, Span};

/// The fields whose text is the name of a kind, board layer, function, variable or setting.
const NAMING_FIELDS: &str = "like before blocked_by layer decide on_press on_enter on_contact on_blocked pick_look \
    legend data by along from count highest lowest speed width height carry log follow visible remembered joins hides \
    flashing under avoid judge estimate hopeless hint survey counters interchangeable watches single \
    when button bar max list table enabled selected \
    rotation above below at_least at_most";

/// The names that the layer's RON refers to, and those that it has entries for, each with its span.
pub fn names_used_by(layer: &Layer) -> Vec<(String, Span)> {
    let Some(ron) = &layer.ron else { return Vec::new() };
    let entries =
        ["kinds", "settings", "lasting"].iter().flat_map(|key| ron.entries_in(key)).filter(|(_, node)| !node.is_none());
    let mut used = entries.map(|(name, node)| (name.clone(), node.key_span(name))).collect();
    gather_names(ron, "", &mut used);
    used
}

/// The names in a placeholder such as `count:box` or `hero.health`. A plain name gives itself.
fn names_in_placeholder(placeholder: &str) -> impl Iterator<Item = String> {
    placeholder.rsplit(':').take(1).flat_map(|names| names.split('.')).map(str::to_owned)
}

/// Adds the names in `node` to `used`. `field` is the key that the node is the value of, or is nested in.
fn gather_names(node: &Node, field: &str, used: &mut Vec<(String, Span)>) {
    let is_naming = NAMING_FIELDS.split(' ').any(|naming| naming == field);
    match &node.data {
        NodeData::Text(text) if is_naming => {
            used.extend(names_in_placeholder(text).map(|name| (name, node.span.clone())))
        }
        NodeData::Text(text) if ["text", "tooltip", "tint", "text_colour"].contains(&field) => {
            for name in split_placeholders(text).unwrap_or_default().iter().filter_map(TemplatePart::placeholder) {
                used.extend(names_in_placeholder(name).map(|name| (name, node.span.clone())));
            }
        }
        NodeData::List(items) => items.iter().for_each(|item| gather_names(item, field, used)),
        NodeData::Table(entries) => {
            for (key, entry) in entries {
                if ["on_enter", "on_contact", "on_blocked", "when", "enabled", "selected"].contains(&field) {
                    used.extend(names_in_placeholder(key).map(|name| (name, entry.key_span(key))));
                }
                // In these tables the author chooses the keys, so the entries count as values of the table's own field.
                let holds_names = ["on_enter", "on_contact", "on_blocked", "legend", "data"].contains(&field);
                gather_names(entry, if holds_names { field } else { key }, used);
            }
        }
        _ => {}
    }
}
