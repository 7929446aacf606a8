//! The sprites and text that a kind is drawn with.

use super::colour::{Colour, Paint};
use super::frames::{Autotile, Frame, FrameReader};
use super::image_table::Media;
use super::template::{Part, split_placeholders};
use crate::source::{Diagnostic, Fields, Named, Node, Span};
use crate::world::{KindSet, Way};

/// Finds the kinds that answer to a name.
type Groups<'a> = &'a dyn Fn(&str) -> Result<KindSet, String>;

/// Text on a look, in which `{NAME}` is a variable.
#[derive(Debug)]
pub struct Label {
    parts: Vec<Part>,
    pub colour: Paint,
    pub span: Span,
}

impl Label {
    const MAX_CHARACTERS: usize = 80;

    fn read(node: &Node, colour: Paint) -> Result<Label, Diagnostic> {
        let text = node.text()?;
        if text.chars().count() > Label::MAX_CHARACTERS {
            return Err(node.expected(&format!("up to {} characters", Label::MAX_CHARACTERS)));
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
    pub frames: Vec<Frame>,
    pub pieces: Option<Box<Autotile>>,
    /// Drawn over the frames, untinted.
    pub top: Vec<Frame>,
    pub ticks_per_frame: u64,
    pub only_when_moving: bool,
    pub facing: Way,
    pub tint: Paint,
    pub label: Option<Label>,
    pub opacity: f64,
    pub scale: f64,
    /// Whether it states a `tile_size` of its own, so that the size of its images is no accident.
    pub has_tile_size: bool,
    pub trail: Option<Box<Trail>>,
}

/// A look that is stamped all along the cells in one of an entity's lists, behind the entity.
#[derive(Debug)]
pub struct Trail {
    pub variable: Named,
    pub look: Look,
}

impl Look {
    pub fn read(fields: &mut Fields, media: &Media, groups: Groups) -> Look {
        let trail = fields.section_if("trail", |fields| {
            let variable = fields.required("along", Node::named);
            let look = Look::read_without_trail(fields, media, groups);
            Some(Box::new(Trail { variable: variable?, look }))
        });
        Look { trail: trail.flatten(), ..Look::read_without_trail(fields, media, groups) }
    }

    fn read_without_trail(fields: &mut Fields, media: &Media, groups: Groups) -> Look {
        let reader = FrameReader::new(fields, media);
        let frames = fields.or_default("frames", |node| reader.frames(node));
        let pieces = read_pieces(fields, &reader, groups).map(Box::new);
        let colour = Paint::read(fields, "text_colour").unwrap_or(Paint::Fixed(Colour::WHITE));
        let label = fields.get("text", |node| Label::read(node, colour));
        // Bare text gets no square behind it.
        let plain = if frames.is_empty() && pieces.is_none() && label.is_some() {
            Colour::WHITE.faded(0.0)
        } else {
            Colour::WHITE
        };
        Look {
            frames,
            pieces,
            label,
            has_tile_size: reader.tile_size.is_some(),
            top: fields.or_default("top", |node| reader.frames(node)),
            ticks_per_frame: fields.get("every", |node| node.whole(1..=100_000)).unwrap_or(8) as u64,
            only_when_moving: fields.or_default("only_when_moving", Node::switch),
            facing: fields.get("facing", read_way).unwrap_or(Way::Down),
            tint: Paint::read(fields, "tint").unwrap_or(Paint::Fixed(plain)),
            opacity: fields.get("opacity", |node| node.decimal(0.0..=1.0)).unwrap_or(1.0),
            scale: fields.get("scale", |node| node.decimal(0.01..=8.0)).unwrap_or(1.0),
            trail: None,
        }
    }

    /// Of its own animation, its pieces and its top.
    pub fn all_frames(&self) -> impl Iterator<Item = &Frame> {
        let pieces = self.pieces.iter().flat_map(|pieces| pieces.frames.iter().flatten());
        self.frames.iter().chain(pieces).chain(&self.top)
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

fn read_pieces(look: &mut Fields, reader: &FrameReader, groups: Groups) -> Option<Autotile> {
    let frames = look.get("pieces", |node| reader.pieces(node));
    let group = |node: &Node| groups(node.text()?).map_err(|cause| node.span.error(cause));
    let read_joins = |node: &Node| Ok(node.list(group)?.into_iter().fold(KindSet::EMPTY, |all, kinds| all | kinds));
    let joins = if frames.is_some() { look.required("joins", read_joins) } else { look.get("joins", read_joins) };
    Some(Autotile { joins: joins?, frames: frames? })
}

pub fn read_way(node: &Node) -> Result<Way, Diagnostic> {
    node.choice("direction", &Way::ALL.map(|way| (way.name(), way)))
}
