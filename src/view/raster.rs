//! Turns a draw list into pixels. The window shows these, so pictures match it exactly.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::list::{DrawList, GLYPH_HEIGHT, GLYPH_WIDTH, Item, Rect};
use crate::limits;
use crate::pack::{Colour, Image};
use crate::world::Shape;

/// Enough for any honest picture. Beyond it the rest is left out, so that huge sprites cannot stall the window.
const MOST_PIXELS_DRAWN: i64 = 100_000_000;
const MOST_SHRUNK_PIXELS: usize = 4_000_000;

#[derive(Default)]
pub struct Rasteriser {
    /// Smaller copies by the original's address and their size. The original is kept so that its address stays its own.
    shrunk: FxHashMap<(usize, i32, i32), (Arc<Image>, Image)>,
    shrunk_pixels: usize,
}

impl Rasteriser {
    pub fn paint(&mut self, list: &DrawList) -> Image {
        let [r, g, b, _] = list.background.0;
        let pixels = vec![[r, g, b, 255]; (list.width * list.height) as usize];
        let image = Image { width: list.width, height: list.height, pixels };
        let mut canvas = Canvas { image, clip: list.bounds(), budget: MOST_PIXELS_DRAWN };
        list.items.iter().for_each(|item| self.draw(item, (0, 0), list, &mut canvas));
        canvas.image
    }

    fn draw(&mut self, item: &Item, (dx, dy): (i32, i32), list: &DrawList, canvas: &mut Canvas) {
        let moved = |rect: &Rect| Rect { x: rect.x + dx, y: rect.y + dy, ..*rect };
        match item {
            _ if canvas.budget < 0 => {}
            Item::Clip(rect) => canvas.clip = rect.overlap(list.bounds()),
            Item::Fill(rect, colour) => canvas.fill(moved(rect), *colour),
            Item::Line(from, to, colour) => canvas.line(*from, *to, *colour),
            Item::Sprite(image, rect, tint) => {
                let image = self.sized(image, *rect, &mut canvas.budget);
                canvas.blit(image, Rect::new(0, 0, image.width, image.height), moved(rect), *tint);
            }
            Item::Repeat(items, shape, step) => {
                if let Some(first) = lone_cell(items, *shape, *step, canvas.clip) {
                    items.iter().for_each(|item| self.draw(item, (0, 0), list, canvas));
                    return canvas.copy_to_every_cell(first, *shape);
                }
                let along = |cells: i32| (f64::from(cells) * step) as i32;
                for cell in (0..shape.area()).map(|number| shape.cell(number)) {
                    items.iter().for_each(|item| self.draw(item, (along(cell.x), along(cell.y)), list, canvas));
                }
            }
            Item::Text { x, y, size, colour, text } => {
                for (column, character) in (0..).zip(text.chars()) {
                    let glyph = if (' '..='~').contains(&character) { character as i32 - 32 } else { 95 };
                    let from =
                        Rect::new(glyph % 16 * GLYPH_WIDTH, glyph / 16 * GLYPH_HEIGHT, GLYPH_WIDTH, GLYPH_HEIGHT);
                    let to = Rect::new(x + column * GLYPH_WIDTH * size, *y, GLYPH_WIDTH * size, GLYPH_HEIGHT * size);
                    canvas.blit(&list.font, from, moved(&to), *colour);
                }
            }
        }
    }

    /// Shrinking averages pixels, since dropping them would break thin lines.
    fn sized<'a>(&'a mut self, image: &'a Arc<Image>, rect: Rect, budget: &mut i64) -> &'a Image {
        if rect.width >= image.width || rect.width < 1 || !(1..=image.height).contains(&rect.height) {
            return image;
        }
        if self.shrunk_pixels > MOST_SHRUNK_PIXELS {
            *self = Rasteriser::default();
        }
        let entry = self.shrunk.entry((Arc::as_ptr(image) as usize, rect.width, rect.height)).or_insert_with(|| {
            self.shrunk_pixels += image.pixels.len() + 256;
            *budget -= image.pixels.len() as i64;
            (image.clone(), shrink(image, rect.width, rect.height))
        });
        &entry.1
    }
}

/// The first cell, if repeated items keep within their cells and so can be copied from there.
fn lone_cell(items: &[Item], shape: Shape, step: f64, clip: Rect) -> Option<Rect> {
    let rect_of =
        |item: &Item| if let Item::Sprite(_, rect, _) | Item::Fill(rect, _) = item { Some(*rect) } else { None };
    let first = rect_of(items.first()?)?;
    if [first.width, first.height].map(f64::from) != [step, step] {
        return None;
    }
    let all = Rect { width: first.width * shape.width, height: first.height * shape.height, ..first };
    let can_copy = items.iter().all(|item| rect_of(item) == Some(first)) && all.overlap(clip) == all;
    if can_copy { Some(first) } else { None }
}

