//! Reads a ruleset's `hud` and `canvas_hud` into trees of items.
//!
//! A HUD normally flows around a board that takes the rest of the screen. One item that is placed by pixel puts the
//! board on a canvas of the ruleset's `window` size instead, which scales as a whole.

use super::hud_item::{HudContent, HudItem, HudNames};
use super::hud_style::HudPlace;
use crate::limits;
use crate::pack::load::{Layers, merge_nodes};
use crate::source::{Fields, Named, Node, NodeData, unknown_name};

/// The limit on panels within panels.
const MAX_DEPTH: usize = 8;

/// The one or two forms in which a game's HUD can be shown.
#[derive(Debug)]
pub enum Hud {
    /// No item is placed by pixel.
    Flexible(HudTree),
    /// The board is on a canvas. Items that are not placed by pixel flow around the canvas.
    Canvas(HudTree),
    /// The game has a `fixed_size`. It uses its canvas on any screen that is large enough.
    Either { flexible: HudTree, canvas: HudTree },
}

#[derive(Debug, Default)]
pub struct HudTree {
    pub items: Vec<HudItem>,
    /// The indices of the items that are in no panel, in order.
    pub roots: Vec<usize>,
    /// For each item, the indices of the items in it, in order.
    pub children: Vec<Vec<usize>>,
}

impl Hud {
    pub fn read(ruleset: &mut Fields, names: HudNames, has_fixed_size: bool) -> Hud {
        let entries = |ruleset: &mut Fields, key| {
            ruleset.table(key, limits::MAX_TABLE_ENTRIES, |_, name, node| Ok((name.to_owned(), node.clone())))
        };
        let (flexible, stand_ins) = (entries(ruleset, "hud"), entries(ruleset, "canvas_hud"));
        let tree = |entries: &[(String, Node)]| HudTree::read(ruleset, entries, names);
        let canvas = || tree(&canvas_entries(ruleset.node, &flexible, &stand_ins, names.placeholders.layers));
        if flexible.iter().any(|(_, item)| HudPlace::is_on_canvas(item)) {
            Hud::Canvas(canvas())
        } else if has_fixed_size && !stand_ins.is_empty() {
            Hud::Either { flexible: tree(&flexible), canvas: canvas() }
        } else {
            Hud::Flexible(tree(&flexible))
        }
    }

    pub fn trees(&self) -> impl Iterator<Item = &HudTree> {
        let (first, second) = match self {
            Hud::Flexible(tree) | Hud::Canvas(tree) => (tree, None),
            Hud::Either { flexible, canvas } => (flexible, Some(canvas)),
        };
        std::iter::once(first).chain(second)
    }

    /// The items of both forms.
    pub fn items(&self) -> impl Iterator<Item = &HudItem> {
        self.trees().flat_map(|tree| &tree.items)
    }
}

/// The items for a game on its canvas. A layer's `canvas_hud` stands in for the tree in its `hud`, and what higher
/// layers have changed in `hud` applies to the stand-ins of the same names.
fn canvas_entries(
    ruleset: &Node,
    hud: &[(String, Node)],
    stand_ins: &[(String, Node)],
    layers: &Layers,
) -> Vec<(String, Node)> {
    let mut entries = Vec::new();
    let Some(table) = ruleset.get_present("hud") else { return entries };
    // A table that is newer than a stand-in has replaced the whole HUD.
    for (name, stand_in) in stand_ins.iter().filter(|(_, stand_in)| table.layer <= stand_in.layer) {
        let mut item = stand_in.clone();
        if let Some(changes) = table.get(name).and_then(|changed| changes_above(changed, stand_in)) {
            merge_nodes(&mut item, &changes, "", &mut |_, _, _| {});
        }
        if !item.is_none() {
            entries.push((name.clone(), item));
        }
    }
    let has_stand_ins =
        |item: &Node| layers[item.layer].ron.as_ref().is_some_and(|ron| ron.get("canvas_hud").is_some());
    let is_replaced = |name: &str, item: &Node| {
        stand_ins.iter().any(|(other, stand_in)| other == name && table.layer <= stand_in.layer)
            || has_stand_ins(item) && !HudPlace::is_on_canvas(item)
    };
    for (name, item) in hud.iter().filter(|(name, item)| !is_replaced(name, item)) {
        let mut item = item.clone();
        // An item whose panel has been replaced goes where that panel was.
        for _ in 0..MAX_DEPTH {
            let parent = item.get_present("in").and_then(|parent| parent.text().ok());
            let Some((_, panel)) =
                hud.iter().find(|(name, panel)| Some(name.as_str()) == parent && is_replaced(name, panel))
            else {
                break;
            };
            take_place_of(panel, &mut item);
        }
        entries.push((name.clone(), item));
    }
    entries
}

