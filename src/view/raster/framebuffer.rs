//! The picture that a host shows, which is repainted only where it changes.
//!
//! The picture is divided into square *tiles*. A tile is repainted when the hash of the shapes that touch it changes.

use std::ops::Range;

use super::draw_list::DrawList;
use super::geometry::Rect;
use super::pixel_buffer::PixelBuffer;
use super::planner::Planner;
use super::shape::Shape;
use super::sprite::SpritePainter;
use crate::pack::Image;

const TILE_SIDE: usize = 32;
/// Changed tiles with up to this many others between them are treated as one rectangle, which is less work than two.
const MAX_GAP: usize = 1;
/// A host makes one call to show each rectangle, so beyond this number they are merged into larger ones.
const MAX_RECTANGLES: usize = 48;

pub struct Framebuffer {
    planner: Planner,
    sprites: SpritePainter,
    image: Image,
    /// The hash of each tile of the image, in reading order.
    hashes: Vec<u64>,
    /// The shapes that the image shows. They keep the addresses in `hashes` from being reused until the next update.
    shown: Vec<Shape>,
}

impl Default for Framebuffer {
    fn default() -> Framebuffer {
        Framebuffer {
            planner: Planner::default(),
            sprites: SpritePainter::default(),
            image: Image::new(0, 0, Vec::new()),
            hashes: Vec::new(),
            shown: Vec::new(),
        }
    }
}

impl Framebuffer {
    /// A framebuffer whose budget a small list can exceed.
    #[cfg(test)]
    pub fn with_least_budget() -> Framebuffer {
        Framebuffer { planner: Planner::with_base_budget(0), ..Framebuffer::default() }
    }

    /// Makes the image show `list`. Returns the few rectangles that have changed, in device pixels: none if the picture
    /// is the same, and the whole image if its size is new.
    pub fn update(&mut self, list: DrawList) -> Vec<Rect> {
        let bounds = list.surface.device_bounds();
        if (bounds.width, bounds.height) != (self.image.width, self.image.height) {
            let pixels = vec![[0; 4]; bounds.width as usize * bounds.height as usize];
            self.image = Image::new(bounds.width, bounds.height, pixels);
            self.hashes.clear();
        }
        let shapes = self.planner.plan(&list, &mut self.sprites);
        let hashes = hash_tiles(&shapes, bounds);
        let is_changed = hashes.iter().enumerate().map(|(index, hash)| self.hashes.get(index) != Some(hash)).collect();
        let damage = Damage { bounds, is_changed };
        (self.hashes, self.shown) = (hashes, shapes);
        if !damage.is_changed.contains(&true) {
            return Vec::new();
        }
        self.repaint(&damage);
        damage.rectangles()
    }

    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Calls `update`, and fails unless a host that copies only the returned rectangles would then show `expected`.
    #[cfg(test)]
    #[track_caller]
    pub fn assert_updates_to(&mut self, list: DrawList, expected: &Image) -> Vec<Rect> {
        let mut shown = self.image.pixels.clone();
        if (self.image.width, self.image.height) != (expected.width, expected.height) {
            shown = vec![[0; 4]; expected.pixels.len()];
        }
        let rectangles = self.update(list);
        for rect in &rectangles {
            for first in (rect.y..rect.bottom()).map(|y| (y * expected.width + rect.x) as usize) {
                let row = first..first + rect.width as usize;
                shown[row.clone()].copy_from_slice(&self.image.pixels[row]);
            }
        }
        assert!(self.image == *expected, "the picture differs from one that is painted whole");
        assert!(shown == expected.pixels, "a change lies outside {rectangles:?}");
        rectangles
    }

