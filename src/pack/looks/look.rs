//! A look: the sprites, tint, bar and text that something is drawn with, and the parts that are drawn with them.

use std::ops::RangeInclusive;

use super::bar::Bar;
use super::colour::{Colour, LookColour};
use super::condition::Condition;
use super::frames::{Autotile, Frame, FrameReader, LinePiece};
use super::image_table::ImageTable;
use super::label::Label;
use crate::limits;
use crate::source::{Diagnostic, Fields, Named, Node, NodeData, Span};
use crate::world::{KindSet, Way};

/// Looks up the kinds that a kind name or tag stands for.
type KindLookup<'a> = &'a dyn Fn(&str) -> Result<KindSet, String>;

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
    pub bar: Option<Bar>,
    pub opacity: f64,
    pub scale: f64,
    /// How far right of and below the cell's centre the look is drawn, in pixels, of which a cell has 16.
    pub offset: (f64, f64),
    /// The width and height of the look's bar or plain square, in pixels.
    pub size: Option<(f64, f64)>,
    pub rotation: Option<Rotation>,
    /// The direction in which the look's images point, if its `rotate_from` says so.
    pub rotate_from: Option<Way>,
    /// The look is drawn only while all of these hold.
    pub conditions: Vec<Condition<Named>>,
    /// Whether the look sets its own `tile_size`. If so, `check` does not warn that its images are large.
    pub has_tile_size: bool,
    pub trail: Option<Box<Trail>>,
    pub parts: Vec<LookPart>,
}

/// How far a look's images are turned.
#[derive(Debug)]
pub enum Rotation {
    /// A number of degrees, clockwise.
    Fixed(f64),
    /// A variable that holds a number of degrees, or a direction, cell or entity to point at.
    Variable(Named),
}

