//! Field of view by symmetric shadowcasting: of two clear cells, either each sees the other or neither does.

use super::area::Area;
use super::geometry::{Cell, GridSize, Way};

/// The slope of a line of sight: it goes `across` columns sideways in `deep` rows away from the eye.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    deep: i32,
}

/// The part of one row that no nearer cell hides, in one of the four quadrants around the eye.
#[derive(Clone, Copy)]
struct RowSpan {
    depth: i32,
    start: Slope,
    end: Slope,
}

impl RowSpan {
    /// The columns of all cells that the span touches.
    fn columns(self) -> impl Iterator<Item = i32> {
        let rounded = |across: i32, deep: i32| (2 * self.depth * across + deep).div_euclid(2 * deep);
        rounded(self.start.across, self.start.deep)..=-rounded(-self.end.across, self.end.deep)
    }

    fn holds_centre_of(self, column: i32) -> bool {
        column * self.start.deep >= self.depth * self.start.across
            && column * self.end.deep <= self.depth * self.end.across
    }

    fn edge_before(self, column: i32) -> Slope {
        Slope { across: 2 * column - 1, deep: 2 * self.depth }
    }

    fn next_row(self) -> RowSpan {
        RowSpan { depth: self.depth + 1, ..self }
    }
}

pub fn visible_from(size: GridSize, eye: Cell, radius: i32, is_clear: impl Fn(Cell) -> bool) -> Area {
    let mut visible = Area::with_capacity(size.cell_count());
    visible.extend(size.index_of(eye));
    // Adding about half a cell to the radius makes the circle look rounder.
    let max_distance_squared = i64::from(radius) * (i64::from(radius) + 1);
    for (dx, dy) in Way::STRAIGHT.map(Way::delta) {
        let mut spans =
            vec![RowSpan { depth: 1, start: Slope { across: -1, deep: 1 }, end: Slope { across: 1, deep: 1 } }];
        while let Some(mut span) = spans.pop() {
            if span.depth > size.depth_of_sight(radius) {
                continue;
            }
            let mut was_clear = None;
            for column in span.columns() {
                let cell = eye.offset((dx * span.depth + dy * column, dy * span.depth + dx * column));
                let is_clear = is_clear(cell);
                if (!is_clear || span.holds_centre_of(column)) && eye.distance_squared(cell) <= max_distance_squared {
                    visible.extend(size.index_of(cell));
                }
                match (was_clear, is_clear) {
                    (Some(false), true) => span.start = span.edge_before(column),
                    (Some(true), false) => spans.push(RowSpan { end: span.edge_before(column), ..span }.next_row()),
                    _ => {}
                }
                was_clear = Some(is_clear);
            }
            if was_clear == Some(true) {
                spans.push(span.next_row());
            }
        }
    }
    visible
}
