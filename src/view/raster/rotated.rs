//! A rectangle that is turned about its centre, and filled with a colour or an image.

use std::sync::Arc;

use super::geometry::Rect;
use super::pixel_buffer::{PixelBuffer, blend};
use super::sprite::Tint;
use crate::pack::{Colour, Image};

/// The limit on a side, which keeps sums of coordinates from overflowing.
const MAX_SIDE: f64 = (1 << 28) as f64;

#[derive(Clone, Debug, PartialEq)]
pub struct RotatedBox {
    /// The width and height before the box is turned, in device pixels.
    pub size: (f64, f64),
    /// How far the box is turned, clockwise.
    pub degrees: f64,
    /// With `None`, the box is filled with the tint's colour.
    pub image: Option<Arc<Image>>,
    pub tint: Tint,
}

impl RotatedBox {
    /// The smallest upright rectangle around `centre` that holds the box and its smoothed edge.
    pub fn bounds(&self, centre: (i32, i32)) -> Rect {
        let ((sin, cos), (width, height)) = (self.sin_cos(), self.size);
        // Even sides put the rectangle's centre exactly on `centre`.
        let side = |length: f64| 2 * (length.min(MAX_SIDE) / 2.0 + 1.0) as i32;
        Rect::around(centre, side(width * cos.abs() + height * sin.abs()), side(width * sin.abs() + height * cos.abs()))
    }

    /// At most how many pixels of `visible` the box covers.
    pub fn pixels_within(&self, visible: Rect) -> i64 {
        let longest = f64::from(visible.width) + f64::from(visible.height);
        let area = (self.size.0.min(longest) + 2.0) * (self.size.1.min(longest) + 2.0);
        (area as i64).min(i64::from(visible.width) * i64::from(visible.height))
    }

    /// Paints `part` of the box whose `bounds` these are.
    pub fn paint(&self, bounds: Rect, part: Rect, buffer: &mut PixelBuffer) {
        let ((sin, cos), (width, height)) = (self.sin_cos(), self.size);
        let (centre_x, centre_y) = bounds.centre();
        for (row, y) in buffer.rows(part).zip(part.y..) {
            let down = f64::from(y - centre_y) + 0.5;
            // Only the pixels between both pairs of opposite edges are visited, so a long beam costs little.
            let (first, second) = (span(cos, down * sin, width), span(-sin, down * cos, height));
            let column = |across: f64| (across + f64::from(centre_x - part.x)).clamp(0.0, row.len() as f64) as usize;
            let (start, end) = (column(first.0.max(second.0) - 1.0), column(first.1.min(second.1) + 1.0));
            for (pixel, x) in row[start..end.max(start)].iter_mut().zip(part.x + start as i32..) {
                let across = f64::from(x - centre_x) + 0.5;
                let (u, v) = (across * cos + down * sin, down * cos - across * sin);
                let coverage = edge_coverage(u, width) * edge_coverage(v, height);
                blend(pixel, Colour(self.tint.apply(self.sample(u, v))).faded(coverage).0);
            }
        }
    }

    /// The image's pixel at this distance right of and below the centre of the unturned box.
    fn sample(&self, u: f64, v: f64) -> [u8; 4] {
        let Some(image) = &self.image else { return Colour::WHITE.0 };
        let index = |offset: f64, side: f64, count: i32| {
            (((offset / side + 0.5) * f64::from(count)) as i32).clamp(0, count - 1)
        };
        image.pixels[(index(v, self.size.1, image.height) * image.width + index(u, self.size.0, image.width)) as usize]
    }

    /// `libm` gives the same values, and so the same picture, on every platform.
    fn sin_cos(&self) -> (f64, f64) {
        libm::sincos(self.degrees.to_radians())
    }
}

/// The lowest and highest `x` for which `slope * x + offset` is at most half a pixel outside a side of this length.
fn span(slope: f64, offset: f64, length: f64) -> (f64, f64) {
    let reach = length / 2.0 + 0.5;
    if slope.abs() < 1e-9 {
        return if offset.abs() <= reach { (f64::MIN, f64::MAX) } else { (f64::MAX, f64::MIN) };
    }
    let (one, other) = ((-reach - offset) / slope, (reach - offset) / slope);
    (one.min(other), one.max(other))
}

/// How much of a pixel lies within a side of this length, if its centre is `offset` from the side's middle.
fn edge_coverage(offset: f64, length: f64) -> f64 {
    (length / 2.0 + 0.5 - offset.abs()).clamp(0.0, 1.0)
}
