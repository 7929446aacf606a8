//! Positions between cells, and moving entities.

use super::{Cell, Entity, KindSet, Presence, Way, World};

pub const PIXELS_PER_CELL: i32 = 16;
/// Positions are whole numbers of units, so that fractional speeds need no floats.
pub const UNITS_PER_PIXEL: i32 = 256;
pub const UNITS_PER_CELL: i32 = PIXELS_PER_CELL * UNITS_PER_PIXEL;

/// An entity's top-left corner, in units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    pub fn is_aligned(self) -> bool {
        (self.x | self.y) % UNITS_PER_CELL == 0
    }

    /// Whether a mover here can head that way without leaving the line between two cells.
    pub fn allows(self, heading: Option<Way>) -> bool {
        match heading {
            None => self.is_aligned(),
            Some(Way::Left | Way::Right) => self.y % UNITS_PER_CELL == 0,
            Some(Way::Up | Way::Down) => self.x % UNITS_PER_CELL == 0,
        }
    }

    /// The cell under the centre, before wrapping.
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

/// Units per tick, at most one cell.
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

impl World {
    /// Turns an entity that stands on a cell, and gives the next cell that way if it is open to it.
    #[inline(always)]
    pub fn face(&mut self, slot: usize, way: Way, blockers: KindSet) -> Option<Cell> {
        self.state.entities[slot].heading = Some(way);
        let next = self.state.shape.next(self.state.entities[slot].cell, way);
        self.is_open(next, blockers).then_some(next)
    }

    /// Moves an entity at once into the cell that `face` found open.
    #[inline(always)]
    pub fn hop(&mut self, slot: usize, cell: Cell) {
        self.state.entities[slot].position = cell.into();
        self.change_cell(slot, cell);
    }

    /// Moves an entity along its heading, no further than the next cell. Says whether it now occupies another cell.
    pub fn advance(&mut self, slot: usize, kind_speed: Speed) -> bool {
        let shape = self.state.shape;
        let entity = &mut self.state.entities[slot];
        let Some((dx, dy)) = entity.heading.map(Way::delta) else { return false };
        let past_cell = (entity.position.x * dx + entity.position.y * dy).rem_euclid(UNITS_PER_CELL);
        let wanted = i32::from(entity.speed.unwrap_or(kind_speed).0) + i32::from(entity.carry);
        let distance = wanted.min(UNITS_PER_CELL - past_cell);
        entity.carry = (wanted - distance).min(UNITS_PER_CELL) as u16;
        // Wrapping applies even if a reload switched it off during the step.
        let wrap = |at: i32, size: i32| if (0..size).contains(&at) { at } else { at.rem_euclid(size) };
        entity.position = Position {
            x: wrap(entity.position.x + dx * distance, shape.width * UNITS_PER_CELL),
            y: wrap(entity.position.y + dy * distance, shape.height * UNITS_PER_CELL),
        };
        let Cell { x, y } = entity.position.cell();
        let cell = Cell::new(wrap(x, shape.width), wrap(y, shape.height));
        let changed = cell != entity.cell;
        if changed {
            self.change_cell(slot, cell);
        }
        changed
    }

    /// A jump to a cell of the board, with no glide and no swap. Brings a benched entity back into play.
    pub fn place(&mut self, slot: usize, cell: Cell) {
        self.lift(slot, Presence::OnBoard);
        let entity = &mut self.state.entities[slot];
        (entity.position, entity.cell, entity.came_from) = (cell.into(), cell, cell);
        (entity.carry, entity.pushed) = (0, false);
        self.index.enter(self.number_of(cell), slot);
    }

    /// A jump to exactly where another entity is, taking its heading, so that at one speed the two move as one.
    pub fn place_on(&mut self, slot: usize, carrier: usize) {
        let Entity { cell, position, heading, carry, .. } = *self.entity(carrier);
        self.place(slot, cell);
        let entity = &mut self.state.entities[slot];
        (entity.position, entity.heading, entity.carry) = (position, heading, carry);
    }

    #[inline(always)]
    fn change_cell(&mut self, slot: usize, cell: Cell) {
        let old = std::mem::replace(&mut self.state.entities[slot].cell, cell);
        self.index.leave(self.number_of(old), slot);
        self.index.enter(self.number_of(cell), slot);
    }
}
