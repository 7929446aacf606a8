//! Reads a look's frames, whose images can depend on the heading and on neighbouring cells.

use super::image_table::{ImageCut, ImageId, ImageSource, ImageTable, Transform};
use super::sheets::read_pixel_size;
use crate::limits;
use crate::source::{Diagnostic, Fields, Node, NodeData, unknown_name};
use crate::world::{KindSet, Way};

/// One frame of an animation, with an image for each heading in `Way::ALL`.
pub type Frame = [ImageId; 8];

/// Frames that are chosen by which of a cell's four neighbours hold one of the kinds in `joins`, as for walls.
#[derive(Debug)]
pub struct Autotile {
    pub joins: KindSet,
    /// Indexed by the sum of `side_bit` over the joined sides. Where a list is empty, the look's own frames are used.
    pub frames: [Vec<Frame>; 16],
}

impl Autotile {
    /// Parses a list of sides, such as `up left`, into the sum of their `side_bit`s.
    pub fn parse_sides(sides: &str) -> Result<usize, String> {
        let mut bits = 0;
        for word in sides.split_whitespace() {
            let side = Way::named(word).filter(|way| !way.is_diagonal());
            bits |= Autotile::side_bit(side.ok_or_else(|| unknown_name("side", word, Way::STRAIGHT.map(Way::name)))?);
        }
        Ok(bits)
    }

    /// The bit for one side, in the numbering that is usual for sheets of sixteen wall tiles.
    pub fn side_bit(side: Way) -> usize {
        match side {
            Way::Up => 1,
            Way::Right => 2,
            Way::Down => 4,
            _ => 8,
        }
    }
}

/// A tile that is one piece of a line, such as a wall's corner. The map chooses the piece, and the neighbours decide
/// only where lines meet.
#[derive(Debug)]
pub struct LinePiece {
    /// The sides that the look's own frames lead to, as the sum of their `Autotile::side_bit`s.
    pub sides: usize,
    /// The frames for a piece that must lead to other sides, indexed in the same way. Where a list is empty, the look's
    /// own frames are used.
    pub junctions: [Vec<Frame>; 16],
}

pub struct FrameReader<'a> {
    images: &'a ImageTable,
    /// The heading that the art faces, if the images for other headings are made by rotating it.
    pub rotate_from: Option<Way>,
    /// The heading that the art faces, if the image for the opposite heading is made by mirroring it.
    mirror_from: Option<Way>,
    pub tile_size: Option<i32>,
}

impl<'a> FrameReader<'a> {
    pub fn new(look: &mut Fields, images: &'a ImageTable) -> FrameReader<'a> {
        let straight = |node: &Node| node.choice("direction", &Way::STRAIGHT.map(|way| (way.name(), way)));
        FrameReader {
            images,
            rotate_from: look.get("rotate_from", straight),
            mirror_from: look.get("mirror_from", straight),
            tile_size: look.get("tile_size", read_pixel_size),
        }
    }

    pub fn frames(&self, node: &Node) -> Result<Vec<Frame>, Diagnostic> {
        let mut frames = Vec::new();
        for item in node.list(Ok)? {
            frames.extend(self.frames_of_item(item)?);
            if frames.len() > limits::MAX_TABLE_ENTRIES {
                return Err(item.span.error(format!("past the limit of {} frames", limits::MAX_TABLE_ENTRIES)));
            }
        }
        Ok(frames)
    }

    pub fn read_autotile_pieces(&self, node: &Node) -> Result<[Vec<Frame>; 16], Diagnostic> {
        let NodeData::Table(entries) = &node.data else {
            let pieces: Vec<_> = self.frames(node)?.into_iter().map(|frame| vec![frame]).collect();
            let count = pieces.len();
            return pieces.try_into().map_err(|_| node.span.error(format!("expected 16 pieces, found {count}")));
        };
        let mut pieces: [Vec<Frame>; 16] = Default::default();
        for (sides, entry) in entries.iter().filter(|(_, entry)| !entry.is_none()) {
            let bits = Autotile::parse_sides(sides).map_err(|cause| entry.key_span(sides).error(cause))?;
            pieces[bits] = self.frames(entry)?;
        }
        Ok(pieces)
    }

    /// The frames for one item of a list. A run on a sheet, such as `hero:4-7`, gives several.
    fn frames_of_item(&self, item: &Node) -> Result<Vec<Frame>, Diagnostic> {
        let mut by_way = Vec::new();
        for way in Way::ALL {
            let node = node_for_heading(item, way)?;
            let sources = self.images.sources(&node.text()?.replace("{way}", way.straightened().name()), node)?;
            let add = |source: ImageSource| {
                let tile_size = self.tile_size.or(source.cut.tile_size);
                let cut = ImageCut { transform: self.transform_for(way), tile_size, ..source.cut };
                self.images.add(ImageSource { cut, ..source })
            };
            by_way.push(sources.into_iter().map(add).collect::<Result<Vec<_>, _>>()?);
        }
        if by_way.iter().any(|run| run.len() != by_way[0].len()) {
            return Err(item.span.error("every heading must have the same number of frames"));
        }
        Ok((0..by_way[0].len()).map(|index| std::array::from_fn(|way| by_way[way][index])).collect())
    }

    fn transform_for(&self, heading: Way) -> Transform {
        let heading = heading.straightened();
        if self.mirror_from == Some(heading.turned(2)) {
            let is_horizontal = matches!(heading, Way::Left | Way::Right);
            return if is_horizontal { Transform::FlipHorizontal } else { Transform::FlipVertical };
        }
        let quarters = self.rotate_from.and_then(|from| (1..4).find(|&quarters| from.turned(quarters) == heading));
        quarters.map_or(Transform::None, Transform::Clockwise)
    }
}

/// The entry for `way` if `item` is a table of images by heading, and otherwise `item` itself. A missing diagonal falls
/// back to left or right, and any other missing heading to the first entry.
fn node_for_heading(item: &Node, way: Way) -> Result<&Node, Diagnostic> {
    let NodeData::Table(entries) = &item.data else { return Ok(item) };
    if let Some((key, entry)) = entries.iter().find(|(key, _)| Way::named(key).is_none()) {
        return Err(entry.key_span(key).error(unknown_name("heading", key, Way::NAMES)));
    }
    let named = [way, way.straightened()].into_iter().filter_map(|way| item.get(way.name()));
    let mut candidates = named.chain(entries.iter().map(|(_, entry)| entry));
    candidates.find(|entry| !entry.is_none()).ok_or_else(|| item.expected("an image for some heading"))
}
