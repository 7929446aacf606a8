//! Breaks the items of a draw list into simple shapes, and keeps the work of painting them within a budget.
//!
//! The shapes depend only on the list. Painting any part of them therefore gives the same pixels as painting all.

use std::sync::Arc;

use super::draw_list::{DrawItem, DrawList};
use super::frame_cache::FrameCache;
use super::geometry::Rect;
use super::glyph_painter::GlyphPainter;
use super::repeat::Repeat;
use super::rotated::RotatedBox;
use super::shape::{Corner, Line, Shape, ShapeKind};
use super::sprite::{SpritePainter, Tint, shrink};
use crate::pack::{Colour, Image};

/// A frame may cost as much as blending this many pixels, and its whole surface `MAX_OVERDRAW` times besides. The limit
/// keeps a pile of huge sprites from stalling the window.
const BASE_BUDGET: i64 = 256_000_000;
const MAX_OVERDRAW: i64 = 16;
/// Shrinking images and repeating cells may each cost the budget divided by this.
const PREPARING_DIVISOR: i64 = 4;
/// The different glyphs of a frame, and its scaled sprites, may each have the budget divided by this many pixels.
const CACHING_DIVISOR: i64 = 32;
/// A clip that cuts nothing off.
const EVERYWHERE: Rect = Rect::new(-(1 << 29), -(1 << 29), 1 << 30, 1 << 30);

pub struct Planner {
    base_budget: i64,
    /// Images that are drawn smaller than they are, by the size that they are drawn at.
    shrunk: FrameCache<(i32, i32), Arc<Image>>,
    glyphs: GlyphPainter,
}

impl Default for Planner {
    fn default() -> Planner {
        Planner::with_base_budget(BASE_BUDGET)
    }
}

impl Planner {
    pub fn with_base_budget(base_budget: i64) -> Planner {
        Planner { base_budget, shrunk: FrameCache::default(), glyphs: GlyphPainter::default() }
    }

    /// Starts a frame, and returns its shapes from the bottom up. The first is the background.
    pub fn plan(&mut self, list: &DrawList, sprites: &mut SpritePainter) -> Vec<Shape> {
        let bounds = list.surface.device_bounds();
        let budget = self.base_budget + MAX_OVERDRAW * i64::from(bounds.width) * i64::from(bounds.height);
        self.shrunk.begin_frame(budget / PREPARING_DIVISOR);
        self.glyphs.begin_frame(budget / CACHING_DIVISOR);
        sprites.begin_frame(budget / CACHING_DIVISOR);
        let mut repeat_budget = budget / PREPARING_DIVISOR;

        let [r, g, b, _] = list.background.0;
        let mut shapes = Vec::with_capacity(list.items.len() + 1);
        add_fill(bounds, Colour([r, g, b, 255]), bounds, &mut shapes);
        let mut clip = bounds;
        for item in &list.items {
            match item {
                DrawItem::Clip(rect) => clip = rect.overlap(bounds),
                _ if clip.is_empty() => {}
                DrawItem::Repeat { items, grid_size, step, projection } => {
                    let mut first_cell = Vec::new();
                    items.iter().for_each(|item| self.add_item(item, EVERYWHERE, &mut first_cell));
                    first_cell.retain(|shape| !matches!(shape.kind, ShapeKind::Line(..)));
                    let repeat = Repeat::new(first_cell, *grid_size, *step, *projection, clip);
                    match plain_colour(&shapes, repeat.visible) {
                        Some(background) => shapes.push(repeat.flatten(background, sprites, &mut repeat_budget)),
                        None => repeat.add_copies(&mut shapes, &mut repeat_budget),
                    }
                }
                _ => self.add_item(item, clip, &mut shapes),
            }
        }
        cut_to_budget(&mut shapes, budget);
        shapes
    }

    fn add_item(&mut self, item: &DrawItem, clip: Rect, shapes: &mut Vec<Shape>) {
        match *item {
            DrawItem::Fill(rect, colour) => add_fill(rect, colour, clip, shapes),
            DrawItem::RoundedBox { rect, radius, border, colour } => {
                add_rounded_box(rect, radius, border, colour, clip, shapes);
            }
            DrawItem::Line { from, to, projection, colour } => {
                let line = Line::new(from, to, projection);
                shapes.extend(Shape::clipped(ShapeKind::Line(Box::new(line), colour), line.bounds_within(clip), clip));
            }
            DrawItem::Sprite(ref image, rect, tint) => self.add_sprite(image, rect, Tint::Multiply(tint), clip, shapes),
            DrawItem::Silhouette(ref image, rect, colour) => {
                self.add_sprite(image, rect, Tint::Replace(colour), clip, shapes);
            }
            DrawItem::Rotated(ref rotated, centre) => {
                let size = (rotated.size.0.ceil() as i32, rotated.size.1.ceil() as i32);
                let image = rotated.image.as_ref().map(|image| self.fitted_to(image, size));
                let kind = ShapeKind::Rotated(Box::new(RotatedBox { image, ..**rotated }));
                shapes.extend(Shape::clipped(kind, rotated.bounds(centre), clip));
            }
            DrawItem::Text(ref text) => self.glyphs.add_shapes(text, clip, shapes),
            DrawItem::Clip(_) | DrawItem::Repeat { .. } => {}
        }
    }

