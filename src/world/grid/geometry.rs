//! Directions, cells and the size of the board.

use std::collections::VecDeque;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::area::{Area, Route};
use super::{area_shifts, field_of_view};
use crate::limits;

/// A direction. `y` grows downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    Left,
    Up,
    Right,
    Down,
    UpLeft,
    UpRight,
    DownRight,
    DownLeft,
}

impl Way {
    pub const STRAIGHT: [Way; 4] = [Way::Left, Way::Up, Way::Right, Way::Down];
    pub const ALL: [Way; 8] =
        [Way::Left, Way::Up, Way::Right, Way::Down, Way::UpLeft, Way::UpRight, Way::DownRight, Way::DownLeft];
    pub const NAMES: [&str; 8] = ["left", "up", "right", "down", "up_left", "up_right", "down_right", "down_left"];

    pub fn named(name: &str) -> Option<Way> {
        Way::ALL.into_iter().find(|way| way.name() == name)
    }

    pub fn name(self) -> &'static str {
        Way::NAMES[self as usize]
    }

    pub fn delta(self) -> (i32, i32) {
        const DELTAS: &[(i32, i32); 8] = &[(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (1, -1), (1, 1), (-1, 1)];
        DELTAS[self as usize]
    }

    pub fn is_diagonal(self) -> bool {
        self as usize >= Way::STRAIGHT.len()
    }

    /// Reduces a diagonal to its left or right part. Any other direction stays as it is.
    pub fn straightened(self) -> Way {
        match self {
            Way::UpLeft | Way::DownLeft => Way::Left,
            Way::UpRight | Way::DownRight => Way::Right,
            straight => straight,
        }
    }

    pub fn turned(self, quarters_clockwise: usize) -> Way {
        let first_of_group = if self.is_diagonal() { 4 } else { 0 };
        Way::ALL[first_of_group + (self as usize + quarters_clockwise) % 4]
    }
}

/// The column and row of a cell, which may lie off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    /// Parses a column and a row, such as `3,4`.
    pub fn parse(text: &str) -> Option<Cell> {
        let (x, y) = text.split_once(',')?;
        Cell::checked(x.trim().parse().ok()?, y.trim().parse().ok()?)
    }

    pub fn new(x: i32, y: i32) -> Cell {
        Cell { x, y }
    }

    /// Makes a cell, or `None` if a coordinate is past the limit that keeps sums of coordinates within `i32`.
    pub fn checked(x: i64, y: i64) -> Option<Cell> {
        let range = -limits::MAX_COORDINATE..=limits::MAX_COORDINATE;
        if range.contains(&x) && range.contains(&y) { Some(Cell::new(x as i32, y as i32)) } else { None }
    }

    pub fn offset(self, (dx, dy): (i32, i32)) -> Cell {
        Cell::new(self.x + dx, self.y + dy)
    }

    pub fn distance_squared(self, other: Cell) -> i64 {
        i64::from(self.x - other.x).pow(2) + i64::from(self.y - other.y).pow(2)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The board's size, and which of its axes wrap around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSize {
    pub width: i32,
    pub height: i32,
    pub wrap_x: bool,
    pub wrap_y: bool,
}

impl Default for GridSize {
    fn default() -> GridSize {
        GridSize { width: 1, height: 1, wrap_x: false, wrap_y: false }
    }
}

impl GridSize {
    pub fn new(width: i64, height: i64, (wrap_x, wrap_y): (bool, bool)) -> Result<GridSize, String> {
        let sides = 1..=i64::from(limits::MAX_BOARD_SIDE_CELLS);
        if !sides.contains(&width) || !sides.contains(&height) || width * height > limits::MAX_BOARD_CELLS as i64 {
            return Err(format!(
                "a board of {width} by {height} is outside the board size limit: 1 to {} cells a side and {} in all",
                limits::MAX_BOARD_SIDE_CELLS,
                limits::MAX_BOARD_CELLS
            ));
        }
        Ok(GridSize { width: width as i32, height: height as i32, wrap_x, wrap_y })
    }

    pub fn cell_count(self) -> usize {
        (self.width * self.height) as usize
    }

    pub fn contains(self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// Brings a cell back onto the board along the axes that wrap.
    #[inline]
    pub fn wrap(self, cell: Cell) -> Cell {
        if self.contains(cell) { cell } else { self.wrap_outside(cell) }
    }

    #[cold]
    fn wrap_outside(self, cell: Cell) -> Cell {
        let axis = |coordinate: i32, size, wraps| if wraps { coordinate.rem_euclid(size) } else { coordinate };
        Cell::new(axis(cell.x, self.width, self.wrap_x), axis(cell.y, self.height, self.wrap_y))
    }

    /// The cell's index in reading order, after wrapping. Returns `None` for a cell that is off the board.
    #[inline(always)]
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        let cell = if self.contains(cell) {
            cell
        } else {
            Some(self.wrap_outside(cell)).filter(|&cell| self.contains(cell))?
        };
        Some((cell.y * self.width + cell.x) as usize)
    }

    pub fn cell_at(self, index: usize) -> Cell {
        Cell::new(index as i32 % self.width, index as i32 / self.width)
    }

    #[inline(always)]
    pub fn next(self, cell: Cell, way: Way) -> Cell {
        self.wrap(cell.offset(way.delta()))
    }

