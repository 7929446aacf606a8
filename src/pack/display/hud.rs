//! The items of a ruleset's HUD.

use super::placeholders::{Placeholders, TextPiece};
use crate::limits;
use crate::pack::gameplay::variable_among;
use crate::pack::looks::{Colour, ImageId, Media};
use crate::source::{Diagnostic, Fields, Named, Node, Span};
use crate::world::VariableId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

#[derive(Debug)]
pub enum HudContent {
    Text(Vec<TextPiece>),
    /// A script function that returns the text.
    Script(Named),
    /// An image repeated as often as `count` says, or once with the number when more than `most`.
    Icons {
        image: ImageId,
        count: TextPiece,
        most: i64,
    },
    Plot(Plot),
    Log(HudLog),
}

/// The latest items of a list.
#[derive(Clone, Copy, Debug)]
pub struct HudLog {
    pub variable: VariableId,
    pub lines: usize,
}

impl HudContent {
    pub fn script(&self) -> Option<&Named> {
        if let HudContent::Script(function) = self { Some(function) } else { None }
    }
}

#[derive(Debug)]
pub struct HudItem {
    pub x: i32,
    pub y: i32,
    pub align: Align,
    pub size: i32,
    /// In pixels: where text wraps, or how wide each icon is.
    pub width: Option<i32>,
    pub colour: Option<Colour>,
    pub content: HudContent,
    pub span: Span,
}

impl HudItem {
    pub fn log(&self) -> Option<HudLog> {
        if let HudContent::Log(log) = self.content { Some(log) } else { None }
    }

    pub fn read(fields: &mut Fields, name: &str, names: Placeholders, media: &Media) -> Result<HudItem, Diagnostic> {
        let text = fields.get("text", |node| {
            names.for_layer(node.layer).parse(node.text()?).map_err(|cause| node.span.error(cause))
        });
        let script = fields.get("from", Node::named);
        let image = fields.get("icons", |node| media.image(node));
        let count = fields.get("count", |node| {
            names.for_layer(node.layer).piece(node.text()?).map_err(|cause| node.span.error(cause))
        });
        let most = fields.get("most", |node| node.whole(1..=100)).unwrap_or(8);
        let plot = Plot::read(fields, name, names);
        let lines = fields.get("lines", |node| node.whole(1..=100)).unwrap_or(4) as usize;
        let log = fields.get("log", |node| {
            let variable = variable_among(node.text()?, names.variables).map_err(|cause| node.span.error(cause))?;
            Ok(HudLog { variable, lines })
        });
        let place = |node: &Node| Ok(node.whole(0..=limits::WINDOW_SIDE)? as i32);
        let aligns =
            [("left", Align::Left), ("centre", Align::Centre), ("center", Align::Centre), ("right", Align::Right)];
        Ok(HudItem {
            span: fields.node.span.clone(),
            x: fields.or_default("x", place),
            y: fields.or_default("y", place),
            align: fields.or_default("align", |node| node.choice("alignment", &aligns)),
            size: fields.get("size", |node| node.whole(1..=8)).unwrap_or(1) as i32,
            width: fields.get("width", |node| Ok(node.whole(16..=limits::WINDOW_SIDE)? as i32)),
            colour: fields.get("colour", Colour::read),
            content: match (text, script, image.zip(count), plot, log) {
                (Some(text), None, None, None, None) => HudContent::Text(text),
                (None, Some(script), None, None, None) => HudContent::Script(script),
                (None, None, Some((image, count)), None, None) => HudContent::Icons { image, count, most },
                (None, None, None, Some(plot), None) => HudContent::Plot(plot),
                (None, None, None, None, Some(log)) => HudContent::Log(log),
                (None, None, None, None, None) if fields.node.get("text").is_some() => HudContent::Text(Vec::new()),
                _ => {
                    let message = "a HUD item has one of `text`, `from`, `plot`, `log`, or `icons` with `count`";
                    return Err(fields.node.span.error(message));
                }
            },
        })
    }
}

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
