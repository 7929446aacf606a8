//! A look's images, by heading and by neighbours.

use super::image_table::{Cut, ImageId, ImageSource, Media, Turn};
use super::sheets::read_side;
use crate::limits;
use crate::source::{Data, Diagnostic, Fields, Node, unknown};
use crate::world::{KindSet, Way};

/// One moment of an animation, with an image for each of `Way::ALL`.
pub type Frame = [ImageId; 8];

/// Frames that depend on which of a cell's neighbours hold certain kinds.
#[derive(Debug)]
pub struct Autotile {
    pub joins: KindSet,
    /// By the sum of `bit_of` those neighbours. An empty one leaves it to the look's own frames.
    pub frames: [Vec<Frame>; 16],
}

impl Autotile {
    /// Of sides that are spelt as in `up left`.
    pub fn bits_of(sides: &str) -> Result<usize, String> {
        let mut bits = 0;
        for word in sides.split_whitespace() {
            let side = Way::named(word).filter(|way| !way.is_diagonal());
            bits |= Autotile::bit_of(side.ok_or_else(|| unknown("side", word, Way::STRAIGHT.map(Way::name)))?);
        }
        Ok(bits)
    }

    /// The numbering that sheets of sixteen wall tiles commonly have.
    pub fn bit_of(side: Way) -> usize {
        match side {
            Way::Up => 1,
            Way::Right => 2,
            Way::Down => 4,
            _ => 8,
        }
    }
}

/// Reads the images of one look.
pub struct FrameReader<'a> {
    media: &'a Media,
    /// Where the art points, if it is to be rotated or mirrored to other headings.
    rotate_from: Option<Way>,
    mirror_from: Option<Way>,
    pub tile_size: Option<i32>,
}

impl<'a> FrameReader<'a> {
    pub fn new(look: &mut Fields, media: &'a Media) -> FrameReader<'a> {
        let straight = |node: &Node| node.choice("direction", &Way::STRAIGHT.map(|way| (way.name(), way)));
        FrameReader {
            media,
            rotate_from: look.get("rotate_from", straight),
            mirror_from: look.get("mirror_from", straight),
            tile_size: look.get("tile_size", read_side),
        }
    }

    pub fn frames(&self, node: &Node) -> Result<Vec<Frame>, Diagnostic> {
        let mut frames = Vec::new();
        for item in node.list(Ok)? {
            frames.extend(self.frames_of_item(item)?);
            if frames.len() > limits::TABLE_ENTRIES {
                return Err(item.span.error(format!("past the limit of {} frames", limits::TABLE_ENTRIES)));
            }
        }
        Ok(frames)
    }

    pub fn pieces(&self, node: &Node) -> Result<[Vec<Frame>; 16], Diagnostic> {
        let Data::Table(entries) = &node.data else {
            let pieces: Vec<_> = self.frames(node)?.into_iter().map(|frame| vec![frame]).collect();
            let count = pieces.len();
            return pieces.try_into().map_err(|_| node.span.error(format!("expected 16 pieces, found {count}")));
        };
        let mut pieces: [Vec<Frame>; 16] = Default::default();
        for (sides, entry) in entries.iter().filter(|(_, entry)| !matches!(entry.data, Data::None)) {
            let number = Autotile::bits_of(sides).map_err(|cause| entry.key_span(sides).error(cause))?;
            pieces[number] = self.frames(entry)?;
        }
        Ok(pieces)
    }

    /// More than one for a run of a sheet's frames.
    fn frames_of_item(&self, item: &Node) -> Result<Vec<Frame>, Diagnostic> {
        let mut by_way = Vec::new();
        for way in Way::ALL {
            let node = entry_for(item, way)?;
            let sources = self.media.sources(&node.text()?.replace("{way}", way.straightened().name()), node)?;
            let add = |source: ImageSource| {
                let cut =
                    Cut { turn: self.turn_for(way), tile_size: self.tile_size.or(source.cut.tile_size), ..source.cut };
                self.media.add(ImageSource { cut, ..source })
            };
            by_way.push(sources.into_iter().map(add).collect::<Result<Vec<_>, _>>()?);
        }
        if by_way.iter().any(|run| run.len() != by_way[0].len()) {
            return Err(item.span.error("the runs of all headings must be of one length"));
        }
        Ok((0..by_way[0].len()).map(|at| std::array::from_fn(|way| by_way[way][at])).collect())
    }

    fn turn_for(&self, heading: Way) -> Turn {
        let heading = heading.straightened();
        if self.mirror_from == Some(heading.turned(2)) {
            return if matches!(heading, Way::Left | Way::Right) { Turn::SwapSides } else { Turn::UpsideDown };
        }
        let quarters = self.rotate_from.and_then(|from| (1..4).find(|&quarters| from.turned(quarters) == heading));
        quarters.map_or(Turn::None, Turn::Clockwise)
    }
}

/// Of a table by heading. A heading that it lacks takes that of its sideways part, or else the first.
fn entry_for(item: &Node, way: Way) -> Result<&Node, Diagnostic> {
    let Data::Table(entries) = &item.data else { return Ok(item) };
    if let Some((key, entry)) = entries.iter().find(|(key, _)| Way::named(key).is_none()) {
        return Err(entry.key_span(key).error(unknown("heading", key, Way::NAMES)));
    }
    let named = [way, way.straightened()].into_iter().filter_map(|way| item.get(way.name()));
    let mut candidates = named.chain(entries.iter().map(|(_, entry)| entry));
    candidates.find(|entry| !matches!(entry.data, Data::None)).ok_or_else(|| item.expected("an image for some heading"))
}
