//! Lays the shapes of one cell out over a grid, as a board's backdrop needs.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::geometry::{Projection, Rect};
use super::pixel_buffer::PixelBuffer;
use super::shape::{Pattern, Shape, ShapeKind};
use super::sprite::SpritePainter;
use crate::pack::{Colour, Image};
use crate::world::GridSize;

/// The time that one copy of a shape takes apart from its pixels, in pixels that could be blended in that time.
const COPY_COST: i64 = 32;

/// The pixels that one copy of a shape takes up on one axis.
type PixelRange = Range<i32>;

/// The copies of a cell's shapes. They are painted cell by cell, in reading order.
pub struct Repeat {
    layers: Vec<RepeatedShape>,
    /// The part of the clip that the copies lie in.
    pub visible: Rect,
}

/// One shape of the cell, with its span in each column and in each row.
struct RepeatedShape {
    kind: ShapeKind,
    columns: Vec<PixelRange>,
    rows: Vec<PixelRange>,
}

/// Where a row of pixels cuts through a row of copies of one layer.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Cut {
    /// The row of cells, counted from the first that the row of pixels cuts.
    cell_row: usize,
    layer: usize,
    /// The distance from the top of the copies.
    depth: i32,
    height: i32,
}

impl Repeat {
    /// `first_cell` is the top left cell's shapes, and the cells are `step` pixels of `projection` apart.
    pub fn new(first_cell: Vec<Shape>, grid_size: GridSize, step: f64, projection: Projection, clip: Rect) -> Repeat {
        let mut bounds = Rect::default();
        let mut layers = Vec::new();
        for Shape { kind, rect, .. } in first_cell {
            let columns = spans(rect.x..rect.right(), grid_size.width, step, projection.x, projection.scale);
            let rows = spans(rect.y..rect.bottom(), grid_size.height, step, projection.y, projection.scale);
            if let (Some(last_column), Some(last_row)) = (columns.last(), rows.last()) {
                bounds = bounds.union(rect_of(&(columns[0].start..last_column.end), &(rows[0].start..last_row.end)));
                layers.push(RepeatedShape { kind, columns, rows });
            }
        }
        Repeat { layers, visible: bounds.overlap(clip) }
    }

    /// Adds each copy to `shapes`, until `budget` is spent.
    pub fn add_copies(&self, shapes: &mut Vec<Shape>, budget: &mut i64) {
        let Some(first) = self.layers.first() else { return };
        let cells = (0..first.rows.len()).flat_map(|row| (0..first.columns.len()).map(move |column| (column, row)));
        for (column, row) in cells {
            *budget -= COPY_COST * self.layers.len() as i64;
            if *budget < 0 {
                return;
            }
            for layer in &self.layers {
                let rect = rect_of(&layer.columns[column], &layer.rows[row]);
                shapes.extend(Shape::clipped(layer.kind.clone(), rect, self.visible));
            }
        }
    }

    /// Paints the copies over a plain background, until `budget` is spent, and returns them as one shape. Rows of
    /// pixels that cut the cells alike are painted only once. `visible` must not be empty.
    pub fn flatten(&self, background: Colour, sprites: &mut SpritePainter, budget: &mut i64) -> Shape {
        let width = self.visible.width as usize;
        let mut rows = Image::new(self.visible.width, 0, Vec::new());
        let mut indices: FxHashMap<Vec<Cut>, u32> = FxHashMap::default();
        let (mut order, mut cuts) = (Vec::new(), Vec::new());
        for y in self.visible.y..self.visible.bottom() {
            cuts.clear();
            if *budget >= 0 {
                self.find_cuts(y, &mut cuts);
                *budget -= COPY_COST * cuts.len() as i64;
            }
            if !indices.contains_key(&cuts) {
                indices.insert(cuts.clone(), rows.height as u32);
                let (first, area) = (rows.pixels.len(), Rect { y, height: 1, ..self.visible });
                rows.pixels.resize(first + width, background.0);
                rows.height += 1;
                self.paint_row(&cuts, &mut PixelBuffer { pixels: &mut rows.pixels[first..], area }, sprites, budget);
            }
            order.push(indices[&cuts]);
        }
        let kind = ShapeKind::Pattern(Arc::new(Pattern::new(rows, order)));
        Shape { kind, rect: self.visible, visible: self.visible }
    }

    /// Adds the cuts of the row of pixels at `y` to `cuts`, in the order of painting.
    fn find_cuts(&self, y: i32, cuts: &mut Vec<Cut>) {
        for (layer, RepeatedShape { rows, .. }) in self.layers.iter().enumerate() {
            let first = rows.partition_point(|row| row.end <= y);
            for (row, cell_row) in rows[first..].iter().take_while(|row| row.start <= y).zip(first..) {
                cuts.push(Cut { cell_row, layer, depth: y - row.start, height: row.end - row.start });
            }
        }
        cuts.sort_unstable();
        let first_row = cuts.first().map_or(0, |cut| cut.cell_row);
        cuts.iter_mut().for_each(|cut| cut.cell_row -= first_row);
    }

    /// Paints a buffer that is one row of pixels.
    fn paint_row(&self, cuts: &[Cut], buffer: &mut PixelBuffer, sprites: &mut SpritePainter, budget: &mut i64) {
        for cell_row in cuts.chunk_by(|a, b| a.cell_row == b.cell_row) {
            for column in 0..self.layers[0].columns.len() {
                for cut in cell_row {
                    let (layer, top) = (&self.layers[cut.layer], buffer.area.y - cut.depth);
                    let rect = rect_of(&layer.columns[column], &(top..top + cut.height));
                    let part = rect.overlap(buffer.area);
                    *budget -= COPY_COST + i64::from(part.width);
                    if *budget < 0 {
                        return;
                    }
                    if !part.is_empty() {
                        layer.kind.paint(rect, part, buffer, sprites);
                    }
                }
            }
        }
    }
}

fn rect_of(across: &PixelRange, down: &PixelRange) -> Rect {
    Rect::new(across.start, down.start, across.end - across.start, down.end - down.start)
}

/// The spans of `count` copies of a shape on one axis, of which `first` is the first. `step` is in the pixels of a
/// projection that has this origin and scale.
fn spans(first: PixelRange, count: i32, step: f64, origin: i32, scale: f64) -> Vec<PixelRange> {
    // The limit keeps sums of coordinates from overflowing.
    let limited = |pixels: f64| (pixels.floor() as i32).clamp(-(1 << 29), 1 << 29);
    let length = (first.end - first.start).min(1 << 29);
    let is_whole_scale = scale.fract() == 0.0;
    // At a fractional scale, cells differ in size by a pixel. Each copy is then projected as its cell is, and a shape
    // that fills the first cell is stretched to fill the others, or there would be seams.
    let unprojected = (f64::from(first.start - origin) / scale).round();
    let start = |index: i32| {
        if is_whole_scale {
            limited(f64::from(first.start) + f64::from(index) * (step * scale))
        } else {
            limited(f64::from(origin) + (unprojected + (f64::from(index) * step).floor()) * scale + 0.5)
        }
    };
    let fills_cell = step * scale - 1.0 < length.into() && f64::from(length) < step.ceil() * scale + 1.0;
    let end = |index: i32| if fills_cell && !is_whole_scale { start(index + 1) } else { start(index) + length };
    (0..count).map(|index| start(index)..end(index)).collect()
}
