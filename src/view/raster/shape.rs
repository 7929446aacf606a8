//! The simple shapes that a draw list is broken into. Any part of one can be painted without the rest.

use std::ops::Range;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::geometry::{Projection, Rect};
use super::pixel_buffer::{PixelBuffer, blend};
use super::rotated::RotatedBox;
use super::sprite::{SpritePainter, Tint};
use crate::pack::{Colour, Image};

// The time that each kind of work takes, in pixels that could be blended in that time.
const ROW_COST: i64 = 4;
const CORNER_PIXEL_COST: i64 = 6;
const SCALED_PIXEL_COST: i64 = 4;
const ROTATED_PIXEL_COST: i64 = 12;
const LINE_POINT_COST: i64 = 24;
/// The hashes of the tiles in a line's box cost as much as blending one in this many of the box's pixels.
const PIXELS_PER_LINE_BOX_COST: i64 = 256;

#[derive(Clone)]
pub struct Shape {
    pub kind: ShapeKind,
    pub rect: Rect,
    /// The part of `rect` that the clip leaves. It is never empty.
    pub visible: Rect,
}

#[derive(Clone)]
pub enum ShapeKind {
    Fill(Colour),
    /// A quarter of a circle that fills the shape's square.
    Corner(Corner, Colour),
    Line(Box<Line>, Colour),
    /// An image that is stretched to the shape's rectangle.
    Sprite(Arc<Image>, Tint),
    Rotated(Box<RotatedBox>),
    Pattern(Arc<Pattern>),
}

impl Shape {
    /// Returns `None` if no part of `rect` is within `clip`.
    #[inline]
    pub fn clipped(kind: ShapeKind, rect: Rect, clip: Rect) -> Option<Shape> {
        let visible = rect.overlap(clip);
        if visible.is_empty() { None } else { Some(Shape { kind, rect, visible }) }
    }

    /// Paints the part of the shape that lies in `area`, which must be within the buffer.
    #[inline]
    pub fn paint(&self, area: Rect, buffer: &mut PixelBuffer, sprites: &mut SpritePainter) {
        let part = self.visible.overlap(area);
        if !part.is_empty() {
            self.kind.paint(self.rect, part, buffer, sprites);
        }
    }

    /// At most how long the shape takes to paint, in pixels that could be blended in that time.
    pub fn cost(&self) -> i64 {
        let (width, height) = (i64::from(self.visible.width), i64::from(self.visible.height));
        match &self.kind {
            ShapeKind::Fill(_) | ShapeKind::Pattern(_) => (width + ROW_COST) * height,
            ShapeKind::Corner(..) => width * height * CORNER_PIXEL_COST,
            ShapeKind::Line(line, _) => {
                let (steps, side) = (line.steps_within(self.visible), i64::from(line.projection.thickness(1)));
                let point = LINE_POINT_COST + side.min(width) * side.min(height);
                (steps.end - steps.start) * point + width * height / PIXELS_PER_LINE_BOX_COST
            }
            ShapeKind::Rotated(rotated) => {
                let pixels = rotated.pixels_within(self.visible) + ROW_COST * height;
                pixels * ROTATED_PIXEL_COST + width * height / PIXELS_PER_LINE_BOX_COST
            }
            ShapeKind::Sprite(image, _) => {
                (width + ROW_COST) * (height + SCALED_PIXEL_COST * height.min(image.height.into()))
            }
        }
    }

    /// A hash that two shapes share only if they paint the same. It identifies an image by its address, so both shapes
    /// must exist when their hashes are compared.
    pub fn fingerprint(&self) -> u64 {
        let pair = |a: i32, b: i32| u64::from(a as u32) << 32 | u64::from(b as u32);
        let tagged = |tag: i32, colour: &Colour| pair(tag, i32::from_le_bytes(colour.0));
        let [kind, a, b, c, d] = match &self.kind {
            ShapeKind::Fill(colour) => [tagged(0, colour), 0, 0, 0, 0],
            ShapeKind::Corner(Corner { is_left, is_top, border }, colour) => {
                [tagged(1, colour), u64::from(*is_left), u64::from(*is_top), *border as u64, 0]
            }
            ShapeKind::Line(line, colour) => {
                let Line { from, to, projection: Projection { x, y, scale } } = **line;
                [tagged(2, colour), pair(from.0, from.1), pair(to.0, to.1), pair(x, y), scale.to_bits()]
            }
            ShapeKind::Sprite(image, Tint::Multiply(colour)) => [tagged(3, colour), address(image), 0, 0, 0],
            ShapeKind::Sprite(image, Tint::Replace(colour)) => [tagged(4, colour), address(image), 0, 0, 0],
            ShapeKind::Pattern(pattern) => [pair(5, 0), pattern.fingerprint, 0, 0, 0],
            ShapeKind::Rotated(rotated) => {
                let RotatedBox { size: (width, height), degrees, ref image, tint } = **rotated;
                let tint = match tint {
                    Tint::Multiply(colour) => tagged(6, &colour),
                    Tint::Replace(colour) => tagged(7, &colour),
                };
                [tint, image.as_ref().map_or(0, address), width.to_bits(), height.to_bits(), degrees.to_bits()]
            }
        };
        let (rect, visible) = (self.rect, self.visible);
        let (corner, size) = (pair(rect.x, rect.y), pair(rect.width, rect.height));
        let (visible_corner, visible_size) = (pair(visible.x, visible.y), pair(visible.width, visible.height));
        xxh3_64([kind, a, b, c, d, corner, size, visible_corner, visible_size].map(u64::to_le_bytes).as_flattened())
    }
}

fn address(image: &Arc<Image>) -> u64 {
    Arc::as_ptr(image).addr() as u64
}

