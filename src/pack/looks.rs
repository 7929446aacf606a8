//! The sprites and text that a kind is drawn with.

use std::cell::RefCell;

use index_vec::IndexVec;

use super::files::resource_path;
use super::paint::{Colour, Paint};
use super::placeholders::{Part, split_placeholders};
use crate::limits;
use crate::source::{Diagnostic, Fields, Named, Node, Span};
use crate::world::Way;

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

/// Text on a look, in which `{NAME}` is a variable.
#[derive(Debug)]
pub struct Label {
    parts: Vec<Part>,
    pub colour: Paint,
    pub span: Span,
}

impl Label {
    const MOST_BYTES: usize = 80;

    fn read(node: &Node, colour: Paint) -> Result<Label, Diagnostic> {
        let text = node.text()?;
        if text.len() > Label::MOST_BYTES {
            return Err(node.expected(&format!("up to {} characters", Label::MOST_BYTES)));
        }
        let parts = split_placeholders(text).map_err(|cause| node.span.error(cause))?;
        Ok(Label { parts, colour, span: node.span.clone() })
    }

    fn variables(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Text(_) => None,
            Part::Placeholder(name) => Some(name.as_str()),
        })
    }

    pub fn has_variables(&self) -> bool {
        self.variables().next().is_some()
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
    pub tint: Paint,
    pub label: Option<Label>,
    pub opacity: f64,
    pub scale: f64,
    pub trail: Option<Box<Trail>>,
}

/// A look that is stamped all along the cells in one of an entity's lists, behind the entity.
#[derive(Debug)]
pub struct Trail {
    pub variable: Named,
    pub look: Look,
}

impl Look {
    pub(super) fn read(fields: &mut Fields, media: &Media) -> Look {
        let trail = fields.section_if("trail", |fields| {
            let variable = fields.required("along", Node::named);
            let look = Look::read_without_trail(fields, media);
            Some(Box::new(Trail { variable: variable?, look }))
        });
        Look { trail: trail.flatten(), ..Look::read_without_trail(fields, media) }
    }

    fn read_without_trail(fields: &mut Fields, media: &Media) -> Look {
        let frames = fields.or_default("frames", |node| node.list(|node| media.sprite(node)));
        let colour = Paint::read(fields, "text_colour").unwrap_or(Paint::Fixed(Colour::WHITE));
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
            tint: Paint::read(fields, "tint").unwrap_or(Paint::Fixed(plain)),
            opacity: fields.get("opacity", |node| node.decimal(0.0..=1.0)).unwrap_or(1.0),
            scale: fields.get("scale", |node| node.decimal(0.01..=8.0)).unwrap_or(1.0),
            trail: None,
        }
    }

    /// The variables that it is drawn from, each with the place that names it.
    pub fn variables(&self) -> Vec<(&str, &Span)> {
        let paints = self.label.iter().map(|label| &label.colour).chain([&self.tint]);
        let named = paints.filter_map(Paint::variable).chain(self.trail.iter().map(|trail| &trail.variable));
        let mut all: Vec<(&str, &Span)> = named.map(|variable| (variable.name.as_str(), &variable.span)).collect();
        if let Some(label) = &self.label {
            all.extend(label.variables().map(|name| (name, &label.span)));
        }
        if let Some(trail) = &self.trail {
            all.extend(trail.look.variables());
        }
        all
    }
}

pub(super) fn read_way(node: &Node) -> Result<Way, Diagnostic> {
    node.choice("direction", &Way::ALL.map(|way| (way.name(), way)))
}
