//! Entities, which stand or move on the board, with their positions between cells and their speeds.

use super::kinds::KindId;
use crate::world::grid::{Cell, GridSize, Way};

/// Identifies one entity for a whole game: ids are never reused, and kinds never change. Keys sort in acting order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityKey {
    pub kind: KindId,
    pub id: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entity {
    pub key: EntityKey,
    pub presence: Presence,
    pub position: Position,
    /// The cell under the entity's centre.
    pub cell: Cell,
    /// The entity's cell at the start of the latest tick or step, or the cell where it has been placed since.
    pub came_from: Cell,
    /// The cell where the entity was created.
    pub home: Cell,
    pub heading: Option<Way>,
    /// A speed that a script has set, which overrides the speed of the entity's kind.
    pub speed: Option<Speed>,
    /// The distance, in position units, that was left over on stopping at a cell. It is added in the next tick.
    pub carry: u16,
    /// Whether a hook has told the entity to leave its cell, which it then does in place of its next decision.
    pub pushed: bool,
}

impl Entity {
    pub fn new(key: EntityKey, cell: Cell, heading: Option<Way>) -> Entity {
        Entity {
            key,
            presence: Presence::OnBoard,
            position: cell.into(),
            cell,
            came_from: cell,
            home: cell,
            heading,
            speed: None,
            carry: 0,
            pushed: false,
        }
    }

    pub fn is_on_board(&self) -> bool {
        self.presence == Presence::OnBoard
    }

    /// Whether the entity keeps moving without a decision, because it was pushed or is between two cells.
    pub fn is_under_way(&self) -> bool {
        self.pushed || !self.position.is_aligned()
    }

    pub fn is_alive(&self) -> bool {
        matches!(self.presence, Presence::OnBoard | Presence::Benched)
    }

    /// Moves `position` along the heading for one tick, at most to the next cell, and returns the cell now under it.
    #[inline(always)]
    pub fn advance_position(&mut self, kind_speed: Speed, size: GridSize) -> Cell {
        let Some((dx, dy)) = self.heading.map(Way::delta) else { return self.cell };
        let past_cell = (self.position.x * dx + self.position.y * dy).rem_euclid(UNITS_PER_CELL);
        let wanted = i32::from(self.speed.unwrap_or(kind_speed).0) + i32::from(self.carry);
        let distance = wanted.min(UNITS_PER_CELL - past_cell);
        self.carry = (wanted - distance).min(UNITS_PER_CELL) as u16;
        // Both axes always wrap here, because a reload may have switched wrapping off in the middle of a step.
        let wrap = |value: i32, end: i32| if (0..end).contains(&value) { value } else { value.rem_euclid(end) };
        self.position = Position {
            x: wrap(self.position.x + dx * distance, size.width * UNITS_PER_CELL),
            y: wrap(self.position.y + dy * distance, size.height * UNITS_PER_CELL),
        };
        let Cell { x, y } = self.position.cell();
        Cell::new(wrap(x, size.width), wrap(y, size.height))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    OnBoard,
    /// Off the board until it is placed again. The entity keeps its id and its turn in the acting order.
    Benched,
    /// Removed during this tick, and still readable until the tick ends.
    Leaving,
    Gone,
}

pub const TICKS_PER_SECOND: u32 = 60;
pub const PIXELS_PER_CELL: i32 = 16;
/// Positions are whole numbers of units, so that fractional speeds need no floats.
const UNITS_PER_PIXEL: i32 = 256;
pub const UNITS_PER_CELL: i32 = PIXELS_PER_CELL * UNITS_PER_PIXEL;

/// The top-left corner of an entity, in units of 1/256 of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    /// The position in cells, with the fraction of a cell that it lies past one.
    pub fn in_cells(self) -> (f64, f64) {
        (f64::from(self.x) / f64::from(UNITS_PER_CELL), f64::from(self.y) / f64::from(UNITS_PER_CELL))
    }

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
        Position { x: cell.x.saturating_mul(UNITS_PER_CELL), y: cell.y.saturating_mul(UNITS_PER_CELL) }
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