    /// Paints one row of tiles at a time, which stays in the processor's cache while its shapes are laid on it.
    fn repaint(&mut self, damage: &Damage) {
        let mut shapes_by_row = vec![Vec::new(); tile_rows(damage.bounds).len()];
        for shape in &self.shown {
            for row in &mut shapes_by_row[tile_rows(shape.visible)] {
                row.push(shape);
            }
        }
        let mut buffer = PixelBuffer { pixels: &mut self.image.pixels, area: damage.bounds };
        for (row, shapes) in shapes_by_row.iter().enumerate() {
            for area in damage.areas_in(row..row + 1) {
                for shape in shapes {
                    shape.paint(area, &mut buffer, &mut self.sprites);
                }
            }
        }
    }
}

/// The columns of the tiles that a rectangle on the surface touches.
fn tile_columns(rect: Rect) -> Range<usize> {
    rect.x as usize / TILE_SIDE..(rect.right() as usize).div_ceil(TILE_SIDE)
}

fn tile_rows(rect: Rect) -> Range<usize> {
    rect.y as usize / TILE_SIDE..(rect.bottom() as usize).div_ceil(TILE_SIDE)
}

/// Hashes the shapes that touch each tile, in their order.
fn hash_tiles(shapes: &[Shape], bounds: Rect) -> Vec<u64> {
    let stride = tile_columns(bounds).len();
    let mut hashes = vec![0u64; stride * tile_rows(bounds).len()];
    for shape in shapes {
        let (fingerprint, columns) = (shape.fingerprint(), tile_columns(shape.visible));
        for row in tile_rows(shape.visible) {
            for hash in &mut hashes[row * stride..][columns.clone()] {
                *hash = (*hash ^ fingerprint).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            }
        }
    }
    hashes
}

/// The tiles that differ from the frame before.
struct Damage {
    bounds: Rect,
    /// One flag for each tile, in reading order.
    is_changed: Vec<bool>,
}

impl Damage {
    /// At most `MAX_RECTANGLES` rectangles that hold every changed tile, and do not overlap.
    fn rectangles(&self) -> Vec<Rect> {
        let heights = (0..=tile_rows(self.bounds).len().ilog2()).map(|power| 1 << power);
        let mut attempts = heights.map(|height| self.rectangles_in_strips_of(height));
        attempts.find(|rectangles| rectangles.len() <= MAX_RECTANGLES).unwrap_or(vec![self.bounds])
    }

    /// Finds the changed areas in each strip of this many rows of tiles, and joins those that continue one above.
    fn rectangles_in_strips_of(&self, height: usize) -> Vec<Rect> {
        let mut rectangles: Vec<Rect> = Vec::new();
        for area in tile_rows(self.bounds).step_by(height).flat_map(|row| self.areas_in(row..row + height)) {
            let is_above = |other: &&mut Rect| (other.x, other.width, other.bottom()) == (area.x, area.width, area.y);
            match rectangles.iter_mut().find(is_above) {
                Some(above) => above.height += area.height,
                None => rectangles.push(area),
            }
            if rectangles.len() > MAX_RECTANGLES {
                break;
            }
        }
        rectangles
    }

    /// The parts of a strip of rows that have changed tiles, from left to right.
    fn areas_in(&self, rows: Range<usize>) -> Vec<Rect> {
        let stride = tile_columns(self.bounds).len();
        let strip = &self.is_changed[rows.start * stride..self.is_changed.len().min(rows.end * stride)];
        let mut runs: Vec<Range<usize>> = Vec::new();
        for column in (0..stride).filter(|&column| strip[column..].iter().step_by(stride).any(|&flag| flag)) {
            match runs.last_mut() {
                Some(run) if column - run.end <= MAX_GAP => run.end = column + 1,
                _ => runs.push(column..column + 1),
            }
        }
        let pixels = |tiles: usize| (tiles * TILE_SIDE) as i32;
        let area = |run: &Range<usize>| {
            Rect::new(pixels(run.start), pixels(rows.start), pixels(run.len()), pixels(rows.len())).overlap(self.bounds)
        };
        runs.iter().map(area).collect()
    }
}