fn shrink(image: &Image, width: i32, height: i32) -> Image {
    let span = |at: i32, to: i32, from: i32| at * from / to..((at + 1) * from + to - 1) / to;
    let average = |x: i32, y: i32| {
        let mut sums = [0u64; 4];
        let mut count = 0;
        for (row, column) in
            span(y, height, image.height).flat_map(|row| span(x, width, image.width).map(move |column| (row, column)))
        {
            let [r, g, b, a] = image.pixels[(row * image.width + column) as usize].map(u64::from);
            sums = [sums[0] + r * a, sums[1] + g * a, sums[2] + b * a, sums[3] + a];
            count += 1;
        }
        let [r, g, b, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
        [r, g, b, (sums[3] / count) as u8]
    };
    Image { width, height, pixels: (0..height).flat_map(|y| (0..width).map(move |x| average(x, y))).collect() }
}

struct Canvas {
    image: Image,
    clip: Rect,
    budget: i64,
}

impl Canvas {
    /// The visible rows of a rectangle, each with its `y`.
    fn rows(&mut self, visible: Rect) -> impl Iterator<Item = (i32, &mut [[u8; 4]])> {
        self.budget -= i64::from(visible.width * visible.height);
        let width = self.image.width as usize;
        let count = if visible.width > 0 { visible.height } else { 0 };
        let from_top = self.image.pixels.get_mut(visible.y as usize * width..).unwrap_or_default();
        let rows = (visible.y..visible.y + count).zip(from_top.chunks_mut(width));
        rows.map(move |(y, row)| (y, &mut row[visible.x as usize..][..visible.width as usize]))
    }

    fn fill(&mut self, rect: Rect, colour: Colour) {
        for (_, row) in self.rows(rect.overlap(self.clip)) {
            row.iter_mut().for_each(|pixel| blend(pixel, colour.0));
        }
    }

    fn copy_to_every_cell(&mut self, first: Rect, shape: Shape) {
        let width = first.width * shape.width;
        for (_, row) in self.rows(Rect { width, ..first }) {
            let (cell, others) = row.split_at_mut(first.width as usize);
            others.chunks_mut(cell.len()).for_each(|other| other.copy_from_slice(cell));
        }
        for y in first.y + first.height..first.y + first.height * shape.height {
            let [from, to] = [y - first.height, y].map(|y| (y * self.image.width + first.x) as usize);
            self.image.pixels.copy_within(from..from + width as usize, to);
        }
    }

    fn line(&mut self, from: (i32, i32), to: (i32, i32), colour: Colour) {
        let dx = i64::from(to.0) - i64::from(from.0);
        let dy = i64::from(to.1) - i64::from(from.1);
        let steps = dx.abs().max(dy.abs()).max(1);
        // A line may end far off the board, and only its start can be in the window.
        for step in 0..=steps.min(4 * limits::WINDOW_SIDE) {
            let along = |start: i32, delta: i64| start + (2 * delta * step + steps).div_euclid(2 * steps) as i32;
            let x = along(from.0, dx);
            let y = along(from.1, dy);
            self.budget -= 4;
            if self.clip.contains((x, y)) {
                blend(&mut self.image.pixels[(y * self.image.width + x) as usize], colour.0);
            }
        }
    }

    fn blit(&mut self, image: &Image, from: Rect, to: Rect, tint: Colour) {
        let visible = to.overlap(self.clip);
        let tinted =
            |pixel: [u8; 4]| std::array::from_fn(|at| (u16::from(pixel[at]) * u16::from(tint.0[at]) / 255) as u8);
        for (y, row) in self.rows(visible) {
            let source_y = from.y + (y - to.y) * from.height / to.height;
            let source = &image.pixels[(source_y * image.width + from.x) as usize..][..from.width as usize];
            if from.width == to.width && tint == Colour::WHITE {
                row.iter_mut()
                    .zip(&source[(visible.x - to.x) as usize..])
                    .for_each(|(pixel, over)| blend(pixel, *over));
            } else {
                for (x, pixel) in (visible.x - to.x..).zip(row) {
                    blend(pixel, tinted(source[(x * from.width / to.width) as usize]));
                }
            }
        }
    }
}

#[inline]
fn blend(under: &mut [u8; 4], over: [u8; 4]) {
    match u16::from(over[3]) {
        0 => {}
        255 => *under = over,
        alpha => {
            let mix = |at: usize| ((u16::from(over[at]) * alpha + u16::from(under[at]) * (255 - alpha)) / 255) as u8;
            *under = [mix(0), mix(1), mix(2), 255];
        }
    }
}
