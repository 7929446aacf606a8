//! Paints images at any size, from cached copies that are already scaled and tinted.

use std::ops::Range;
use std::sync::Arc;

use super::frame_cache::FrameCache;
use super::geometry::Rect;
use super::pixel_buffer::{MIN_COPIED_RUN, Pixel, PixelBuffer, blend};
use crate::pack::{Colour, Image};

/// A scaled copy with more pixels than this is not cached. Only the part that shows is scaled, each time.
const MAX_CACHED_PIXELS: i64 = 1 << 20;

/// How a sprite's colours follow from those of its image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tint {
    Multiply(Colour),
    /// Only the image's shape is kept, and filled with the colour.
    Replace(Colour),
}

impl Tint {
    pub fn apply(self, pixel: Pixel) -> Pixel {
        match self {
            Tint::Multiply(Colour::WHITE) => pixel,
            Tint::Multiply(tint) => std::array::from_fn(|i| (u16::from(pixel[i]) * u16::from(tint.0[i]) / 255) as u8),
            Tint::Replace(colour) => colour.faded(f64::from(pixel[3]) / 255.0).0,
        }
    }
}

#[derive(Default)]
pub struct SpritePainter {
    cache: FrameCache<(i32, i32, Tint), ScaledSprite>,
}

impl SpritePainter {
    /// Starts a frame that may cache this many pixels. Further sprites are still painted, but more slowly.
    pub fn begin_frame(&mut self, budget: i64) {
        self.cache.begin_frame(budget);
    }

    /// Paints the part `visible` of an image that is stretched to `rect`.
    pub fn paint(&mut self, image: &Arc<Image>, tint: Tint, rect: Rect, visible: Rect, buffer: &mut PixelBuffer) {
        let size = (rect.width, rect.height);
        let part = visible.moved((-rect.x, -rect.y));
        let pixels = i64::from(rect.width) * i64::from(rect.height.min(image.height)) + i64::from(rect.height);
        let scale_whole = || {
            let scaled = ScaledSprite::new(image, tint, size, Rect { x: 0, y: 0, ..rect });
            let cost = scaled.cost();
            (scaled, cost.max(pixels as usize))
        };
        if pixels <= MAX_CACHED_PIXELS
            && let Some(scaled) = self.cache.get(image, (rect.width, rect.height, tint), scale_whole)
        {
            scaled.paint((part.x as usize, part.y as usize), visible, buffer);
        } else {
            ScaledSprite::new(image, tint, size, part).paint((0, 0), visible, buffer);
        }
    }
}

/// A scaled image as runs of pixels, without the transparent ones. Rows that repeat a row of the image share its runs.
#[derive(Default)]
struct ScaledSprite {
    /// The indices in `runs` for each row.
    rows: Vec<Range<usize>>,
    runs: Vec<Run>,
    pixels: Vec<Pixel>,
}

struct Run {
    /// The column of the run's first pixel.
    start: usize,
    /// The column after its last pixel.
    end: usize,
    /// The index of its first pixel in `ScaledSprite::pixels`.
    first_pixel: usize,
    /// Whether the run is opaque, and long enough to be copied instead of blended.
    is_copied: bool,
}

impl ScaledSprite {
    /// Stretches an image to this width and height, and keeps only `part` of the result.
    fn new(image: &Image, tint: Tint, (width, height): (i32, i32), part: Rect) -> ScaledSprite {
        let columns: Vec<usize> = (part.x..part.right()).map(|x| source_offset(x, image.width, width)).collect();
        let mut sprite = ScaledSprite::default();
        let mut row = Vec::new();
        let (mut last_source_y, mut runs) = (None, 0..0);
        for source_y in (part.y..part.bottom()).map(|y| source_offset(y, image.height, height)) {
            if last_source_y.replace(source_y) != Some(source_y) {
                let source = &image.pixels[source_y * image.width as usize..];
                row.clear();
                row.extend(columns.iter().map(|&x| tint.apply(source[x])));
                runs = sprite.add_runs(&row);
            }
            sprite.rows.push(runs.clone());
        }
        sprite
    }

