//! Reads a HUD item that plots values over time.

use crate::limits;
use crate::pack::display::names::{Placeholders, TextPiece};
use crate::pack::looks::Colour;
use crate::source::{Fields, Node};

/// A HUD item that draws values over time, as lines.
#[derive(Debug)]
pub struct Plot {
    pub lines: Vec<PlotLine>,
    /// The number of samples that are kept, which is also the usual width in pixels.
    pub width: i32,
    pub height: i32,
    /// The number of ticks from one sample to the next.
    pub every: u64,
    /// The value at the top of the plot. With `None`, the scale follows the samples.
    pub max: Option<i64>,
}

#[derive(Debug)]
pub struct PlotLine {
    /// `ITEM/LINE`, which identifies the line's samples in a save.
    pub key: String,
    pub quantity: TextPiece,
    pub colour: Colour,
}

impl Plot {
    /// Returns `None` if the HUD item has no `plot` field.
    pub fn read(fields: &mut Fields, item: &str, names: Placeholders) -> Option<Plot> {
        let lines = fields.table("plot", limits::MAX_PLOT_LINES, |_, name, node| {
            let quantity =
                names.for_layer(node.layer).quantity(name).map_err(|cause| node.key_span(name).error(cause))?;
            Ok(PlotLine { key: format!("{item}/{name}"), quantity, colour: Colour::read(node)? })
        });
        fields.get("plot", Ok)?;
        let side = |node: &Node| Ok(node.integer(16..=limits::MAX_WINDOW_SIDE_PIXELS)? as i32);
        Some(Plot {
            lines,
            width: fields.get("width", side).unwrap_or(200),
            height: fields.get("height", side).unwrap_or(60),
            every: fields.get("every", |node| node.integer(1..=100_000)).unwrap_or(1) as u64,
            max: fields.get("max", |node| node.integer(1..=i64::MAX)),
        })
    }
}
