//! Positions between cells, and speeds.

use super::geometry::{Cell, Way};

pub const TICKS_PER_SECOND: u32 = 60;
pub const PIXELS_PER_CELL: i32 = 16;
/// Positions are whole numbers of units, so that fractional speeds need no floats.
pub const UNITS_PER_PIXEL: i32 = 256;
pub const UNITS_PER_CELL: i32 = PIXELS_PER_CELL * UNITS_PER_PIXEL;

/// The top-left corner of an entity, in units of 1/256 of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    pub fn is_aligned(self) -> bool {
        (self.x | self.y) % UNITS_PER_CELL == 0
    }

    /// Whether an entity at this position can take the heading without leaving the line between two cells.
    pub fn allows(self, heading: Option<Way>) -> bool {
        match heading {
            Some(Way::Left | Way::Right) => self.y % UNITS_PER_CELL == 0,
            Some(Way::Up | Way::Down) => self.x % UNITS_PER_CELL == 0,
            _ => self.is_aligned(),
        }
    }

    /// The cell under the entity's centre, before wrapping.
    pub fn cell(self) -> Cell {
        Cell::new((self.x + UNITS_PER_CELL / 2) / UNITS_PER_CELL, (self.y + UNITS_PER_CELL / 2) / UNITS_PER_CELL)
    }

    pub fn pixels(self) -> (i32, i32) {
        (self.x / UNITS_PER_PIXEL, self.y / UNITS_PER_PIXEL)
    }
}

impl From<Cell> for Position {
    fn from(cell: Cell) -> Position {
        Position { x: cell.x * UNITS_PER_CELL, y: cell.y * UNITS_PER_CELL }
    }
}

/// A speed in position units per tick. It is at most one cell per tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(pub u16);

impl Speed {
    pub fn from_pixels(pixels: f64) -> Result<Speed, String> {
        if !(0.0..=f64::from(PIXELS_PER_CELL)).contains(&pixels) {
            return Err(format!("a speed is from 0 to {PIXELS_PER_CELL} pixels a tick, not {pixels}"));
        }
        Ok(Speed((pixels * f64::from(UNITS_PER_PIXEL)).round() as u16))
    }

    pub fn pixels(self) -> f64 {
        f64::from(self.0) / f64::from(UNITS_PER_PIXEL)
    }
}
