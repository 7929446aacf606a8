//! The list of things to draw in one frame.
//!
//! Its methods take interface pixels, except inside `projected`. Its items are in device pixels.

use std::ops::Range;
use std::sync::Arc;

use super::geometry::{Projection, Rect};
use super::rotated::RotatedBox;
use super::sprite::Tint;
use super::surface::Surface;
use crate::pack::{Align, Colour, Image};
use crate::view::text::{ShapedLine, TextShaper, TextStyle};
use crate::world::GridSize;

#[derive(Clone, Debug, PartialEq)]
pub enum DrawItem {
    /// An image, stretched to the rectangle and multiplied by the colour.
    Sprite(Arc<Image>, Rect, Colour),
    /// The shape of an image, stretched to the rectangle and filled with the colour.
    Silhouette(Arc<Image>, Rect, Colour),
    Fill(Rect, Colour),
    /// A turned image or rectangle, and its centre.
    Rotated(Box<RotatedBox>, (i32, i32)),
    /// A rectangle with round corners. With a `border` above 0, only that much of its edge is painted.
    RoundedBox {
        rect: Rect,
        radius: i32,
        border: i32,
        colour: Colour,
    },
    /// A line whose ends and width are in the pixels of `projection`.
    Line {
        from: (i32, i32),
        to: (i32, i32),
        projection: Projection,
        colour: Colour,
    },
    Text(PlacedText),
    /// The sprites, fills and texts of a grid's top left cell, which are drawn again in every other cell. That is
    /// fastest if only one plain colour lies under them.
    Repeat {
        items: Vec<DrawItem>,
        grid_size: GridSize,
        /// The distance between cells, in the pixels of `projection`.
        step: f64,
        projection: Projection,
    },
    /// Keeps the following items inside a rectangle.
    Clip(Rect),
}

/// One line of text at its position on the surface.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedText {
    pub line: Arc<ShapedLine>,
    pub style: TextStyle,
    /// The left end of the line.
    pub x: i32,
    pub baseline: i32,
    /// The number of device pixels across one pixel of `line` and `style`.
    pub scale: f32,
}

impl PlacedText {
    /// A glyph that reaches further than this from its origin, in ems, is left out.
    pub const MAX_GLYPH_REACH: f32 = 2.5;

    /// A rectangle that holds every pixel that the text can paint.
    pub fn painted_area(&self) -> Rect {
        let reach = self.line.glyphs.iter().map(|glyph| PlacedText::MAX_GLYPH_REACH * glyph.size + glyph.y.abs());
        let reach = (reach.fold(0.0, f32::max) * self.scale).min(1e6) as i32 + 2;
        Rect::new(self.x, self.baseline, (self.line.width as f32 * self.scale).min(1e8) as i32, 0).grown(reach)
    }
}

#[cfg(test)]
impl DrawItem {
    pub fn text(&self) -> Option<&str> {
        if let DrawItem::Text(text) = self { Some(&text.line.text) } else { None }
    }
}

#[derive(Clone)]
pub struct DrawList {
    pub surface: Surface,
    pub background: Colour,
    /// Lays out the texts that are added next.
    pub shaper: TextShaper,
    pub items: Vec<DrawItem>,
    /// The areas that can be clicked or tapped, in interface pixels. Tests check that a finger can hit each of them.
    pub targets: Vec<Rect>,
    /// The indices of the items that `confined` has added. Tests check that no text among them is cut off.
    pub confined_items: Vec<Range<usize>>,
    projection: Projection,
    clip: Rect,
}

impl DrawList {
    pub fn new(surface: Surface, background: Colour, shaper: &TextShaper) -> DrawList {
        DrawList {
            surface,
            background,
            shaper: shaper.clone(),
            items: Vec::new(),
            targets: Vec::new(),
            confined_items: Vec::new(),
            projection: surface.interface(),
            clip: surface.device_bounds(),
        }
    }

    /// Whether both lists give the same picture.
    #[cfg(test)]
    pub fn looks_like(&self, other: &DrawList) -> bool {
        (self.surface, self.background, &self.items) == (other.surface, other.background, &other.items)
    }

