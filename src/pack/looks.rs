//! Colours, and the sprites that a kind is drawn with.

use std::cell::RefCell;

use index_vec::IndexVec;

use super::files::resource_path;
use super::placeholders::{Part, split_placeholders};
use crate::limits;
use crate::source::{Diagnostic, Fields, Named, Node, Span};
use crate::world::Way;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Colour = Colour::hex(0xffffff);
    pub const MUTED: Colour = Colour::hex(0x9aa4c0);
    pub const FAULT: Colour = Colour::hex(0xff8a80);
    pub const GOOD: Colour = Colour::hex(0x7dff8a);
    pub const BLACK: Colour = Colour::hex(0x000000);

    pub const fn hex(rgb: u32) -> Colour {
        Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    pub fn parse(text: &str) -> Result<Colour, String> {
        let parsed = csscolorparser::parse(text).map(|colour| Colour(colour.to_rgba8()));
        parsed.map_err(|_| format!("unknown colour `{text}`; write a CSS colour such as \"orange\" or \"#ff8800\""))
    }

    pub fn faded(self, opacity: f64) -> Colour {
        let [r, g, b, a] = self.0;
        Colour([r, g, b, (f64::from(a) * opacity) as u8])
    }

    pub(super) fn read(node: &Node) -> Result<Colour, Diagnostic> {
        Colour::parse(node.text()?).map_err(|cause| node.span.error(cause))
    }
}

index_vec::define_index_type! {
    /// A place in `Presentation::images`.
    pub struct ImageId = u32;
}

/// Gathers the images that a ruleset names.
#[derive(Default)]
pub(super) struct Media(RefCell<IndexVec<ImageId, Named>>);

impl Media {
    pub fn into_images(self) -> IndexVec<ImageId, Named> {
        self.0.into_inner()
    }

    pub fn image(&self, written: &str, node: &Node) -> Result<ImageId, Diagnostic> {
        let path = resource(written, node)?;
        let mut images = self.0.borrow_mut();
        if let Some(known) = images.position(|image| image.name == path.name) {
            return Ok(known);
        }
        if images.len() >= limits::IMAGES {
            return Err(node.span.error(format!("past the limit of {} images", limits::IMAGES)));
        }
        Ok(images.push(path))
    }

    /// One image for each direction, which differ when the path has `{way}` in it.
    fn sprite(&self, node: &Node) -> Result<[ImageId; 4], Diagnostic> {
        let [left, up, right, down] = Way::NAMES.map(|way| self.image(&node.text()?.replace("{way}", way), node));
        Ok([left?, up?, right?, down?])
    }
}

pub(super) fn resource(written: &str, node: &Node) -> Result<Named, Diagnostic> {
    let name = resource_path("", written).map_err(|error| error.at(Some(&node.span)))?;
    Ok(Named { name, span: node.span.clone() })
}

/// Text on a look, in which `{NAME}` is one of the entity's variables.
#[derive(Debug)]
pub struct Label {
    parts: Vec<Part>,
    pub colour: Colour,
    pub span: Span,
}

impl Label {
    const MOST_BYTES: usize = 80;

    fn read(node: &Node, colour: Colour) -> Result<Label, Diagnostic> {
        let text = node.text()?;
        if text.len() > Label::MOST_BYTES {
            return Err(node.expected(&format!("up to {} characters", Label::MOST_BYTES)));
        }
        let parts = split_placeholders(text).map_err(|cause| node.span.error(cause))?;
        Ok(Label { parts, colour, span: node.span.clone() })
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Text(_) => None,
            Part::Placeholder(name) => Some(name.as_str()),
        })
    }

    pub fn spell(&self, value_of: impl Fn(&str) -> String) -> String {
        let spell = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Placeholder(name) => value_of(name),
        };
        self.parts.iter().map(spell).collect()
    }
}

#[derive(Debug)]
pub struct Look {
    /// The animation, tinted. With none, the look is a square of the tint.
    pub frames: Vec<[ImageId; 4]>,
    /// Drawn over the frames, untinted.
    pub top: Vec<[ImageId; 4]>,
    pub ticks_per_frame: u64,
    pub only_when_moving: bool,
    pub facing: Way,
    pub tint: Colour,
    pub label: Option<Label>,
    pub opacity: f64,
    pub scale: f64,
}

impl Look {
    pub(super) fn read(fields: &mut Fields, media: &Media) -> Look {
        let frames = fields.or_default("frames", |node| node.list(|node| media.sprite(node)));
        let colour = fields.get("text_colour", Colour::read).unwrap_or(Colour::WHITE);
        let label = fields.get("text", |node| Label::read(node, colour));
        // Bare text gets no square behind it.
        let plain = if frames.is_empty() && label.is_some() { Colour::WHITE.faded(0.0) } else { Colour::WHITE };
        Look {
            frames,
            label,
            top: fields.or_default("top", |node| node.list(|node| media.sprite(node))),
            ticks_per_frame: fields.get("every", |node| node.whole(1..=100_000)).unwrap_or(8) as u64,
            only_when_moving: fields.or_default("only_when_moving", Node::switch),
            facing: fields.get("facing", read_way).unwrap_or(Way::Down),
            tint: fields.get("tint", Colour::read).unwrap_or(plain),
            opacity: fields.get("opacity", |node| node.decimal(0.0..=1.0)).unwrap_or(1.0),
            scale: fields.get("scale", |node| node.decimal(0.01..=8.0)).unwrap_or(1.0),
        }
    }
}

pub(super) fn read_way(node: &Node) -> Result<Way, Diagnostic> {
    node.choice("direction", &Way::ALL.map(|way| (way.name(), way)))
}
