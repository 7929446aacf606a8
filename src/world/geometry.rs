//! Cells, directions and the shape of the board.

use std::fmt;

use serde::{Deserialize, Serialize};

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

    /// A diagonal's sideways part. Any other direction stays as it is.
    pub fn straightened(self) -> Way {
        match self {
            Way::UpLeft | Way::DownLeft => Way::Left,
            Way::UpRight | Way::DownRight => Way::Right,
            straight => straight,
        }
    }

    pub fn turned(self, quarters_clockwise: usize) -> Way {
        let first_of_its_four = if self.is_diagonal() { 4 } else { 0 };
        Way::ALL[first_of_its_four + (self as usize + quarters_clockwise) % 4]
    }
}

/// A place on or off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    /// A column and a row, such as `3,4`.
    pub fn parse(text: &str) -> Option<Cell> {
        let (x, y) = text.split_once(',')?;
        Cell::checked(x.trim().parse().ok()?, y.trim().parse().ok()?)
    }

    pub fn new(x: i32, y: i32) -> Cell {
        Cell { x, y }
    }

    /// `None` when a coordinate is past the limit, which keeps all sums of coordinates within `i32`.
    pub fn checked(x: i64, y: i64) -> Option<Cell> {
        let range = -limits::COORDINATE..=limits::COORDINATE;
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
        let sides = 1..=i64::from(limits::BOARD_SIDE);
        if !sides.contains(&width) || !sides.contains(&height) || width * height > limits::BOARD_CELLS as i64 {
            return Err(format!(
                "a board of {width} by {height} is outside the board size limit: 1 to {} cells a side and {} in all",
                limits::BOARD_SIDE,
                limits::BOARD_CELLS
            ));
        }
        Ok(GridSize { width: width as i32, height: height as i32, wrap_x, wrap_y })
    }

    pub fn area(self) -> usize {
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
        let axis = |at: i32, size, wraps| if wraps { at.rem_euclid(size) } else { at };
        Cell::new(axis(cell.x, self.width, self.wrap_x), axis(cell.y, self.height, self.wrap_y))
    }

    /// The cell's number in reading order, or `None` off the board.
    #[inline(always)]
    pub fn number(self, cell: Cell) -> Option<usize> {
        let cell = if self.contains(cell) {
            cell
        } else {
            Some(self.wrap_outside(cell)).filter(|&cell| self.contains(cell))?
        };
        Some((cell.y * self.width + cell.x) as usize)
    }

    pub fn cell(self, number: usize) -> Cell {
        Cell::new(number as i32 % self.width, number as i32 / self.width)
    }

    #[inline(always)]
    pub fn next(self, cell: Cell, way: Way) -> Cell {
        self.wrap(cell.offset(way.delta()))
    }

    /// The shortest offset from one cell to another, across the edge where that is nearer.
    pub fn delta(self, from: Cell, to: Cell) -> (i32, i32) {
        let axis = |d: i32, size: i32, wraps| if wraps { (d + size / 2).rem_euclid(size) - size / 2 } else { d };
        (axis(to.x - from.x, self.width, self.wrap_x), axis(to.y - from.y, self.height, self.wrap_y))
    }
}
