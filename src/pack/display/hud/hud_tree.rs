//! Reads the items of a screen or of one form of the HUD, and puts each of them in its panel and in its order.

use super::hud_fields::{ineffective_fields, missing_place, misspelt_change};
use super::hud_item::{HudContent, HudItem, HudNames};
use super::hud_place::HudPlace;
use super::hud_value::HudValue;
use crate::limits;
use crate::pack::display::names::LenientNames;
use crate::source::{Diagnostic, Fields, Named, Node, unknown_name};

#[derive(Debug, Default)]
pub struct HudTree {
    pub items: Vec<HudItem>,
    /// The indices of the items that are in no panel, in order.
    pub roots: Vec<usize>,
    /// For each item, the indices of the items in it, in order.
    pub children: Vec<Vec<usize>>,
    /// What `check` says about fields that have no effect.
    pub warnings: Vec<Diagnostic>,
}

impl HudTree {
    /// `stand_ins` are those of the entries that come from `canvas_hud`.
    pub fn read(
        ruleset: &Fields,
        entries: Vec<(String, Node)>,
        stand_ins: &[(String, Node)],
        names: HudNames,
    ) -> HudTree {
        let entries = without_removed_items(entries, names);
        let layers = names.placeholders.layers;
        let read_item = |(name, node): &(String, Node)| {
            let item = ruleset.nested(node, |fields| HudItem::read(fields, name, names));
            let misspelling = || misspelt_change(name, node, layers).filter(|_| names.screen.is_none());
            ruleset.report_if_err(item.map_err(|error| misspelling().unwrap_or(error)))
        };
        let items: Vec<HudItem> = entries.iter().filter_map(read_item).collect();
        if let Some(item) = items.iter().filter(|item| item.plot().is_some()).nth(limits::MAX_PLOTS) {
            ruleset.report(item.span.error(format!("past the limit of {} plots", limits::MAX_PLOTS)));
        }
        let mut warnings = Vec::new();
        for (name, node) in &entries {
            warnings.extend(ineffective_fields(node, names.screen.is_some()));
            warnings.extend(missing_place(name, node, layers));
        }
        let mut tree = HudTree { items, warnings, ..HudTree::default() };
        let parents: Vec<Option<usize>> = tree.items.iter().map(|item| tree.parent_of(item, ruleset, names)).collect();
        tree.check_depths(&parents, ruleset);

        let indices = || 0..parents.len();
        let roots = indices().filter(|&index| !matches!(tree.items[index].place, HudPlace::In(_))).collect();
        tree.roots = tree.in_order(roots, ruleset, names);
        for panel in indices() {
            let children =
                tree.in_order(indices().filter(|&index| parents[index] == Some(panel)).collect(), ruleset, names);
            let item = &mut tree.items[panel];
            let table = if stand_ins.iter().any(|(name, _)| *name == item.name) { "canvas_hud" } else { "hud" };
            let is_empty_panel = matches!(item.content, HudContent::Panel(_)) && children.is_empty();
            if is_empty_panel && has_had_items(&item.name, table, names) {
                item.when = Some(HudValue::Number(0));
            }
            tree.children.push(children);
        }
        tree
    }

    /// The index of the item with this name. It reports an error unless the ruleset has, or has removed, such an item.
    fn find(&self, wanted: &Named, ruleset: &Fields, names: HudNames) -> Option<usize> {
        let index = self.items.iter().position(|item| item.name == wanted.name);
        let entry = |table| names.items_in(names.ruleset, table).iter().find(|(name, _)| *name == wanted.name);
        if index.is_none() && entry("hud").is_none() && !entry("canvas_hud").is_some_and(|(_, node)| node.is_none()) {
            // Both forms of the HUD suggest the names in `hud`, so that they report the same error only once.
            let declared = names.items_in(names.ruleset, "hud").iter().filter(|(_, node)| !node.is_none());
            let names = declared.map(|(name, _)| name.as_str());
            ruleset.report(wanted.span.error(unknown_name("HUD item", &wanted.name, names)));
        }
        index
    }

    /// The index of the panel that an item is in.
    fn parent_of(&self, item: &HudItem, ruleset: &Fields, names: HudNames) -> Option<usize> {
        let HudPlace::In(name) = &item.place else { return None };
        let parent = self.find(name, ruleset, names)?;
        if !matches!(self.items[parent].content, HudContent::Panel(_)) {
            let error = name.span.error(format!("`{}` is not a panel, so no item can go in it", name.name));
            ruleset.report(error.note("a panel has `layout: \"row\"` or `layout: \"column\"`"));
            return None;
        }
        Some(parent)
    }

