//! Reads the fields that say how a HUD item looks, whatever it shows.

use crate::limits;
use crate::pack::looks::{Align, Colour};
use crate::source::{Diagnostic, Fields, Node};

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
