//! Reads the fields that say where a HUD item goes: on a side of the board, in a panel, or at a pixel of the canvas.

use crate::limits;
use crate::source::{Diagnostic, Fields, LayerId, Named, Node};

/// A side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];

    pub fn is_above_or_below(self) -> bool {
        matches!(self, Side::Top | Side::Bottom)
    }
}

/// Where a HUD item goes.
#[derive(Clone, Debug)]
pub enum HudPlace {
    /// At this pixel of the game's canvas.
    Canvas {
        x: i32,
        y: i32,
    },
    Side(Side),
    /// Next to the cell that the player points at, over the board.
    Pointer,
    /// In the middle of a screen.
    Centre,
    /// Inside the panel with this name.
    In(Named),
}

impl HudPlace {
    /// The fields that put an item in the tree. An item that has neither of them is placed by pixel.
    pub const TREE_FIELDS: [&str; 2] = ["side", "in"];

    fn read_side(node: &Node, is_on_screen: bool) -> Result<HudPlace, Diagnostic> {
        let [top, bottom, left, right] = Side::ALL.map(Some);
        if is_on_screen {
            let sides = [("top", top), ("centre", None), ("center", None), ("bottom", bottom)];
            return Ok(node.choice("side", &sides)?.map_or(HudPlace::Centre, HudPlace::Side));
        }
        let sides = [("top", top), ("bottom", bottom), ("left", left), ("right", right), ("pointer", None)];
        Ok(node.choice("side", &sides)?.map_or(HudPlace::Pointer, HudPlace::Side))
    }

    /// Whether an item is placed by pixel. If it also has `side` or `in`, the highest layer decides.
    pub fn is_on_canvas(item: &Node) -> bool {
        last_layer_to_set(item, &["x", "y"]) >= last_layer_to_set(item, &HudPlace::TREE_FIELDS)
    }

    /// The name of the panel that an item is in.
    pub fn panel_of(item: &Node) -> Option<&str> {
        if HudPlace::is_on_canvas(item) || last_layer_to_set(item, &["side"]) > last_layer_to_set(item, &["in"]) {
            return None;
        }
        item.get("in")?.text().ok()
    }

    pub fn read(fields: &mut Fields, is_on_screen: bool) -> HudPlace {
        let position = |node: &Node| Ok(node.integer(0..=limits::MAX_WINDOW_SIDE_PIXELS)? as i32);
        let (x, y) = (fields.or_default("x", position), fields.or_default("y", position));
        let side = fields.get("side", |node| Ok((node.layer, HudPlace::read_side(node, is_on_screen)?)));
        let parent = fields.get("in", |node| Ok((node.layer, node.named()?)));
        // A mod moves an item by giving it the other field, and need not remove the first.
        match (side, parent) {
            _ if HudPlace::is_on_canvas(fields.node) => HudPlace::Canvas { x, y },
            (Some((side_layer, _)), Some((layer, parent))) if layer == side_layer => {
                fields.report(
                    parent.span.error("an item goes either `in` a panel or on a `side`, so remove one of them"),
                );
                HudPlace::In(parent)
            }
            (Some((side_layer, side)), Some((layer, _))) if side_layer > layer => side,
            (_, Some((_, parent))) => HudPlace::In(parent),
            (side, None) => side.map_or(HudPlace::Side(Side::Top), |(_, side)| side),
        }
    }
}

/// The highest layer that gives the item one of these fields.
fn last_layer_to_set(item: &Node, fields: &[&str]) -> Option<LayerId> {
    fields.iter().filter_map(|field| Some(item.get_present(field)?.layer)).max()
}
