//! Reads a ruleset's `hud` and `canvas_hud`, and decides in which forms the HUD can be shown.
//!
//! A HUD normally flows around a board that takes the rest of the screen. One item that is placed by pixel puts the
//! board on a canvas of the ruleset's `window` size instead, which scales as a whole.

use super::canvas_hud::CanvasHud;
use super::hud_item::{HudContent, HudItem, HudNames};
use super::hud_place::HudPlace;
use super::hud_tree::HudTree;
use crate::limits;
use crate::source::Fields;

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

impl Hud {
    pub fn read(ruleset: &mut Fields, names: HudNames, has_fixed_size: bool) -> Hud {
        let entries = |ruleset: &mut Fields, key| {
            ruleset.table(key, limits::MAX_TABLE_ENTRIES, |_, name, node| Ok((name.to_owned(), node.clone())))
        };
        let (items, stand_ins) = (entries(ruleset, "hud"), entries(ruleset, "canvas_hud"));
        let canvas = CanvasHud::of(ruleset.node, names.placeholders.layers);
        let canvas_tree = |canvas: CanvasHud| HudTree::read(ruleset, canvas.into_entries(), &stand_ins, names);
        if canvas.is_required() || items.iter().any(|(_, item)| HudPlace::is_on_canvas(item)) {
            return Hud::Canvas(canvas_tree(canvas));
        }
        let mut flexible = HudTree::read(ruleset, items, &[], names);
        if !has_fixed_size || stand_ins.is_empty() || canvas.is_empty() {
            return Hud::Flexible(flexible);
        }
        let canvas = canvas_tree(canvas);
        keep_samples_apart(&mut flexible, &canvas);
        Hud::Either { flexible, canvas }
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

/// Gives a plot its own keys in a save if its stand-in takes other samples, since one would overwrite the other's.
fn keep_samples_apart(flexible: &mut HudTree, canvas: &HudTree) {
    for item in &mut flexible.items {
        let stand_in = canvas.items.iter().find(|other| other.name == item.name).and_then(HudItem::plot);
        if let HudContent::Plot(plot) = &mut item.content
            && stand_in.is_some_and(|other| (other.width, other.every) != (plot.width, plot.every))
        {
            plot.lines.iter_mut().for_each(|line| line.key.insert_str(0, "hud/"));
        }
    }
}
