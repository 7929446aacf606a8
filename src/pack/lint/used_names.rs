//! The names that a layer's RON declares, and those that it takes from elsewhere.

use crate::pack::load::Layer;
use crate::pack::looks::{Part, split_placeholders};
use crate::source::{Data, Node, Span};

/// The fields whose text is the name of a kind, board layer, function, variable or setting.
const NAMING_FIELDS: &str = "like before blocked_by layer decide on_press on_enter on_contact on_blocked pick_look legend \
    data by along from count highest lowest speed width height carry log follow visible remembered joins hides flashing under avoid \
    judge estimate hopeless survey counters interchangeable watches single";

impl Layer {
    pub fn declared_names(&self) -> Vec<&str> {
        let Some(ron) = &self.ron else { return Vec::new() };
        let mut entries: Vec<&(String, Node)> = Vec::new();
        entries.extend(
            ["variables", "cell_variables", "events", "actions", "layers"].iter().flat_map(|key| ron.entries_in(key)),
        );
        entries.extend(ron.entries_in("settings").iter().filter(|(_, setting)| is_whole_setting(setting)));
        entries.extend(ron.entries_in("kinds").iter().filter(|(_, kind)| is_whole_kind(kind)));
        let mut tags = Vec::new();
        for (_, kind) in ron.entries_in("kinds") {
            entries.extend(["variables", "data"].iter().flat_map(|key| kind.entries_in(key)));
            tags.extend(kind.get("tags").into_iter().flat_map(Node::items).filter_map(|tag| tag.text().ok()));
        }
        entries.into_iter().map(|(name, _)| name.as_str()).chain(tags).collect()
    }

    /// Whether its RON has `name` in a table such as `variables`.
    pub fn has_entry(&self, table: &str, name: &str) -> bool {
        self.ron.as_ref().and_then(|ron| ron.get(table)?.get(name)).is_some()
    }

    /// Whether any of its kinds has `name` in a table such as `data`.
    pub fn has_entry_in_a_kind(&self, table: &str, name: &str) -> bool {
        let mut kinds = self.ron.iter().flat_map(|ron| ron.entries_in("kinds"));
        kinds.any(|(_, kind)| kind.get(table).is_some_and(|entries| entries.get(name).is_some()))
    }

    pub fn used_names(&self) -> Vec<(String, Span)> {
        let mut used = Vec::new();
        let Some(ron) = &self.ron else { return used };
        let changed = ["kinds", "settings"].iter().flat_map(|key| ron.entries_in(key));
        let changed = changed.filter(|(_, node)| !matches!(node.data, Data::None));
        used.extend(changed.map(|(name, node)| (name.clone(), node.key_span(name))));
        gather_names(ron, "", &mut used);
        used
    }
}

/// Any other entry only changes one that a layer below has.
fn is_whole_kind(kind: &Node) -> bool {
    kind.get("layer").or(kind.get("like")).is_some()
}

fn is_whole_setting(setting: &Node) -> bool {
    setting.get("default").is_some()
}

/// `field` is the one that the node is the value of, or lies inside.
fn gather_names(node: &Node, field: &str, used: &mut Vec<(String, Span)>) {
    let is_naming = NAMING_FIELDS.split(' ').any(|naming| naming == field);
    match &node.data {
        Data::Text(text) if is_naming => used.push((text.clone(), node.span.clone())),
        Data::Text(text) if ["text", "tint", "text_colour"].contains(&field) => {
            for part in split_placeholders(text).unwrap_or_default() {
                let Part::Placeholder(placeholder) = part else { continue };
                let names = placeholder.rsplit(':').take(1).flat_map(|names| names.split('.'));
                used.extend(names.map(|name| (name.to_owned(), node.span.clone())));
            }
        }
        Data::List(items) => items.iter().for_each(|item| gather_names(item, field, used)),
        Data::Table(entries) => {
            for (key, entry) in entries {
                if ["on_enter", "on_contact", "on_blocked"].contains(&field) {
                    used.push((key.clone(), entry.key_span(key)));
                }
                // A kind or HUD item may be called `speed` too, and its table is no such field.
                let holds_names = ["on_enter", "on_contact", "on_blocked", "legend", "data"].contains(&field);
                gather_names(entry, if holds_names { field } else { key }, used);
            }
        }
        _ => {}
    }
}
