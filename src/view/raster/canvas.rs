//! An image that is being painted, with the operations that fill, blend and copy its pixels.

use super::geometry::{Projection, Rect};
use crate::limits;
use crate::pack::{Colour, Image};
use crate::world::GridSize;

pub struct Canvas {
    pub image: Image,
    pub clip: Rect,
    /// How many more pixels may be painted. The rasteriser stops when this is negative.
    pub budget: i64,
}

impl Canvas {
    /// The visible rows of a rectangle, each with its `y`.
    fn rows(&mut self, visible: Rect) -> impl Iterator<Item = (i32, &mut [[u8; 4]])> {
        self.budget -= i64::from(visible.width) * i64::from(visible.height);
        let width = self.image.width as usize;
        let count = if visible.width > 0 { visible.height } else { 0 };
        let from_top = self.image.pixels.get_mut(visible.y as usize * width..).unwrap_or_default();
        let rows = (visible.y..visible.y + count).zip(from_top.chunks_mut(width));
        rows.map(move |(y, row)| (y, &mut row[visible.x as usize..][..visible.width as usize]))
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        for (_, row) in self.rows(rect.overlap(self.clip)) {
            row.iter_mut().for_each(|pixel| blend(pixel, colour.0));
        }
    }

    /// Copies the pixels of `first` to every other cell of a grid, of which it is the top left cell.
    pub fn tile(&mut self, first: Rect, grid_size: GridSize) {
        let width = first.width * grid_size.width;
        for (_, row) in self.rows(Rect { width, ..first }) {
            let (cell, others) = row.split_at_mut(first.width as usize);
            others.chunks_mut(cell.len()).for_each(|other| other.copy_from_slice(cell));
        }
        for y in first.y + first.height..first.y + first.height * grid_size.height {
            let [from, to] = [y - first.height, y].map(|y| (y * self.image.width + first.x) as usize);
            self.image.pixels.copy_within(from..from + width as usize, to);
        }
    }

    /// Fills a rectangle with round corners, or with a `border` above 0 only that much of its edge.
    pub fn rounded_box(&mut self, rect: Rect, radius: i32, border: i32, colour: Colour) {
        let radius = radius.min(rect.width / 2).min(rect.height / 2).max(0);
        let edge = radius.max(border);
        let visible = rect.overlap(self.clip);
        // How much of a pixel is painted, given its distance from the nearest side and from the top or bottom.
        let coverage = |across: i32, down: i32| {
            let depth = if across < radius && down < radius {
                radius as f32 - ((radius - across) as f32 - 0.5).hypot((radius - down) as f32 - 0.5)
            } else {
                across.min(down) as f32 + 0.5
            };
            let hollow = if border > 0 { (depth + 0.5 - border as f32).clamp(0.0, 1.0) } else { 0.0 };
            f64::from((depth + 0.5).clamp(0.0, 1.0) - hollow)
        };
        for (y, row) in self.rows(visible) {
            let down = (y - rect.y).min(rect.bottom() - 1 - y);
            let middle = colour.faded(coverage(edge, down));
            for (x, pixel) in (visible.x..).zip(row) {
                let across = (x - rect.x).min(rect.right() - 1 - x);
                blend(pixel, if across < edge { colour.faded(coverage(across, down)).0 } else { middle.0 });
            }
        }
    }

    /// Draws a line that is one pixel of `projection` wide. `from` and `to` are in those pixels too.
    pub fn line(&mut self, from: (i32, i32), to: (i32, i32), projection: Projection, colour: Colour) {
        let dx = i64::from(to.0) - i64::from(from.0);
        let dy = i64::from(to.1) - i64::from(from.1);
        let steps = dx.abs().max(dy.abs()).max(1);
        // A line may end far off the board, and only its start can be in the window.
        for step in 0..=steps.min(4 * limits::MAX_WINDOW_SIDE_PIXELS) {
            let along = |start: i32, delta: i64| start + (2 * delta * step + steps).div_euclid(2 * steps) as i32;
            let x = along(from.0, dx);
            let y = along(from.1, dy);
            self.budget -= 4;
            self.fill(projection.apply(Rect::new(x, y, 1, 1)), colour);
        }
    }

    /// Paints a colour in the shape of an image's opaque pixels.
    pub fn stencil(&mut self, image: &Image, to: Rect, colour: Colour) {
        let visible = to.overlap(self.clip);
        for (y, row) in self.rows(visible) {
            let source = &image.pixels[(source_offset(y - to.y, image.height, to.height) * image.width) as usize..];
            for (x, pixel) in (visible.x - to.x..).zip(row) {
                let [.., opacity] = source[source_offset(x, image.width, to.width) as usize];
                blend(pixel, colour.faded(f64::from(opacity) / 255.0).0);
            }
        }
    }

    /// Paints the part `from` of an image, stretched to `to` and multiplied by `tint`.
    pub fn blit(&mut self, image: &Image, from: Rect, to: Rect, tint: Colour) {
        let visible = to.overlap(self.clip);
        let tinted = |pixel: [u8; 4]| std::array::from_fn(|i| (u16::from(pixel[i]) * u16::from(tint.0[i]) / 255) as u8);
        for (y, row) in self.rows(visible) {
            let source_y = from.y + source_offset(y - to.y, from.height, to.height);
            let source = &image.pixels[(source_y * image.width + from.x) as usize..][..from.width as usize];
            if from.width == to.width && tint == Colour::WHITE {
                let source = &source[(visible.x - to.x) as usize..];
                row.iter_mut().zip(source).for_each(|(pixel, over)| blend(pixel, *over));
            } else {
                for (x, pixel) in (visible.x - to.x..).zip(row) {
                    blend(pixel, tinted(source[source_offset(x, from.width, to.width) as usize]));
                }
            }
        }
    }
}

/// Maps an offset in a span of `target_length` pixels to the offset in a span of `source_length` pixels.
#[inline]
fn source_offset(offset: i32, source_length: i32, target_length: i32) -> i32 {
    match offset.checked_mul(source_length) {
        Some(product) => product / target_length,
        None => (i64::from(offset) * i64::from(source_length) / i64::from(target_length)) as i32,
    }
}

#[inline]
fn blend(under: &mut [u8; 4], over: [u8; 4]) {
    match u16::from(over[3]) {
        0 => {}
        255 => *under = over,
        alpha => {
            let mix = |i: usize| ((u16::from(over[i]) * alpha + u16::from(under[i]) * (255 - alpha)) / 255) as u8;
            *under = [mix(0), mix(1), mix(2), 255];
        }
    }
}
