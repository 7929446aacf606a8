//! What can be seen from a cell, by symmetric shadowcasting: of two open cells, each sees the other or neither does.

use super::geometry::{Cell, GridSize, Way};
use super::sets::Area;

/// Columns to the side for each row of depth.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    deep: i32,
}

/// The part of one row that no nearer cell hides, in one quarter of the view.
#[derive(Clone, Copy)]
struct Gap {
    depth: i32,
    start: Slope,
    end: Slope,
}

impl Gap {
    /// Every cell that it touches.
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

    fn next_row(self) -> Gap {
        Gap { depth: self.depth + 1, ..self }
    }
}

impl GridSize {
    /// How many cells a look of this radius goes in a straight line, which is at most once round the board.
    pub fn depth_of_sight(self, radius: i32) -> i32 {
        radius.min(self.width.max(self.height))
    }

    /// The cells within a circle that can be seen from `eye`. A cell that is not clear can be seen, but not through.
    pub fn visible_from(self, eye: Cell, radius: i32, is_clear: impl Fn(Cell) -> bool) -> Area {
        let mut seen = Area::with_capacity(self.area());
        seen.extend(self.number(eye));
        // Half a cell more makes a rounder circle.
        let farthest = i64::from(radius) * (i64::from(radius) + 1);
        for (dx, dy) in Way::STRAIGHT.map(Way::delta) {
            let mut gaps =
                vec![Gap { depth: 1, start: Slope { across: -1, deep: 1 }, end: Slope { across: 1, deep: 1 } }];
            while let Some(mut gap) = gaps.pop() {
                if gap.depth > self.depth_of_sight(radius) {
                    continue;
                }
                let mut was_clear = None;
                for column in gap.columns() {
                    let cell = eye.offset((dx * gap.depth + dy * column, dy * gap.depth + dx * column));
                    let is_clear = is_clear(cell);
                    if (!is_clear || gap.holds_centre_of(column)) && eye.distance_squared(cell) <= farthest {
                        seen.extend(self.number(cell));
                    }
                    match (was_clear, is_clear) {
                        (Some(false), true) => gap.start = gap.edge_before(column),
                        (Some(true), false) => gaps.push(Gap { end: gap.edge_before(column), ..gap }.next_row()),
                        _ => {}
                    }
                    was_clear = Some(is_clear);
                }
                if was_clear == Some(true) {
                    gaps.push(gap.next_row());
                }
            }
        }
        seen
    }
}