    /// Splits a row into runs, and returns their indices.
    fn add_runs(&mut self, row: &[Pixel]) -> Range<usize> {
        let first_run = self.runs.len();
        let mut end = 0;
        for pixels in row.chunk_by(|a, b| (a[3] == 0) == (b[3] == 0) && (a[3] == 255) == (b[3] == 255)) {
            let start = end;
            end += pixels.len();
            let is_copied = pixels[0][3] == 255 && pixels.len() >= MIN_COPIED_RUN;
            match self.runs[first_run..].last_mut() {
                _ if pixels[0][3] == 0 => continue,
                Some(last) if last.end == start && !last.is_copied && !is_copied => last.end = end,
                _ => self.runs.push(Run { start, end, first_pixel: self.pixels.len(), is_copied }),
            }
            self.pixels.extend_from_slice(pixels);
        }
        first_run..self.runs.len()
    }

    /// The memory that the sprite takes, in pixels.
    fn cost(&self) -> usize {
        self.pixels.len() + (size_of_val(&*self.runs) + size_of_val(&*self.rows)) / size_of::<Pixel>()
    }

    /// Paints the sprite from this column and row on, into the rectangle `visible` of the buffer.
    fn paint(&self, (left, top): (usize, usize), visible: Rect, buffer: &mut PixelBuffer) {
        let right = left + visible.width as usize;
        for (row, runs) in buffer.rows(visible).zip(&self.rows[top..]) {
            let mut runs = &self.runs[runs.start..runs.end];
            if left > 0 {
                runs = &runs[runs.partition_point(|run| run.end <= left)..];
            }
            for run in runs {
                if run.start >= right {
                    break;
                }
                let (start, end) = (run.start.max(left), run.end.min(right));
                let source = &self.pixels[run.first_pixel + start - run.start..][..end - start];
                let target = &mut row[start - left..end - left];
                if run.is_copied {
                    target.copy_from_slice(source);
                } else {
                    for (under, over) in target.iter_mut().zip(source) {
                        blend(under, *over);
                    }
                }
            }
        }
    }
}

/// Maps an offset in a span of `target_length` pixels to the offset in a span of `source_length` pixels.
fn source_offset(offset: i32, source_length: i32, target_length: i32) -> usize {
    (i64::from(offset) * i64::from(source_length) / i64::from(target_length)) as usize
}

/// Averages an image down to a smaller size. Dropping pixels instead would break thin lines.
pub fn shrink(image: &Image, width: i32, height: i32) -> Image {
    let (columns, rows) = (coverage(image.width, width), coverage(image.height, height));
    let average = |x: i32, y: i32| {
        let mut sums = [0u64; 4];
        for &(row, row_share) in &rows[y as usize] {
            for &(column, column_share) in &columns[x as usize] {
                let [r, g, b, a] = image.pixels[row * image.width as usize + column].map(u64::from);
                let weight = a * row_share * column_share;
                sums = [sums[0] + r * weight, sums[1] + g * weight, sums[2] + b * weight, sums[3] + weight];
            }
        }
        let [r, g, b, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
        [r, g, b, (sums[3] / image.pixels.len() as u64) as u8]
    };
    Image::new(width, height, (0..height).flat_map(|y| (0..width).map(move |x| average(x, y))).collect())
}

/// For each of `to` pixels in a line, the pixels that it covers in a line of `from`, and how much of each it covers.
/// The shares for one pixel add up to `from`.
fn coverage(from: i32, to: i32) -> Vec<Vec<(usize, u64)>> {
    let (from, to) = (from as u64, to as u64);
    let covered = |index: u64| {
        let (start, end) = (index * from, (index + 1) * from);
        let share = |source: u64| (source as usize, end.min((source + 1) * to) - start.max(source * to));
        (start / to..end.div_ceil(to)).map(share).collect()
    };
    (0..to).map(covered).collect()
}