    /// Reports each cycle once, and each branch at the first item that is too deep.
    fn check_depths(&self, parents: &[Option<usize>], ruleset: &Fields) {
        for (index, item) in self.items.iter().enumerate() {
            let HudPlace::In(parent) = &item.place else { continue };
            let ancestors = std::iter::successors(parents[index], |&ancestor| parents[ancestor]);
            let ancestors: Vec<usize> = ancestors.take(parents.len()).collect();
            let is_in_or_under_a_cycle = ancestors.len() == parents.len();
            if is_in_or_under_a_cycle && ancestors.iter().max() == Some(&index) {
                ruleset.report(parent.span.error(format!("this puts `{}` inside itself", item.name)));
            } else if !is_in_or_under_a_cycle && ancestors.len() == limits::MAX_HUD_DEPTH + 1 {
                let message = format!("past the limit of {} panels within each other", limits::MAX_HUD_DEPTH);
                ruleset.report(parent.span.error(message));
            }
        }
    }

    /// Sorts the items of one panel: each comes just ahead of its `before`, and the rest stay as they are written.
    fn in_order(&mut self, siblings: Vec<usize>, ruleset: &Fields, names: HudNames) -> Vec<usize> {
        // Each item, with the sibling that it goes before.
        let mut links: Vec<(usize, Option<usize>)> = Vec::new();
        for &index in &siblings {
            let before = self.items[index].before.as_ref();
            let Some((name, next)) = before.and_then(|name| Some((name, self.find(name, ruleset, names)?))) else {
                links.push((index, None));
                continue;
            };
            let next_of = |&item: &usize| links.iter().find(|(other, _)| *other == item)?.1;
            let problem = if !siblings.contains(&next) {
                Some(format!("`{}` is in another panel, so this has no effect", name.name))
            } else if std::iter::successors(Some(next), next_of).any(|later| later == index) {
                Some(format!("this puts `{}` before itself, so it has no effect", self.items[index].name))
            } else {
                None
            };
            links.push((index, if problem.is_none() { Some(next) } else { None }));
            self.warnings.extend(problem.map(|message| name.span.warning(message)));
        }
        let mut order = Vec::new();
        push_items_before(None, &links, &mut order);
        order
    }
}

/// Adds the items that go before `next`, or with `None` those that name no item, each after those that go before it.
fn push_items_before(next: Option<usize>, links: &[(usize, Option<usize>)], order: &mut Vec<usize>) {
    for &(index, _) in links.iter().filter(|(_, before)| *before == next) {
        push_items_before(Some(index), links, order);
        order.push(index);
    }
}

/// Leaves out the items that show something that a higher layer has removed, and those in a panel that is gone.
fn without_removed_items(entries: Vec<(String, Node)>, names: HudNames) -> Vec<(String, Node)> {
    let lenient = LenientNames { names: names.placeholders, ruleset: names.ruleset };
    let tables = ["hud", "canvas_hud"].into_iter().flat_map(|table| names.items_in(names.ruleset, table));
    let mut removed: Vec<String> = tables.filter(|(_, node)| node.is_none()).map(|(name, _)| name.clone()).collect();
    let mut kept = Vec::new();
    for (name, node) in entries {
        // An item that is placed by pixel stays as it is, since a gap would spoil its canvas.
        let remaining = if HudPlace::is_on_canvas(&node) { Some(node) } else { lenient.hud_item(node, names.actions) };
        match remaining {
            Some(node) => kept.push((name, node)),
            None => removed.push(name),
        }
    }
    removed.retain(|name| kept.iter().all(|(other, _)| other != name));
    while let Some(panel) = removed.pop() {
        let inside = kept.extract_if(.., |(_, node)| HudPlace::panel_of(node) == Some(&panel));
        removed.extend(inside.map(|(name, _)| name));
    }
    kept
}

/// Whether `table` puts an item in this panel in any layer. If none is left there, it is not meant as a plain box.
fn has_had_items(panel: &str, table: &str, names: HudNames) -> bool {
    let rulesets = names.placeholders.layers.iter().filter_map(|layer| layer.ron.as_ref());
    let mut items = rulesets.flat_map(|ron| names.items_in(ron, table).iter().take(limits::MAX_TABLE_ENTRIES));
    items.any(|(_, item)| HudPlace::panel_of(item) == Some(panel))
}
