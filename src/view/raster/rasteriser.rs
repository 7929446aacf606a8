//! Turns a draw list into pixels. The window shows the same pixels, so a PNG matches it exactly.

use std::iter::repeat;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::draw_list::{DrawItem, DrawList};
use super::geometry::Rect;
use super::glyph_painter::GlyphPainter;
use crate::pack::Image;
use crate::world::GridSize;

/// The limit on pixels painted for one picture. Later items are left out, so that huge sprites cannot stall the window.
const MAX_PIXELS_DRAWN: i64 = 100_000_000;
const MAX_SHRUNK_PIXELS: usize = 4_000_000;

/// Paints draw lists. Keep one from frame to frame, because it caches shrunk images and painted letters.
#[derive(Default)]
pub struct Rasteriser {
    /// Shrunk images, by the original's address and their size. The weak pointer keeps that address from being reused.
    shrunk: FxHashMap<(usize, i32, i32), (Weak<Image>, Image)>,
    shrunk_pixels: usize,
    glyphs: GlyphPainter,
}

impl Rasteriser {
    /// Paints a list into an image of its surface's size.
    pub fn paint(&mut self, list: &DrawList) -> Image {
        let [r, g, b, _] = list.background.0;
        let bounds = list.surface.device_bounds();
        let pixels = vec![[r, g, b, 255]; (bounds.width * bounds.height) as usize];
        let image = Image { width: bounds.width, height: bounds.height, pixels };
        let mut canvas = Canvas { image, clip: bounds, budget: MAX_PIXELS_DRAWN };
        list.items.iter().for_each(|item| self.draw(item, (0, 0), &mut canvas));
        canvas.image
    }

    fn draw(&mut self, item: &DrawItem, offset: (i32, i32), canvas: &mut Canvas) {
        match item {
            _ if canvas.budget < 0 => {}
            DrawItem::Clip(rect) => {
                canvas.clip = rect.overlap(Rect::new(0, 0, canvas.image.width, canvas.image.height))
            }
            DrawItem::Fill(rect, colour) => canvas.fill(rect.moved(offset), *colour),
            DrawItem::RoundedBox { rect, radius, border, colour } => {
                canvas.rounded_box(*rect, *radius, *border, *colour)
            }
            DrawItem::Line { from, to, projection, colour } => canvas.line(*from, *to, *projection, *colour),
            DrawItem::Sprite(image, rect, tint) => {
                let image = self.shrunk_to_fit(image, *rect, &mut canvas.budget);
                canvas.blit(image, Rect::new(0, 0, image.width, image.height), rect.moved(offset), *tint);
            }
            DrawItem::Silhouette(image, rect, colour) => {
                let image = self.shrunk_to_fit(image, *rect, &mut canvas.budget);
                canvas.stencil(image, *rect, *colour);
            }
            DrawItem::Repeat(items, grid_size, step) => {
                if let Some(first) = copyable_cell(items, *grid_size, *step, canvas.clip) {
                    items.iter().for_each(|item| self.draw(item, (0, 0), canvas));
                    canvas.tile(first, *grid_size);
                    return;
                }
                let along = |cells: i32| (f64::from(cells) * step) as i32;
                for cell in (0..grid_size.cell_count()).map(|index| grid_size.cell_at(index)) {
                    items.iter().for_each(|item| self.draw(item, (along(cell.x), along(cell.y)), canvas));
                }
            }
            DrawItem::Text(text) => self.glyphs.draw(text, offset, canvas),
        }
    }

    /// The image to paint into `rect`. One that is too large is averaged down, since dropping pixels breaks thin lines.
    fn shrunk_to_fit<'a>(&'a mut self, image: &'a Arc<Image>, rect: Rect, budget: &mut i64) -> &'a Image {
        if rect.width >= image.width || rect.width < 1 || !(1..=image.height).contains(&rect.height) {
            return image;
        }
        if self.shrunk_pixels > MAX_SHRUNK_PIXELS {
            self.shrunk.clear();
            self.shrunk_pixels = 0;
        }
        let entry = self.shrunk.entry((Arc::as_ptr(image) as usize, rect.width, rect.height)).or_insert_with(|| {
            self.shrunk_pixels += (rect.width * rect.height) as usize + image.pixels.len() / 16 + 256;
            *budget -= image.pixels.len() as i64;
            (Arc::downgrade(image), shrink(image, rect.width, rect.height))
        });
        &entry.1
    }
}

/// The first cell of a `Repeat` item, if its items stay within that cell, so that the others can be copies of it.
fn copyable_cell(items: &[DrawItem], grid_size: GridSize, step: f64, clip: Rect) -> Option<Rect> {
    let rect_of = |item: &DrawItem| {
        if let DrawItem::Sprite(_, rect, _) | DrawItem::Fill(rect, _) = item { Some(*rect) } else { None }
    };
    let first = rect_of(items.first()?)?;
    if [first.width, first.height].map(f64::from) != [step, step] {
        return None;
    }
    let all = Rect { width: first.width * grid_size.width, height: first.height * grid_size.height, ..first };
    let can_copy = items.iter().all(|item| rect_of(item) == Some(first)) && all.overlap(clip) == all;
    if can_copy { Some(first) } else { None }
}

fn shrink(image: &Image, width: i32, height: i32) -> Image {
    let span = |index: i32, to: i32, from: i32| index * from / to..((index + 1) * from + to - 1) / to;
    let average = |x: i32, y: i32| {
        let mut sums = [0u64; 4];
        let mut count = 0;
        let columns = span(x, width, image.width);
        for (row, column) in span(y, height, image.height).flat_map(|row| repeat(row).zip(columns.clone())) {
            let [r, g, b, a] = image.pixels[(row * image.width + column) as usize].map(u64::from);
            sums = [sums[0] + r * a, sums[1] + g * a, sums[2] + b * a, sums[3] + a];
            count += 1;
        }
        let [r, g, b, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
        [r, g, b, (sums[3] / count) as u8]
    };
    Image { width, height, pixels: (0..height).flat_map(|y| (0..width).map(move |x| average(x, y))).collect() }
}
