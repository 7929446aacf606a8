//! Reads the items of a ruleset's `hud`.
//!
//! To add a type of item:
//!
//! 1. Add a variant to `HudContent`, and read its fields in `HudItem::read`. `Plot` shows how to follow a number.
//! 2. If a new field names a variable or a kind, list it in `NAMING_FIELDS` in `pack/lint/used_names.rs`.
//! 3. Draw the item in `view/scene/hud_painter.rs`.
//! 4. Add any warnings to `lint_hud` in `pack/lint/ruleset.rs`, and describe the item in docs/reference/window.md.

use super::placeholders::{Placeholders, TextPiece};
use crate::limits;
use crate::pack::gameplay::find_variable;
use crate::pack::looks::{Colour, ImageId, ImageTable};
use crate::source::{Diagnostic, Fields, Named, Node, Span};
use crate::world::VariableId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

impl Align {
    /// The left edge of something `width` wide that is aligned to `x`.
    pub fn start(self, x: i32, width: i32) -> i32 {
        match self {
            Align::Left => x,
            Align::Centre => x - width / 2,
            Align::Right => x - width,
        }
    }
}

/// What a HUD item shows.
#[derive(Debug)]
pub enum HudContent {
    Text(Vec<TextPiece>),
    /// A script function that returns the text.
    Script(Named),
    /// An image that is repeated `count` times. Above `max_icons`, it is shown once with the number.
    Icons {
        image: ImageId,
        count: TextPiece,
        max_icons: i64,
    },
    Plot(Plot),
    Log(HudLog),
}

/// A HUD item that shows the last `lines` items of a list variable.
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
    /// In pixels, the width at which text wraps, or the width of each icon.
    pub width: Option<i32>,
    pub colour: Option<Colour>,
    pub content: HudContent,
    pub span: Span,
}

impl HudItem {
    pub fn plot(&self) -> Option<&Plot> {
        if let HudContent::Plot(plot) = &self.content { Some(plot) } else { None }
    }

    pub fn log(&self) -> Option<HudLog> {
        if let HudContent::Log(log) = self.content { Some(log) } else { None }
    }

    pub fn read(fields: &mut Fields, name: &str, names: Placeholders, images: &ImageTable) -> Result<Self, Diagnostic> {
        let text = fields.get("text", |node| node.parse_text(|text| names.for_layer(node.layer).parse(text)));
        let script = fields.get("from", Node::named);
        let image = fields.get("icons", |node| images.image(node));
        let count = fields.get("count", |node| node.parse_text(|name| names.for_layer(node.layer).resolve(name)));
        let max_icons = fields.get("most", |node| node.integer(1..=100)).unwrap_or(8);
        let plot = Plot::read(fields, name, names);
        let lines = fields.get("lines", |node| node.integer(1..=100)).unwrap_or(4) as usize;
        let log = fields.get("log", |node| node.parse_text(|name| find_variable(name, names.variables)));
        let position = |node: &Node| Ok(node.integer(0..=limits::MAX_WINDOW_SIDE_PIXELS)? as i32);
        let aligns =
            [("left", Align::Left), ("centre", Align::Centre), ("center", Align::Centre), ("right", Align::Right)];
        Ok(HudItem {
            span: fields.node.span.clone(),
            x: fields.or_default("x", position),
            y: fields.or_default("y", position),
            align: fields.or_default("align", |node| node.choice("alignment", &aligns)),
            size: fields.get("size", |node| node.integer(1..=8)).unwrap_or(1) as i32,
            width: fields.get("width", |node| Ok(node.integer(16..=limits::MAX_WINDOW_SIDE_PIXELS)? as i32)),
            colour: fields.get("colour", Colour::read),
            content: match (text, script, image.zip(count), plot, log) {
                (Some(text), None, None, None, None) => HudContent::Text(text),
                (None, Some(script), None, None, None) => HudContent::Script(script),
                (None, None, Some((image, count)), None, None) => HudContent::Icons { image, count, max_icons },
                (None, None, None, Some(plot), None) => HudContent::Plot(plot),
                (None, None, None, None, Some(variable)) => HudContent::Log(HudLog { variable, lines }),
                (None, None, None, None, None) if fields.node.get("text").is_some() => HudContent::Text(Vec::new()),
                _ => {
                    let message = "a HUD item needs one of `text`, `from`, `plot`, `log`, or `icons` with `count`";
                    return Err(fields.node.span.error(message));
                }
            },
        })
    }
}

/// A HUD item that draws values over time, as lines.
#[derive(Debug)]
pub struct Plot {
    pub lines: Vec<PlotLine>,
    /// The width in pixels. Each pixel is one sample.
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
