//! Moving entities.

use super::entity::{Entity, Presence};
use super::geometry::{Cell, Way};
use super::ids::Slot;
use super::indexed::World;
use super::kinds::KindSet;
use super::position::{Position, Speed, UNITS_PER_CELL};

impl World {
    /// Turns an entity that stands on a cell, and gives the next cell that way if it is open to it.
    #[inline(always)]
    pub fn face(&mut self, slot: Slot, way: Way, blockers: KindSet) -> Option<Cell> {
        self.state.entities[slot].heading = Some(way);
        let next = self.state.grid_size.next(self.state.entities[slot].cell, way);
        if self.is_open(next, blockers) { Some(next) } else { None }
    }

    /// Moves an entity at once into the cell that `face` found open.
    #[inline(always)]
    pub fn hop(&mut self, slot: Slot, cell: Cell) {
        self.state.entities[slot].position = cell.into();
        self.change_cell(slot, cell);
    }

    /// Moves an entity along its heading, no further than the next cell. Says whether it now occupies another cell.
    pub fn advance(&mut self, slot: Slot, kind_speed: Speed) -> bool {
        let grid_size = self.state.grid_size;
        let entity = &mut self.state.entities[slot];
        let Some((dx, dy)) = entity.heading.map(Way::delta) else { return false };
        let past_cell = (entity.position.x * dx + entity.position.y * dy).rem_euclid(UNITS_PER_CELL);
        let wanted = i32::from(entity.speed.unwrap_or(kind_speed).0) + i32::from(entity.carry);
        let distance = wanted.min(UNITS_PER_CELL - past_cell);
        entity.carry = (wanted - distance).min(UNITS_PER_CELL) as u16;
        // Wrapping applies even if a reload switched it off during the step.
        let wrap = |at: i32, size: i32| if (0..size).contains(&at) { at } else { at.rem_euclid(size) };
        entity.position = Position {
            x: wrap(entity.position.x + dx * distance, grid_size.width * UNITS_PER_CELL),
            y: wrap(entity.position.y + dy * distance, grid_size.height * UNITS_PER_CELL),
        };
        let Cell { x, y } = entity.position.cell();
        let cell = Cell::new(wrap(x, grid_size.width), wrap(y, grid_size.height));
        let changed = cell != entity.cell;
        if changed {
            self.change_cell(slot, cell);
        }
        changed
    }

    /// A jump to a cell of the board, with no glide and no swap. Brings a benched entity back into play.
    pub fn place(&mut self, slot: Slot, cell: Cell) {
        self.lift(slot, Presence::OnBoard);
        let entity = &mut self.state.entities[slot];
        entity.position = cell.into();
        entity.cell = cell;
        entity.came_from = cell;
        entity.carry = 0;
        entity.pushed = false;
        self.index.enter(self.number_of(cell), slot);
    }

    /// A jump to exactly where another entity is, taking its heading, so that at one speed the two move as one.
    pub fn place_on(&mut self, slot: Slot, carrier: Slot) {
        let Entity { cell, position, heading, carry, .. } = *self.entity(carrier);
        self.place(slot, cell);
        let entity = &mut self.state.entities[slot];
        entity.position = position;
        entity.heading = heading;
        entity.carry = carry;
    }

    #[inline(always)]
    fn change_cell(&mut self, slot: Slot, cell: Cell) {
        let old = std::mem::replace(&mut self.state.entities[slot].cell, cell);
        self.index.leave(self.number_of(old), slot);
        self.index.enter(self.number_of(cell), slot);
    }
}
