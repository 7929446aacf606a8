//! Takes a world to another state without building its look-up tables anew, which would cost more than a quick tick.

use super::entity::Entity;
use super::indexed::World;
use super::state::State;

impl World {
    /// For between ticks.
    pub fn restore(&mut self, wanted: &State) {
        if !self.has_slots_of(wanted) {
            *self = World::new(wanted.clone());
            return;
        }
        if !self.state.has_tiles(&wanted.tiles) {
            let tiles = self.state.tiles.iter().zip(&wanted.tiles).enumerate();
            for (at, (&old, &new)) in tiles.filter(|(_, (old, new))| old != new) {
                self.index.replace_tile(at % wanted.grid_size.area(), old, new);
            }
        }
        let place_of = |entity: &Entity| wanted.grid_size.number(entity.cell).filter(|_| entity.is_on_board());
        for ((slot, old), new) in self.state.entities.iter_enumerated().zip(&wanted.entities) {
            if (old.cell, old.presence) == (new.cell, new.presence) {
                continue;
            }
            if let Some(number) = place_of(old) {
                self.index.leave(number, slot);
            }
            if let Some(number) = place_of(new) {
                self.index.enter(number, slot);
            }
        }
        self.state.clone_from(wanted);
        self.removed = wanted.entities.len() - wanted.living().count();
        self.weight = wanted.weight();
    }

    /// Whether the state has the same board, and the same kind in each slot.
    fn has_slots_of(&self, other: &State) -> bool {
        let own = &self.state;
        own.grid_size == other.grid_size
            && own.entities.len() == other.entities.len()
            && own.entities.iter().zip(&other.entities).all(|(a, b)| a.key.kind == b.key.kind)
    }
}