/// The parts of `node` that layers above that of `base` have written, if there are any.
fn changes_above(node: &Node, base: &Node) -> Option<Node> {
    if node.layer > base.layer {
        return Some(node.clone());
    }
    let change = |(key, value): &(String, Node)| Some((key.clone(), changes_above(value, base)?));
    let changes: Vec<_> = node.entries().ok()?.iter().filter_map(change).collect();
    if changes.is_empty() {
        None
    } else {
        Some(Node { data: NodeData::Table(changes), span: node.span.clone(), ..*node })
    }
}

fn take_place_of(panel: &Node, item: &mut Node) {
    let is_place = |(key, _): &(String, Node)| HudPlace::TREE_FIELDS.contains(&key.as_str());
    if let NodeData::Table(fields) = &mut item.data {
        fields.retain(|field| !is_place(field) && field.0 != "before");
        fields.extend(panel.entries().unwrap_or_default().iter().filter(|field| is_place(field)).cloned());
    }
}

impl HudTree {
    fn read(ruleset: &Fields, entries: &[(String, Node)], names: HudNames) -> HudTree {
        let read_item = |(name, node): &(String, Node)| {
            ruleset.report_if_err(ruleset.nested(node, |fields| HudItem::read(fields, name, names)))
        };
        let items: Vec<HudItem> = entries.iter().filter_map(read_item).collect();
        if let Some(item) = items.iter().filter(|item| item.plot().is_some()).nth(limits::MAX_PLOTS) {
            ruleset.report(item.span.error(format!("past the limit of {} plots", limits::MAX_PLOTS)));
        }
        let mut tree = HudTree { children: vec![Vec::new(); items.len()], roots: Vec::new(), items };
        for index in 0..tree.items.len() {
            tree.attach(index, ruleset);
        }
        for index in 0..tree.items.len() {
            tree.apply_before(index, ruleset);
            tree.check_depth(index, ruleset);
        }
        tree
    }

    /// The index of the item with this name. It reports an error unless the ruleset has, or has removed, such an item.
    fn find(&self, wanted: &Named, ruleset: &Fields) -> Option<usize> {
        if ruleset.node.get("hud").and_then(|hud| hud.get(&wanted.name)).is_none() {
            let names = self.items.iter().map(|item| item.name.as_str());
            ruleset.report(wanted.span.error(unknown_name("HUD item", &wanted.name, names)));
        }
        self.items.iter().position(|item| item.name == wanted.name)
    }

    /// Adds an item to its panel. An item whose panel a mod has removed is added nowhere, and so is never shown.
    fn attach(&mut self, index: usize, ruleset: &Fields) {
        let HudPlace::In(name) = &self.items[index].place else {
            self.roots.push(index);
            return;
        };
        let Some(parent) = self.find(name, ruleset) else { return };
        if matches!(self.items[parent].content, HudContent::Panel(_)) {
            self.children[parent].push(index);
        } else {
            let error = name.span.error(format!("`{}` is not a panel, so no item can go in it", name.name));
            ruleset.report(error.note("a panel has `layout: \"row\"` or `layout: \"column\"`"));
        }
    }

    fn apply_before(&mut self, index: usize, ruleset: &Fields) {
        let Some(name) = &self.items[index].before else { return };
        let Some(next) = self.find(name, ruleset).filter(|&next| next != index) else { return };
        let mut groups = self.children.iter_mut().chain([&mut self.roots]);
        let Some(siblings) = groups.find(|siblings| siblings.contains(&index)) else { return };
        if !siblings.contains(&next) {
            ruleset.report(name.span.warning(format!("`{}` is in another panel, so this has no effect", name.name)));
            return;
        }
        siblings.retain(|&sibling| sibling != index);
        siblings.insert(siblings.iter().take_while(|&&sibling| sibling != next).count(), index);
    }

    fn check_depth(&self, index: usize, ruleset: &Fields) {
        let parent_of = |&child: &usize| self.children.iter().position(|children| children.contains(&child));
        let ancestors: Vec<usize> = std::iter::successors(parent_of(&index), parent_of).take(MAX_DEPTH + 1).collect();
        let HudPlace::In(parent) = &self.items[index].place else { return };
        if ancestors.contains(&index) {
            ruleset.report(parent.span.error(format!("this puts `{}` inside itself", self.items[index].name)));
        } else if ancestors.len() > MAX_DEPTH && !ancestors[1..].contains(&ancestors[0]) {
            ruleset.report(parent.span.error(format!("past the limit of {MAX_DEPTH} panels within each other")));
        }
    }
}