impl ShapeKind {
    /// Paints `part` of a shape of this kind that takes up `rect`. The part must not be empty.
    pub fn paint(&self, rect: Rect, part: Rect, buffer: &mut PixelBuffer, sprites: &mut SpritePainter) {
        match self {
            ShapeKind::Fill(colour) => buffer.fill(part, *colour),
            ShapeKind::Corner(corner, colour) => corner.paint(rect, part, *colour, buffer),
            ShapeKind::Line(line, colour) => line.paint(part, *colour, buffer),
            ShapeKind::Sprite(image, tint) => sprites.paint(image, *tint, rect, part, buffer),
            ShapeKind::Rotated(rotated) => rotated.paint(rect, part, buffer),
            ShapeKind::Pattern(pattern) => pattern.paint(rect, part, buffer),
        }
    }
}

/// One corner of a rounded box.
#[derive(Clone, Copy)]
pub struct Corner {
    pub is_left: bool,
    pub is_top: bool,
    /// The thickness of the box's outline, or 0 if the box is filled.
    pub border: i32,
}

impl Corner {
    fn paint(self, square: Rect, part: Rect, colour: Colour, buffer: &mut PixelBuffer) {
        let centre_x = if self.is_left { square.right() } else { square.x };
        let centre_y = if self.is_top { square.bottom() } else { square.y };
        for (row, y) in buffer.rows(part).zip(part.y..) {
            let down = (y - centre_y) as f32 + 0.5;
            for (pixel, x) in row.iter_mut().zip(part.x..) {
                let across = (x - centre_x) as f32 + 0.5;
                let depth = square.width as f32 - (across * across + down * down).sqrt();
                let hollow = if self.border > 0 { (depth + 0.5 - self.border as f32).clamp(0.0, 1.0) } else { 0.0 };
                blend(pixel, colour.faded(f64::from((depth + 0.5).clamp(0.0, 1.0) - hollow)).0);
            }
        }
    }
}

/// A line that is one pixel of `projection` wide. It has a point for each *step* along its longer axis.
#[derive(Clone, Copy)]
pub struct Line {
    from: (i32, i32),
    to: (i32, i32),
    projection: Projection,
}

impl Line {
    /// `from` and `to` are in the pixels of `projection`, and may be any distance off the screen.
    pub fn new(from: (i32, i32), to: (i32, i32), projection: Projection) -> Line {
        // The limit keeps the product of a step and a length from overflowing.
        let limited = |(x, y): (i32, i32)| (x.clamp(-(1 << 28), 1 << 28), y.clamp(-(1 << 28), 1 << 28));
        Line { from: limited(from), to: limited(to), projection }
    }

    /// The smallest rectangle that holds the points that touch `clip`.
    pub fn bounds_within(&self, clip: Rect) -> Rect {
        let steps = self.steps_within(clip);
        if steps.is_empty() { Rect::default() } else { self.point(steps.start).union(self.point(steps.end - 1)) }
    }

    fn paint(&self, part: Rect, colour: Colour, buffer: &mut PixelBuffer) {
        for step in self.steps_within(part) {
            buffer.fill(self.point(step).overlap(part), colour);
        }
    }

    fn last_step(&self) -> i64 {
        (self.to.0 - self.from.0).abs().max((self.to.1 - self.from.1).abs()).max(1).into()
    }

    /// The device pixels of the point at a step.
    fn point(&self, step: i64) -> Rect {
        let last = self.last_step();
        let along = |from: i32, to: i32| from + (2 * i64::from(to - from) * step + last).div_euclid(2 * last) as i32;
        self.projection.apply(Rect::new(along(self.from.0, self.to.0), along(self.from.1, self.to.1), 1, 1))
    }

    /// The steps whose points touch `area`, which must not be empty.
    fn steps_within(&self, area: Rect) -> Range<i64> {
        // Whether the line must still go on, on either axis, to get from `a` to `b`.
        let is_before = |a: Rect, b: Rect| {
            let across = if self.to.0 >= self.from.0 { a.right() <= b.x } else { a.x >= b.right() };
            across || if self.to.1 >= self.from.1 { a.bottom() <= b.y } else { a.y >= b.bottom() }
        };
        let start = partition_point(0..self.last_step() + 1, |step| is_before(self.point(step), area));
        start..partition_point(start..self.last_step() + 1, |step| !is_before(area, self.point(step)))
    }
}

/// The first number of a range for which `holds` is false. It must be false for all later numbers too.
fn partition_point(mut range: Range<i64>, holds: impl Fn(i64) -> bool) -> i64 {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        range = if holds(middle) { middle + 1..range.end } else { range.start..middle };
    }
    range.start
}

/// An opaque picture in which most rows are copies of a few.
pub struct Pattern {
    /// Each different row, once.
    rows: Image,
    /// The index in `rows` for each row of the picture.
    order: Vec<u32>,
    fingerprint: u64,
}

impl Pattern {
    pub fn new(rows: Image, order: Vec<u32>) -> Pattern {
        let order_bytes: Vec<[u8; 4]> = order.iter().map(|index| index.to_le_bytes()).collect();
        let fingerprint = xxh3_64(rows.pixels.as_flattened()) ^ xxh3_64(order_bytes.as_flattened());
        Pattern { rows, order, fingerprint }
    }

    fn paint(&self, rect: Rect, part: Rect, buffer: &mut PixelBuffer) {
        for (row, &index) in buffer.rows(part).zip(&self.order[(part.y - rect.y) as usize..]) {
            let first = index as usize * self.rows.width as usize + (part.x - rect.x) as usize;
            row.copy_from_slice(&self.rows.pixels[first..][..row.len()]);
        }
    }
}
