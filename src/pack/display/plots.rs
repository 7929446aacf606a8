//! A HUD item that draws numbers over time.

use crate::limits;
use crate::pack::looks::Colour;
use crate::pack::rules::{Placeholders, TextPiece};
use crate::source::{Fields, Node};

#[derive(Debug)]
pub struct Plot {
    pub lines: Vec<PlotLine>,
    /// In pixels, each of which is one sample.
    pub width: i32,
    pub height: i32,
    /// Ticks from one sample to the next.
    pub every: u64,
    /// The value at the top, unless that follows the samples.
    pub max: Option<i64>,
}

#[derive(Debug)]
pub struct PlotLine {
    /// Its item's name and its own, by which a save knows its samples.
    pub key: String,
    pub quantity: TextPiece,
    pub colour: Colour,
}

impl Plot {
    /// `None` for a HUD item that is no plot.
    pub fn read(fields: &mut Fields, item: &str, names: Placeholders) -> Option<Plot> {
        let lines = fields.table("plot", limits::PLOT_LINES, |_, name, node| {
            let quantity =
                names.for_layer(node.layer).quantity(name).map_err(|cause| node.key_span(name).error(cause))?;
            Ok(PlotLine { key: format!("{item}/{name}"), quantity, colour: Colour::read(node)? })
        });
        fields.get("plot", Ok)?;
        let side = |node: &Node| Ok(node.whole(16..=limits::WINDOW_SIDE)? as i32);
        Some(Plot {
            lines,
            width: fields.get("width", side).unwrap_or(200),
            height: fields.get("height", side).unwrap_or(60),
            every: fields.get("every", |node| node.whole(1..=100_000)).unwrap_or(1) as u64,
            max: fields.get("max", |node| node.whole(1..=i64::MAX)),
        })
    }
}