/// A further look that is drawn with another one, and that shares its offset, scale, opacity and conditions.
#[derive(Debug)]
pub struct LookPart {
    pub look: Look,
    pub is_behind: bool,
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
            let look = Look::read_own_fields(fields, images, find_kinds);
            Some(Box::new(Trail { variable: variable?, look }))
        });
        let parts = fields.table("parts", limits::MAX_LOOK_PARTS, |fields, _, node| {
            Ok(fields.nested(node, |part| LookPart {
                is_behind: part.or_default("behind", Node::boolean),
                look: Look::read_own_fields(part, images, find_kinds),
            }))
        });
        Look { trail: trail.flatten(), parts, ..Look::read_own_fields(fields, images, find_kinds) }
    }

    /// Reads all the fields but `trail` and `parts`, which a trail or a part cannot have.
    fn read_own_fields(fields: &mut Fields, images: &ImageTable, find_kinds: KindLookup) -> Look {
        let reader = FrameReader::new(fields, images);
        let frames = fields.or_default("frames", |node| reader.frames(node));
        let autotile = read_autotile(fields, &reader, find_kinds).map(Box::new);
        let (label, bar) = (Label::read(fields), Bar::read(fields));
        // A look with only text, a bar or parts gets a transparent tint, so that no square is drawn behind them.
        let has_content = label.is_some() || bar.is_some() || fields.node.get_present("parts").is_some();
        let has_no_square = frames.is_empty() && autotile.is_none() && has_content;
        let default_tint = if has_no_square { Colour::WHITE.faded(0.0) } else { Colour::WHITE };
        let max_length = f64::from(limits::MAX_LOOK_LENGTH_PIXELS);
        Look {
            line_piece: read_line_piece(fields, &reader, &frames, images).map(Box::new),
            frames,
            autotile,
            label,
            bar,
            offset: fields.or_default("offset", |node| read_pair(node, "(x, y)", -max_length..=max_length)),
            size: fields.get("size", |node| read_pair(node, "(width, height)", 0.1..=max_length)),
            rotation: fields.get("rotation", Rotation::read),
            rotate_from: reader.rotate_from,
            conditions: fields.or_default("when", read_conditions),
            has_tile_size: reader.tile_size.is_some(),
            top: fields.or_default("top", |node| reader.frames(node)),
            ticks_per_frame: fields.get("every", |node| node.integer(1..=100_000)).unwrap_or(8) as u64,
            only_when_moving: fields.or_default("only_when_moving", Node::boolean),
            facing: fields.get("facing", read_way).unwrap_or(Way::Down),
            tint: LookColour::read(fields, "tint").unwrap_or(LookColour::Fixed(default_tint)),
            opacity: fields.get("opacity", |node| node.decimal(0.0..=1.0)).unwrap_or(1.0),
            scale: fields.get("scale", |node| node.decimal(0.01..=8.0)).unwrap_or(1.0),
            trail: None,
            parts: Vec::new(),
        }
    }

    /// The look itself, and then the look of each of its parts.
    pub fn with_parts(&self) -> impl Iterator<Item = &Look> {
        std::iter::once(self).chain(self.parts.iter().map(|part| &part.look))
    }

    /// The frames of the animation, the autotile pieces, the junctions and `top`. Trails and parts are left out.
    pub fn all_frames(&self) -> impl Iterator<Item = &Frame> {
        let pieces = self.autotile.iter().flat_map(|autotile| autotile.frames.iter().flatten());
        let junctions = self.line_piece.iter().flat_map(|piece| piece.junctions.iter().flatten());
        self.frames.iter().chain(pieces).chain(junctions).chain(&self.top)
    }

    /// The variables that the look depends on, each with the span that names it.
    pub fn variables(&self) -> Vec<(&str, &Span)> {
        let colours = self.label.iter().map(|label| &label.colour).chain([&self.tint]);
        let mut named: Vec<&Named> = colours.filter_map(LookColour::variable).collect();
        named.extend(self.trail.iter().map(|trail| &trail.variable));
        named.extend(self.bar.iter().flat_map(|bar| bar.max.variable().into_iter().chain([&bar.variable])));
        named.extend(self.conditions.iter().flat_map(Condition::variables));
        if let Some(Rotation::Variable(variable)) = &self.rotation {
            named.push(variable);
        }
        let mut all: Vec<(&str, &Span)> =
            named.into_iter().map(|variable| (variable.name.as_str(), &variable.span)).collect();
        if let Some(label) = &self.label {
            all.extend(label.variables().map(|name| (name, &label.span)));
        }
        if let Some(trail) = &self.trail {
            all.extend(trail.look.variables());
        }
        all.extend(self.parts.iter().flat_map(|part| part.look.variables()));
        all
    }
}

impl Rotation {
    fn read(node: &Node) -> Result<Rotation, Diagnostic> {
        if let NodeData::Text(_) = node.data {
            return node.named().map(Rotation::Variable);
        }
        let degrees = node.decimal(-360.0..=360.0);
        degrees.map(Rotation::Fixed).map_err(|error| error.note("or write a variable's name in quotes"))
    }
}

/// Reads a look's `when`, which is a variable's name or a table of conditions.
fn read_conditions(node: &Node) -> Result<Vec<Condition<Named>>, Diagnostic> {
    match node.data {
        NodeData::Text(_) => Ok(vec![Condition::is_true(node.named()?)]),
        NodeData::Table(_) => Condition::read_table(node, &Ok),
        _ => Err(node.expected("a variable's name in quotes, or a table such as `(state: \"asleep\")`")),
    }
}

/// Reads two numbers in brackets. `form` names them in the error, as in `(x, y)`.
fn read_pair(node: &Node, form: &str, range: RangeInclusive<f64>) -> Result<(f64, f64), Diagnostic> {
    match node.items() {
        [first, second] => Ok((first.decimal(range.clone())?, second.decimal(range)?)),
        _ => Err(node.expected(&format!("two numbers, as in `{form}`"))),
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
