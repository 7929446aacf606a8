//! The list of things to draw, in the pixels of a game's own window size.

use std::sync::Arc;

use super::geometry::Rect;
use super::text_layout::text_width;
use crate::pack::{Align, Colour, Font, Image, Typeface};
use crate::world::GridSize;

#[derive(Clone, Debug, PartialEq)]
pub enum DrawItem {
    /// An image, stretched to the rectangle and multiplied by the colour.
    Sprite(Arc<Image>, Rect, Colour),
    /// The shape of an image, stretched to the rectangle and filled with the colour.
    Silhouette(Arc<Image>, Rect, Colour),
    Fill(Rect, Colour),
    Line((i32, i32), (i32, i32), Colour),
    Text {
        x: i32,
        y: i32,
        size: i32,
        colour: Colour,
        text: String,
    },
    /// Items to draw once for each cell of a grid, this many pixels apart. Only the background may lie under them.
    Repeat(Vec<DrawItem>, GridSize, f64),
    /// Keeps the following items inside a rectangle.
    Clip(Rect),
}

#[cfg(test)]
impl DrawItem {
    pub fn text(&self) -> Option<&str> {
        if let DrawItem::Text { text, .. } = self { Some(text) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DrawList {
    pub width: i32,
    pub height: i32,
    pub background: Colour,
    pub font: Font,
    /// The scale at which the list is painted. At 2, each of its pixels becomes 2 by 2 pixels of the image.
    pub density: i32,
    pub items: Vec<DrawItem>,
}

impl DrawList {
    pub fn new(width: i32, height: i32, background: Colour, font: &Font) -> DrawList {
        DrawList { width, height, background, font: font.clone(), density: 1, items: Vec::new() }
    }

    /// All the texts, in the order of drawing and joined by spaces.
    #[cfg(test)]
    pub fn words(&self) -> String {
        let texts = self.items.iter().filter_map(DrawItem::text);
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// A point on the first letter of these words, in the last text that has them.
    #[cfg(test)]
    pub fn position_of(&self, words: &str) -> Option<(i32, i32)> {
        self.items.iter().rev().find_map(|item| {
            let DrawItem::Text { x, y, size, text, .. } = item else { return None };
            Some((x + text_width(&text[..text.find(words)?], *size) + 2, y + 4))
        })
    }

    /// Adds fonts, so that the list can show texts in their writing systems too.
    pub fn add_typefaces(&mut self, typefaces: &[Typeface]) {
        self.font.typefaces.extend_from_slice(typefaces);
        if !typefaces.is_empty() {
            self.density = 2;
        }
    }

    /// How many pixels the texts reach from the middle of the picture, to the left or the right.
    pub fn text_extent(&self) -> i32 {
        let middle = self.width / 2;
        let reach = |item: &DrawItem| match item {
            DrawItem::Text { x, size, text, .. } => (middle - x).max(x + text_width(text, *size) - middle),
            _ => 0,
        };
        self.items.iter().map(reach).max().unwrap_or(0)
    }

    /// The longer side of the largest sprite, or 0 if there is no sprite.
    pub fn largest_sprite(&self) -> i32 {
        let rect_of = |item: &DrawItem| if let DrawItem::Sprite(_, rect, _) = item { Some(*rect) } else { None };
        self.items.iter().filter_map(rect_of).map(|rect| rect.width.max(rect.height)).max().unwrap_or(0)
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub fn sprite(&mut self, image: &Arc<Image>, rect: Rect, tint: Colour) {
        self.items.push(DrawItem::Sprite(image.clone(), rect, tint));
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.items.push(DrawItem::Fill(rect, colour));
    }

    /// Keeps the items that are added next inside `area`.
    pub fn clip_to(&mut self, area: Rect) {
        self.items.push(DrawItem::Clip(area));
    }

    /// Keeps the items that `draw` adds inside `area`.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut DrawList)) {
        self.clip_to(area);
        draw(self);
        self.clip_to(self.bounds());
    }

    /// Covers the shapes of the items from index `first` on with `colour`, if there is one.
    #[inline]
    pub fn flash_items(&mut self, first: usize, colour: Option<Colour>) {
        let Some(colour) = colour else { return };
        for index in first..self.items.len() {
            match &self.items[index] {
                DrawItem::Sprite(image, rect, _) => self.items.push(DrawItem::Silhouette(image.clone(), *rect, colour)),
                DrawItem::Fill(rect, under) if under.0[3] > 0 => self.fill(*rect, colour),
                _ => {}
            }
        }
    }

    pub fn line(&mut self, from: (i32, i32), to: (i32, i32), colour: Colour) {
        self.items.push(DrawItem::Line(from, to, colour));
    }

    pub fn outline(&mut self, Rect { x, y, width, height }: Rect, colour: Colour) {
        self.fill(Rect::new(x, y, width, 1), colour);
        self.fill(Rect::new(x, y + height - 1, width, 1), colour);
        self.fill(Rect::new(x, y + 1, 1, height - 2), colour);
        self.fill(Rect::new(x + width - 1, y + 1, 1, height - 2), colour);
    }

    pub fn text(&mut self, (x, y): (i32, i32), align: Align, size: i32, colour: Colour, text: &str) {
        let x = align.start(x, text_width(text, size));
        self.items.push(DrawItem::Text { x, y, size, colour, text: text.to_owned() });
    }
}
