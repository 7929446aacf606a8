//! Works out the HUD's items for a game that is drawn on its canvas.
//!
//! A layer's `canvas_hud` has *stand-ins*: items that are placed by pixel, and replace the tree in that layer's `hud`.
//! What higher layers write in `hud` applies to the stand-ins of the same names. A mod that was written for items that
//! are placed by pixel therefore keeps its picture, although the game below it now has a tree.

use rustc_hash::FxHashSet;

use super::hud_fields::{belongs_to, content_field, is_about_content};
use super::hud_place::HudPlace;
use crate::limits;
use crate::pack::load::{Layers, merge_nodes};
use crate::source::{Named, Node, NodeData};

/// The HUD as far as the layers so far have built it.
#[derive(Default)]
pub struct CanvasHud {
    /// The items on and around the canvas.
    canvas: ItemTable,
    /// The items of `hud`, as they would be without any `canvas_hud`.
    hud: ItemTable,
    /// The names of the items of `hud` that a `canvas_hud` stands in for.
    replaced: Vec<String>,
    is_required: bool,
}

impl CanvasHud {
    /// `ruleset` is the merged RON of `layers`.
    pub fn of(ruleset: &Node, layers: &Layers) -> CanvasHud {
        let mut built = CanvasHud::default();
        for layer in layers {
            let knows_trees = layer.ron.as_ref().is_some_and(knows_trees);
            built.is_required |= !knows_trees && built.only_stand_ins_call().any(|name| layer.defines_function(name));
            let Some(ron) = &layer.ron else { continue };
            if ron.get("hud").is_some_and(Node::is_none) {
                built = CanvasHud::default();
            }
            // `canvas_hud: None` removes the stand-ins of all lower layers.
            let has_stand_ins = ron.get_present("canvas_hud").is_some()
                && ruleset.get_present("canvas_hud").is_some_and(|table| table.layer <= ron.layer);
            let entries = |table| ron.entries_in(table).iter().take(limits::MAX_TABLE_ENTRIES);
            for (name, node) in entries("hud") {
                if has_stand_ins && is_in_tree(node) && built.hud.get(name).is_none() {
                    built.replaced.push(name.clone());
                } else {
                    built.apply(name, node, knows_trees);
                }
                built.hud.merge(name, node);
            }
            for (name, node) in entries("canvas_hud").filter(|_| has_stand_ins) {
                built.canvas.merge(name, node);
            }
        }
        built
    }

    /// Whether the game must use its canvas even if no item of `hud` is placed by pixel. It must if a layer has changed
    /// something that only `canvas_hud` shows, such as a label that the tree lacks.
    pub fn is_required(&self) -> bool {
        self.is_required
    }

    pub fn is_empty(&self) -> bool {
        self.canvas.0.iter().all(|(_, item)| item.is_none())
    }

    /// The items, in order. One whose panel has been replaced goes on the side where that panel was.
    pub fn into_entries(mut self) -> Vec<(String, Node)> {
        let mut entries = std::mem::take(&mut self.canvas.0);
        entries.retain(|(_, item)| !item.is_none());
        for (_, item) in entries.iter_mut().filter(|(_, item)| self.is_from_hud(item)) {
            for _ in 0..=limits::MAX_HUD_DEPTH {
                let replaced_panel = HudPlace::panel_of(item).filter(|name| self.is_replaced(name));
                let Some(panel) = replaced_panel.and_then(|name| self.hud.get(name)) else { break };
                let place = with_fields(panel, |field| HudPlace::TREE_FIELDS.contains(&field));
                let rest = with_fields(item, |field| !is_about_tree_position(field) && !["x", "y"].contains(&field));
                *item = merged(&rest, &place);
            }
        }
        entries
    }

    /// Whether the panel that an item names is one of `hud`, and not a stand-in of the same name.
    fn is_from_hud(&self, item: &Node) -> bool {
        let panel = item.get("in").map(|panel| &panel.span);
        self.hud.0.iter().any(|(_, other)| other.get("in").map(|panel| &panel.span) == panel)
    }

    /// The functions that give a stand-in its text, and that no item of `hud` names.
    fn only_stand_ins_call(&self) -> impl Iterator<Item = &str> {
        let parts = self.hud.0.iter().flat_map(|(_, item)| item.descendants());
        let in_hud: FxHashSet<&str> = parts.filter_map(|part| part.text().ok()).collect();
        let functions = self.canvas.0.iter().filter_map(|(_, item)| item.get_present("from")?.text().ok());
        functions.filter(move |function| !in_hud.contains(function))
    }

    fn is_replaced(&self, name: &str) -> bool {
        self.replaced.iter().any(|other| other == name)
    }

