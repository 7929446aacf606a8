//! A look: the sprites, tint and text that something is drawn with.

use super::colour::{Colour, LookColour};
use super::frames::{Autotile, Frame, FrameReader, LinePiece};
use super::image_table::ImageTable;
use super::template::{TemplatePart, split_placeholders};
use crate::source::{Diagnostic, Fields, Named, Node, Span};
use crate::world::{KindSet, Way};

/// Looks up the kinds that a kind name or tag stands for.
type KindLookup<'a> = &'a dyn Fn(&str) -> Result<KindSet, String>;

/// Text that is drawn on a look, in which `{NAME}` shows a variable.
#[derive(Debug)]
pub struct Label {
    parts: Vec<TemplatePart>,
    pub colour: LookColour,
    pub span: Span,
}

impl Label {
    const MAX_CHARACTERS: usize = 80;

    fn read(node: &Node, colour: LookColour) -> Result<Label, Diagnostic> {
        let text = node.text()?;
        if text.chars().count() > Label::MAX_CHARACTERS {
            return Err(node.expected(&format!("up to {} characters", Label::MAX_CHARACTERS)));
        }
        Ok(Label { parts: node.parse_text(split_placeholders)?, colour, span: node.span.clone() })
    }

    fn variables(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(TemplatePart::placeholder)
    }

    pub fn has_variables(&self) -> bool {
        self.variables().next().is_some()
    }

    /// The label's text, with each placeholder replaced by `value_of` its name.
    pub fn format(&self, value_of: impl Fn(&str) -> String) -> String {
        let format_part = |part: &TemplatePart| match part {
            TemplatePart::Text(text) => text.clone(),
            TemplatePart::Placeholder(name) => value_of(name),
        };
        self.parts.iter().map(format_part).collect()
    }
}

#[derive(Debug)]
pub struct Look {
    /// The frames of the animation, which are tinted. Without any, the look is a square in the tint's colour.
    pub frames: Vec<Frame>,
    pub autotile: Option<Box<Autotile>>,
    pub line_piece: Option<Box<LinePiece>>,
    /// Frames that are drawn over `frames`, without the tint.
    pub top: Vec<Frame>,
    pub ticks_per_frame: u64,
    pub only_when_moving: bool,
    pub facing: Way,
    pub tint: LookColour,
    pub label: Option<Label>,
    pub opacity: f64,
    pub scale: f64,
    /// Whether the look sets its own `tile_size`. If so, `check` does not warn that its images are large.
    pub has_tile_size: bool,
    pub trail: Option<Box<Trail>>,
}

/// A look that is drawn behind an entity, along the cells in one of its list variables.
#[derive(Debug)]
pub struct Trail {
    pub variable: Named,
    pub look: Look,
}

impl Look {
    pub fn read(fields: &mut Fields, images: &ImageTable, find_kinds: KindLookup) -> Look {
        let trail = fields.optional_section("trail", |fields| {
            let variable = fields.required("along", Node::named);
            let look = Look::read_without_trail(fields, images, find_kinds);
            Some(Box::new(Trail { variable: variable?, look }))
        });
        Look { trail: trail.flatten(), ..Look::read_without_trail(fields, images, find_kinds) }
    }

    fn read_without_trail(fields: &mut Fields, images: &ImageTable, find_kinds: KindLookup) -> Look {
        let reader = FrameReader::new(fields, images);
        let frames = fields.or_default("frames", |node| reader.frames(node));
        let autotile = read_autotile(fields, &reader, find_kinds).map(Box::new);
        let colour = LookColour::read(fields, "text_colour").unwrap_or(LookColour::Fixed(Colour::WHITE));
        let label = fields.get("text", |node| Label::read(node, colour));
        // A look with only text gets a transparent tint, so that no square is drawn behind the text.
        let is_only_text = frames.is_empty() && autotile.is_none() && label.is_some();
        let default_tint = if is_only_text { Colour::WHITE.faded(0.0) } else { Colour::WHITE };
        Look {
            line_piece: read_line_piece(fields, &reader, &frames, images).map(Box::new),
            frames,
            autotile,
            label,
            has_tile_size: reader.tile_size.is_some(),
            top: fields.or_default("top", |node| reader.frames(node)),
            ticks_per_frame: fields.get("every", |node| node.integer(1..=100_000)).unwrap_or(8) as u64,
            only_when_moving: fields.or_default("only_when_moving", Node::boolean),
            facing: fields.get("facing", read_way).unwrap_or(Way::Down),
            tint: LookColour::read(fields, "tint").unwrap_or(LookColour::Fixed(default_tint)),
            opacity: fields.get("opacity", |node| node.decimal(0.0..=1.0)).unwrap_or(1.0),
            scale: fields.get("scale", |node| node.decimal(0.01..=8.0)).unwrap_or(1.0),
            trail: None,
        }
    }

    /// The frames of the animation, the autotile pieces, the junctions and `top`, but not those of the trail.
    pub fn all_frames(&self) -> impl Iterator<Item = &Frame> {
        let pieces = self.autotile.iter().flat_map(|autotile| autotile.frames.iter().flatten());
        let junctions = self.line_piece.iter().flat_map(|piece| piece.junctions.iter().flatten());
        self.frames.iter().chain(pieces).chain(junctions).chain(&self.top)
    }

    /// The variables that the look depends on, each with the span that names it.
    pub fn variables(&self) -> Vec<(&str, &Span)> {
        let colours = self.label.iter().map(|label| &label.colour).chain([&self.tint]);
        let named = colours.filter_map(LookColour::variable).chain(self.trail.iter().map(|trail| &trail.variable));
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

fn read_autotile(look: &mut Fields, reader: &FrameReader, find_kinds: KindLookup) -> Option<Autotile> {
    let frames = look.get("pieces", |node| reader.read_autotile_pieces(node));
    let read_joins = |node: &Node| node.list(|name| name.parse_text(find_kinds)).map(KindSet::from_iter);
    let joins = if frames.is_some() { look.required("joins", read_joins) } else { look.get("joins", read_joins) };
    Some(Autotile { joins: joins?, frames: frames? })
}

fn read_line_piece(
    look: &mut Fields,
    reader: &FrameReader,
    frames: &[Frame],
    images: &ImageTable,
) -> Option<LinePiece> {
    let junctions = look.get("junctions", |node| reader.read_autotile_pieces(node));
    let read_sides = |node: &Node| node.parse_text(Autotile::parse_sides);
    let sides = if junctions.is_some() { look.required("sides", read_sides) } else { look.get("sides", read_sides) };
    // A mod that replaces only the frames, or only their files, would otherwise get junctions in the old style.
    let layer_of = |field: &str| look.node.get(field).map(|node| node.layer);
    let root_of = |frame: Option<&Frame>| frame.map(|frame| images.root_of(frame[0]));
    if let Some(junctions) = &junctions
        && (layer_of("frames") > layer_of("junctions")
            || root_of(frames.first()) > root_of(junctions.iter().flatten().next()))
    {
        return None;
    }
    Some(LinePiece { sides: sides?, junctions: junctions.unwrap_or_default() })
}

pub fn read_way(node: &Node) -> Result<Way, Diagnostic> {
    node.choice("direction", &Way::ALL.map(|way| (way.name(), way)))
}