    /// The shortest offset from one cell to another, across a wrapping edge if that is shorter.
    pub fn delta(self, from: Cell, to: Cell) -> (i32, i32) {
        let axis = |d: i32, size: i32, wraps| if wraps { (d + size / 2).rem_euclid(size) - size / 2 } else { d };
        (axis(to.x - from.x, self.width, self.wrap_x), axis(to.y - from.y, self.height, self.wrap_y))
    }

    /// The indices of the cells at these offsets from `cell`, leaving out those off the board.
    pub fn indices_near(self, cell: Cell, offsets: &[(i32, i32)]) -> impl Iterator<Item = usize> {
        offsets.iter().filter_map(move |&offset| self.index_of(cell.offset(offset)))
    }

    pub fn area_where(self, predicate: impl Fn(Cell) -> bool) -> Area {
        let cells = (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)));
        let mut area = Area::with_capacity(self.cell_count());
        area.extend(cells.enumerate().filter(|&(_, cell)| predicate(cell)).map(|(index, _)| index));
        area
    }

    /// The rectangle between any two opposite corners, including them, clipped to the board.
    pub fn rectangle(self, one: Cell, other: Cell) -> Area {
        let span = |a: i32, b: i32, size: i32| a.min(b).clamp(0, size) as usize..(a.max(b) + 1).clamp(0, size) as usize;
        let columns = span(one.x, other.x, self.width);
        let mut area = Area::with_capacity(self.cell_count());
        for row in span(one.y, other.y, self.height).map(|y| y * self.width as usize) {
            area.insert_range(row + columns.start..row + columns.end);
        }
        area
    }

    /// Moves an area by an offset. Cells that leave the board are dropped, unless the board wraps.
    pub fn shifted(self, area: &Area, offset: (i32, i32)) -> Area {
        area_shifts::shifted(self, area, offset)
    }

    /// The area together with the four neighbours of each of its cells.
    pub fn grown(self, area: &Area) -> Area {
        area_shifts::with_rows_around(self, area_shifts::widened(self, area), area)
    }

    /// The area together with the eight cells around each of its cells.
    pub fn grown_around(self, area: &Area) -> Area {
        let widened = area_shifts::widened(self, area);
        area_shifts::with_rows_around(self, widened.clone(), &widened)
    }

    /// Counts each cell's neighbours at `offsets` that are in `area`, and returns the cells whose count `is_wanted`.
    pub fn with_count_near(self, area: &Area, offsets: &[(i32, i32)], is_wanted: impl Fn(usize) -> bool) -> Area {
        // Entry n holds the cells with a count of at least n + 1.
        let mut at_least = vec![Area::with_capacity(self.cell_count()); offsets.len() + 1];
        for (done, &(dx, dy)) in offsets.iter().enumerate() {
            let near = self.shifted(area, (-dx, -dy));
            for count in (1..=done).rev() {
                let mut raised = at_least[count - 1].clone();
                raised.intersect_with(&near);
                at_least[count].union_with(&raised);
            }
            at_least[0].union_with(&near);
        }
        let mut wanted = Area::with_capacity(self.cell_count());
        let mut exactly = Area::with_capacity(self.cell_count());
        exactly.insert_range(..);
        for (count, more) in at_least.into_iter().enumerate() {
            if is_wanted(count) {
                exactly.difference_with(&more);
                wanted.union_with(&exactly);
            }
            exactly = more;
        }
        wanted
    }

    /// Flood fill: the part of `area` that steps by `offsets` can reach from `starts` without leaving the area.
    pub fn flood(self, area: &Area, starts: &Area, offsets: &[(i32, i32)]) -> Area {
        let mut reached = area & starts;
        let mut pending: Vec<usize> = reached.ones().collect();
        while let Some(index) = pending.pop() {
            for next in self.indices_near(self.cell_at(index), offsets) {
                if area[next] && !reached.put(next) {
                    pending.push(next);
                }
            }
        }
        reached
    }

    /// Searches from `start` through open cells, and returns the route to the nearest goal and the cells visited.
    /// Both predicates take a cell index.
    pub fn breadth_first_search(
        self,
        start: Cell,
        ways: &[Way],
        is_open: impl Fn(usize) -> bool,
        is_goal: impl Fn(usize) -> bool,
    ) -> (Option<Route>, Area) {
        let mut visited = Area::with_capacity(self.cell_count());
        visited.extend(self.index_of(start));
        let mut queue = VecDeque::from([(start, Route { first_step: None, steps: 0 })]);
        while let Some((cell, Route { first_step, steps })) = queue.pop_front() {
            if self.index_of(cell).is_some_and(&is_goal) {
                return (Some(Route { first_step, steps }), visited);
            }
            for &way in ways {
                let next = self.next(cell, way);
                if self.index_of(next).is_some_and(|index| is_open(index) && !visited.put(index)) {
                    queue.push_back((next, Route { first_step: first_step.or(Some(way)), steps: steps + 1 }));
                }
            }
        }
        (None, visited)
    }

    /// Limits a radius of sight to the board's longer side, so that sight does not circle a wrapping board for ever.
    pub fn depth_of_sight(self, radius: i32) -> i32 {
        radius.min(self.width.max(self.height))
    }

    /// The cells within a circle that can be seen from `eye`. A cell that is not clear can be seen, but not through.
    pub fn visible_from(self, eye: Cell, radius: i32, is_clear: impl Fn(Cell) -> bool) -> Area {
        field_of_view::visible_from(self, eye, radius, is_clear)
    }
}
