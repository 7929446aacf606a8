//! Reads the fields that say where a HUD item goes and how it looks, whatever it shows.

use crate::limits;
use crate::pack::looks::Colour;
use crate::source::{Diagnostic, Fields, LayerId, Named, Node};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

impl Align {
    pub fn read(node: &Node) -> Result<Align, Diagnostic> {
        let aligns =
            [("left", Align::Left), ("centre", Align::Centre), ("center", Align::Centre), ("right", Align::Right)];
        node.choice("alignment", &aligns)
    }

    /// The left edge of something `width` wide that is aligned to `x`.
    pub fn start(self, x: i32, width: i32) -> i32 {
        match self {
            Align::Left => x,
            Align::Centre => x - width / 2,
            Align::Right => x - width,
        }
    }
}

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
    /// Inside the panel with this name.
    In(Named),
}

impl HudPlace {
    /// The fields that put an item in the tree. An item that has neither of them is placed by pixel.
    pub const TREE_FIELDS: [&str; 2] = ["side", "in"];

    fn read_side(node: &Node) -> Result<HudPlace, Diagnostic> {
        let [top, bottom, left, right] = Side::ALL.map(Some);
        let sides = [("top", top), ("bottom", bottom), ("left", left), ("right", right), ("pointer", None)];
        Ok(node.choice("side", &sides)?.map_or(HudPlace::Pointer, HudPlace::Side))
    }

    /// Whether an item is placed by pixel. If it also has `side` or `in`, the highest layer decides.
    pub fn is_on_canvas(item: &Node) -> bool {
        latest_layer(item, &["x", "y"]) >= latest_layer(item, &HudPlace::TREE_FIELDS)
    }

    /// The name of the panel that an item is in.
    pub fn panel_of(item: &Node) -> Option<&str> {
        if HudPlace::is_on_canvas(item) || latest_layer(item, &["side"]) > latest_layer(item, &["in"]) {
            return None;
        }
        item.get("in")?.text().ok()
    }

    pub fn read(fields: &mut Fields) -> HudPlace {
        let position = |node: &Node| Ok(node.integer(0..=limits::MAX_WINDOW_SIDE_PIXELS)? as i32);
        let (x, y) = (fields.or_default("x", position), fields.or_default("y", position));
        let side = fields.get("side", |node| Ok((node.layer, HudPlace::read_side(node)?)));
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
fn latest_layer(item: &Node, fields: &[&str]) -> Option<LayerId> {
    fields.iter().filter_map(|field| Some(item.get_present(field)?.layer)).max()
}

/// The direction in which a panel arranges its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Row,
    Column,
}

impl Direction {
    pub fn read(node: &Node) -> Result<Direction, Diagnostic> {
        node.choice("layout", &[("row", Direction::Row), ("column", Direction::Column)])
    }
}

/// Where a panel puts its items if it is longer than they need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Justify {
    Start,
    Centre,
    End,
    Spread,
}

/// The size, spacing and colours of a HUD item. A field that is `None` has a default that depends on the item.
#[derive(Clone, Copy, Debug, Default)]
pub struct HudStyle {
    pub align: Option<Align>,
    /// The size of the text, from 1.
    pub size: Option<i32>,
    pub colour: Option<Colour>,
    /// In pixels. For `icons` it is the width of each icon.
    pub width: Option<i32>,
    pub height: Option<i32>,
    /// Whether the item takes a share of the spare room in its panel.
    pub grows: bool,
    pub background: Option<Colour>,
    pub border: Option<Colour>,
    pub corner_radius: Option<i32>,
    pub padding: Option<i32>,
    pub gap: Option<i32>,
    pub justify: Option<Justify>,
}

impl HudStyle {
    pub fn read(fields: &mut Fields) -> HudStyle {
        let length = |node: &Node| Ok(node.integer(1..=limits::MAX_WINDOW_SIDE_PIXELS)? as i32);
        let spacing = |node: &Node| Ok(node.integer(0..=64)? as i32);
        let justifications = [
            ("start", Justify::Start),
            ("centre", Justify::Centre),
            ("center", Justify::Centre),
            ("end", Justify::End),
            ("spread", Justify::Spread),
        ];
        HudStyle {
            align: fields.get("align", Align::read),
            size: fields.get("size", |node| Ok(node.integer(1..=8)? as i32)),
            colour: fields.get("colour", Colour::read),
            width: fields.get("width", length),
            height: fields.get("height", length),
            grows: fields.or_default("grow", Node::boolean),
            background: fields.get("background", Colour::read),
            border: fields.get("border", Colour::read),
            corner_radius: fields.get("corner_radius", spacing),
            padding: fields.get("padding", spacing),
            gap: fields.get("gap", spacing),
            justify: fields.get("justify", |node| node.choice("justification", &justifications)),
        }
    }

    /// Whether the item has a background or a border.
    pub fn is_boxed(&self) -> bool {
        self.background.is_some() || self.border.is_some()
    }
}