    fn add_sprite(&mut self, image: &Arc<Image>, rect: Rect, tint: Tint, clip: Rect, shapes: &mut Vec<Shape>) {
        let visible = rect.overlap(clip);
        if !visible.is_empty() {
            let kind = ShapeKind::Sprite(self.fitted_to(image, (rect.width, rect.height)), tint);
            shapes.push(Shape { kind, rect, visible });
        }
    }

    /// The image, or its high-resolution version if the image itself is too small for this size. Either is averaged
    /// down if it is too large and the frame's budget allows that.
    fn fitted_to(&mut self, image: &Arc<Image>, (width, height): (i32, i32)) -> Arc<Image> {
        let image = image.high_resolution.as_ref().filter(|_| width > image.width).unwrap_or(image);
        let shrink_to_fit = || {
            let shrunk = shrink(image, width, height);
            let cost = image.pixels.len() + 4 * shrunk.pixels.len();
            (Arc::new(shrunk), cost)
        };
        let is_too_large = width < image.width && height <= image.height;
        let shrunk = if is_too_large { self.shrunk.get(image, (width, height), shrink_to_fit) } else { None };
        shrunk.unwrap_or(image).clone()
    }
}

fn add_fill(rect: Rect, colour: Colour, clip: Rect, shapes: &mut Vec<Shape>) {
    if colour.0[3] > 0 {
        shapes.extend(Shape::clipped(ShapeKind::Fill(colour), rect, clip));
    }
}

/// Adds a box as four corners and the straight parts between them, so that an outline costs nothing for its inside.
fn add_rounded_box(rect: Rect, radius: i32, border: i32, colour: Colour, clip: Rect, shapes: &mut Vec<Shape>) {
    let radius = radius.min(rect.width / 2).min(rect.height / 2).max(0);
    let thickness = if border > 0 { border } else { i32::MAX };
    let mut middle = rect;
    for (mut strip, is_top) in [(middle.cut_top(radius), true), (middle.cut_bottom(radius), false)] {
        for (square, is_left) in [(strip.cut_left(radius), true), (strip.cut_right(radius), false)] {
            shapes.extend(Shape::clipped(ShapeKind::Corner(Corner { is_left, is_top, border }, colour), square, clip));
        }
        add_fill(if is_top { strip.cut_top(thickness) } else { strip.cut_bottom(thickness) }, colour, clip, shapes);
    }
    let (top, bottom) = (middle.cut_top(thickness - radius), middle.cut_bottom(thickness - radius));
    for side in [top, bottom, middle.cut_left(thickness), middle.cut_right(thickness)] {
        add_fill(side, colour, clip, shapes);
    }
}

/// The colour of `area` once `shapes` are painted, if one opaque fill covers all of it.
fn plain_colour(shapes: &[Shape], area: Rect) -> Option<Colour> {
    let top = shapes.iter().rfind(|shape| !shape.visible.overlap(area).is_empty())?;
    match top.kind {
        ShapeKind::Fill(colour) if colour.0[3] == 255 && top.visible.overlap(area) == area => Some(colour),
        _ => None,
    }
}

/// If the shapes cost more than `budget`, leaves out those in the middle. The board's floor is at the bottom and the
/// menus are at the top, so the player keeps both.
fn cut_to_budget(shapes: &mut Vec<Shape>, budget: i64) {
    let count_within = |shapes: &mut dyn Iterator<Item = &Shape>, mut budget: i64| {
        let affordable = shapes.take_while(|shape| {
            budget -= shape.cost();
            budget >= 0
        });
        affordable.count()
    };
    if count_within(&mut shapes.iter(), budget) < shapes.len() {
        let bottom = count_within(&mut shapes.iter(), budget / 2);
        let top = count_within(&mut shapes.iter().rev(), budget / 2);
        shapes.drain(bottom..shapes.len() - top);
    }
}