    /// Applies one entry of a layer's `hud` to the canvas.
    fn apply(&mut self, name: &str, entry: &Node, knows_trees: bool) {
        match (self.canvas.get(name), self.hud.get(name)) {
            (on_canvas, in_hud) if entry.is_none() => {
                self.is_required |= on_canvas.is_some() && in_hud.is_none() && !knows_trees;
                self.replaced.retain(|other| other != name);
                self.canvas.merge(name, entry);
            }
            (Some(stand_in), Some(item)) if self.is_replaced(name) => {
                let change = Change { entry, item, stand_in };
                let (is_required, changes) = (change.requires_canvas(knows_trees), change.for_stand_in());
                self.is_required |= is_required;
                self.canvas.merge(name, &changes);
            }
            (None, Some(item)) if self.is_replaced(name) => {
                // A layer may have added an item of its own, without knowing that the tree has one of this name.
                let (is_own_item, changed) = (is_complete(entry) && !is_in_tree(entry), merged(item, entry));
                if is_own_item && (HudPlace::is_on_canvas(&changed) || !knows_trees && !is_complete(&changed)) {
                    self.is_required = true;
                    self.canvas.merge(name, entry);
                } else if HudPlace::is_on_canvas(&changed) {
                    self.canvas.merge(name, &changed);
                }
            }
            // A new item in a tree takes nothing over from a stand-in that happens to have its name.
            (Some(_), None) if is_in_tree(entry) => {
                self.canvas.0.retain(|(other, _)| other != name);
                self.canvas.merge(name, entry);
            }
            _ => self.canvas.merge(name, entry),
        }
    }
}

/// A layer's entry for an item that has a stand-in.
struct Change<'a> {
    entry: &'a Node,
    item: &'a Node,
    stand_in: &'a Node,
}

impl Change<'_> {
    /// Whether the entry makes sense only for the stand-in, as when it sets the `most` of icons that are now a bar.
    fn requires_canvas(&self, knows_trees: bool) -> bool {
        let fields = || self.entry.entries().unwrap_or_default().iter().map(|(field, _)| field);
        let is_only_for = |one, other| fields().any(|field| belongs_to(field, one) && !belongs_to(field, other));
        let changed_stand_in = merged(self.stand_in, self.entry);
        let is_for_stand_in = is_only_for(self.stand_in, self.item) && !is_only_for(self.item, &changed_stand_in);
        !knows_trees
            && (is_for_stand_in || is_complete(&changed_stand_in) && !is_complete(&merged(self.item, self.entry)))
    }

    /// The entry without the fields that make sense only for the item in the tree.
    fn for_stand_in(&self) -> Node {
        let (changed_item, changed_stand_in) = (merged(self.item, self.entry), merged(self.stand_in, self.entry));
        let is_unwanted = |field: &str| {
            if !is_about_content(field) {
                is_about_tree_position(field)
            } else if is_complete(&changed_stand_in) {
                belongs_to(field, &changed_item) && !belongs_to(field, &changed_stand_in)
            } else {
                is_complete(&changed_item)
            }
        };
        with_fields(self.entry, |field| !is_unwanted(field))
    }
}

/// Items by name, in order. A removed item stays as `None`, and so keeps its position if a higher layer adds it again.
#[derive(Default)]
struct ItemTable(Vec<(String, Node)>);

impl ItemTable {
    fn get(&self, name: &str) -> Option<&Node> {
        self.0.iter().find(|(other, item)| other == name && !item.is_none()).map(|(_, item)| item)
    }

    fn merge(&mut self, name: &str, entry: &Node) {
        match self.0.iter().position(|(other, _)| other == name) {
            Some(index) => self.0[index].1 = merged(&self.0[index].1, entry),
            // Both tables together cannot have more, or reading them has reported an error.
            None if self.0.len() < 2 * limits::MAX_TABLE_ENTRIES => self.0.push((name.to_owned(), entry.clone())),
            None => {}
        }
    }
}

/// Every text in the layers' `canvas_hud`. A file or function that it names is in use, even while a tree is shown.
pub fn canvas_hud_texts(layers: &Layers) -> impl Iterator<Item = Named> {
    let tables = layers.iter().filter_map(|layer| layer.ron.as_ref()?.get("canvas_hud"));
    tables.flat_map(Node::descendants).filter_map(|node| node.named().ok())
}

/// Whether a layer's RON shows any sign of having been written for a HUD that is a tree.
fn knows_trees(ron: &Node) -> bool {
    ron.get("canvas_hud").is_some() || ron.entries_in("hud").iter().any(|(_, item)| is_in_tree(item))
}

fn is_in_tree(item: &Node) -> bool {
    !HudPlace::is_on_canvas(item)
}

fn is_complete(item: &Node) -> bool {
    content_field(item).is_ok()
}

fn is_about_tree_position(field: &str) -> bool {
    field == "before" || HudPlace::TREE_FIELDS.contains(&field)
}

fn merged(lower: &Node, upper: &Node) -> Node {
    let mut node = lower.clone();
    merge_nodes(&mut node, upper, "", &mut |_, _, _| {});
    node
}

fn with_fields(item: &Node, is_wanted: impl Fn(&str) -> bool) -> Node {
    let mut item = item.clone();
    if let NodeData::Table(fields) = &mut item.data {
        fields.retain(|(field, _)| is_wanted(field));
    }
    item
}