    /// All the texts, in the order of drawing and joined by spaces.
    #[cfg(test)]
    pub fn words(&self) -> String {
        let texts = self.items.iter().filter_map(DrawItem::text).map(str::trim_end);
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// A point on the first letter of these words, in the last text that has them.
    #[cfg(test)]
    pub fn position_of(&self, words: &str) -> Option<(i32, i32)> {
        self.items.iter().rev().find_map(|item| {
            let DrawItem::Text(text) = item else { return None };
            let index = text.line.text.find(words)?;
            let glyph = text.line.glyphs.iter().find(|glyph| glyph.index >= index)?;
            let x = text.x as f32 + (glyph.x + glyph.advance / 2.0) * text.scale;
            Some(self.surface.point_at(x.into(), f64::from(text.baseline as f32 - glyph.size * text.scale / 3.0)))
        })
    }

    /// The longer side of the largest sprite in device pixels, or 0 if there is no sprite.
    pub fn largest_sprite(&self) -> i32 {
        let rect_of = |item: &DrawItem| if let DrawItem::Sprite(_, rect, _) = item { Some(*rect) } else { None };
        self.items.iter().filter_map(rect_of).map(|rect| rect.width.max(rect.height)).max().unwrap_or(0)
    }

    /// The whole surface, in the pixels that the methods take at present.
    pub fn bounds(&self) -> Rect {
        self.projection.unproject(self.surface.device_bounds())
    }

    /// How the pixels that the methods take at present become device pixels.
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// Makes the methods take the pixels of `projection` while `draw` runs.
    pub fn projected<T>(&mut self, projection: Projection, draw: impl FnOnce(&mut DrawList) -> T) -> T {
        let outer = std::mem::replace(&mut self.projection, projection);
        let result = draw(self);
        self.projection = outer;
        result
    }

    /// Lays out the texts that `draw` adds with `shaper`, to show them in a pack's fonts.
    pub fn with_shaper<T>(&mut self, shaper: &TextShaper, draw: impl FnOnce(&mut DrawList) -> T) -> T {
        let outer = std::mem::replace(&mut self.shaper, shaper.clone());
        let result = draw(self);
        self.shaper = outer;
        result
    }

    /// Keeps the items that `draw` adds inside `area`.
    pub fn clipped<T>(&mut self, area: Rect, draw: impl FnOnce(&mut DrawList) -> T) -> T {
        let outer = self.clip;
        self.narrow_clip(area);
        let result = draw(self);
        self.clip = outer;
        self.items.push(DrawItem::Clip(outer));
        result
    }

    /// Like `clipped`, for an area that does not scroll, and that the items are meant to fit.
    pub fn confined(&mut self, area: Rect, draw: impl FnOnce(&mut DrawList)) {
        let first = self.items.len();
        self.clipped(area, draw);
        self.confined_items.push(first..self.items.len());
    }

    /// Keeps the items that are added next inside `area`, until the enclosing call of `clipped` ends.
    pub fn narrow_clip(&mut self, area: Rect) {
        self.clip = self.projection.apply(area).overlap(self.clip);
        self.items.push(DrawItem::Clip(self.clip));
    }

    /// Notes that `area` can be clicked or tapped.
    pub fn mark_target(&mut self, area: Rect) {
        self.targets.push(self.surface.interface().unproject(self.projection.apply(area)));
    }

    pub fn sprite(&mut self, image: &Arc<Image>, rect: Rect, tint: Colour) {
        self.items.push(DrawItem::Sprite(image.clone(), self.projection.apply(rect), tint));
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.items.push(DrawItem::Fill(self.projection.apply(rect), colour));
    }

    /// Draws a tinted image, or with `None` a plain rectangle, that is turned clockwise about its centre.
    pub fn rotated(
        &mut self,
        image: Option<&Arc<Image>>,
        centre: (i32, i32),
        size: (f64, f64),
        degrees: f64,
        tint: Colour,
    ) {
        let Rect { x, y, .. } = self.projection.apply(Rect::new(centre.0, centre.1, 0, 0));
        let scaled = |length: f64| (length * self.projection.scale).max(1.0);
        let (size, image) = ((scaled(size.0), scaled(size.1)), image.cloned());
        self.items
            .push(DrawItem::Rotated(Box::new(RotatedBox { size, degrees, image, tint: Tint::Multiply(tint) }), (x, y)));
    }

    pub fn fill_rounded(&mut self, rect: Rect, radius: i32, colour: Colour) {
        self.outline_rounded(rect, radius, 0, colour);
    }

    /// Draws a border of this thickness just inside a rectangle with round corners.
    pub fn outline_rounded(&mut self, rect: Rect, radius: i32, thickness: i32, colour: Colour) {
        let scaled = |pixels: i32| if pixels > 0 { self.projection.thickness(pixels) } else { 0 };
        let rect = self.projection.apply(rect);
        self.items.push(DrawItem::RoundedBox { rect, radius: scaled(radius), border: scaled(thickness), colour });
    }

    /// Draws a border of one pixel just inside a rectangle.
    pub fn outline(&mut self, rect: Rect, colour: Colour) {
        self.outline_rounded(rect, 0, 1, colour);
    }

    pub fn line(&mut self, from: (i32, i32), to: (i32, i32), colour: Colour) {
        self.items.push(DrawItem::Line { from, to, projection: self.projection, colour });
    }

    /// Repeats the items from index `first` on for each cell of a grid, `step` pixels apart.
    pub fn repeat_items(&mut self, first: usize, grid_size: GridSize, step: f64) {
        let items = self.items.split_off(first);
        self.items.push(DrawItem::Repeat { items, grid_size, step, projection: self.projection });
    }

    /// Covers the shapes of the items from index `first` on with `colour`, if there is one.
    #[inline]
    pub fn flash_items(&mut self, first: usize, colour: Option<Colour>) {
        let Some(colour) = colour else { return };
        for index in first..self.items.len() {
            match &self.items[index] {
                DrawItem::Sprite(image, rect, _) => self.items.push(DrawItem::Silhouette(image.clone(), *rect, colour)),
                DrawItem::Fill(rect, under) if under.0[3] > 0 => self.items.push(DrawItem::Fill(*rect, colour)),
                DrawItem::Rotated(rotated, centre) => {
                    let flashed = RotatedBox { tint: Tint::Replace(colour), ..*rotated.clone() };
                    self.items.push(DrawItem::Rotated(Box::new(flashed), *centre));
                }
                _ => {}
            }
        }
    }

    /// Draws a shaped line with its top at `y`, aligned to `x` as its style says. Returns the line's box.
    pub fn shaped_line(&mut self, (x, y): (i32, i32), style: TextStyle, line: &Arc<ShapedLine>) -> Rect {
        let area = Rect::new(style.align.start(x, line.width), y, line.width, style.line_height());
        let (corner, scale) = (self.projection.apply(area), self.projection.scale as f32);
        let baseline = corner.y + (style.baseline() * scale).round() as i32;
        if !line.glyphs.is_empty() {
            self.items.push(DrawItem::Text(PlacedText { line: line.clone(), style, x: corner.x, baseline, scale }));
        }
        area
    }

    /// Draws a text on one line of any length, with its top at `y` and aligned to `x`. Returns the line's box.
    pub fn text(&mut self, position: (i32, i32), style: TextStyle, text: &str) -> Rect {
        self.shaped_line(position, style, &self.shaper.single_line(text, style, i32::MAX))
    }

    /// Draws a text on one line, halfway down `area`, and shortens it to fit the area's width. Returns the line's box.
    pub fn label(&mut self, area: Rect, style: TextStyle, text: &str) -> Rect {
        let y = area.y + (area.height - style.line_height()) / 2;
        self.shaped_line((anchor(area, style.align), y), style, &self.shaper.single_line(text, style, area.width))
    }

    /// Wraps a text to `area`, from its top. If it is too long, the last line that fits ends in an ellipsis. Returns
    /// the height that it has used.
    pub fn paragraph(&mut self, area: Rect, style: TextStyle, text: &str) -> i32 {
        let block = self.shaper.wrap(text, style, Some(area.width));
        let count = block.lines.len().min((area.height / style.line_height()).max(0) as usize);
        for (row, line) in block.lines[..count].iter().enumerate() {
            let position = (anchor(area, style.align), area.y + row as i32 * style.line_height());
            if row + 1 == count && count < block.lines.len() {
                let shortened = self.shaper.single_line(&format!("{}…", line.text.trim_end()), style, area.width);
                self.shaped_line(position, style, &shortened);
            } else {
                self.shaped_line(position, style, line);
            }
        }
        count as i32 * style.line_height()
    }
}

/// The position across `area` that a text is aligned to.
pub fn anchor(area: Rect, align: Align) -> i32 {
    match align {
        Align::Left => area.x,
        Align::Centre => area.centre().0,
        Align::Right => area.right(),
    }
}
