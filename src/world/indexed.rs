//! The state together with its look-up tables.

use std::cell::RefCell;
use std::sync::Arc;

use super::entity::{Entity, EntityKey, Presence};
use super::geometry::{Cell, GridSize, Way};
use super::ids::{CellVariableId, EntityVariableId, PlaneId, Slot, VariableId};
use super::index::SpatialIndex;
use super::kinds::{KindId, KindSet};
use super::neighbour_query::Surroundings;
use super::offer::Offer;
use super::path_queries::KnownPathQueries;
use super::random::Random;
use super::samples::Samples;
use super::state::{Ending, HeldButton, State};
use super::value::Value;
use crate::limits;

/// The state with its look-up tables. All changes go through here, so that the two stay in step.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) state: State,
    pub(super) index: SpatialIndex,
    /// They go by the index's counts, and so begin anew with it.
    pub(super) path_queries: RefCell<KnownPathQueries>,
    /// A hook mostly asks for the same entity again and again.
    latest_found: std::cell::Cell<Slot>,
    leaving: Vec<Slot>,
    pub(super) removed: usize,
    /// `State::weight`, with that of the entities that are leaving.
    pub(super) weight: usize,
}

impl World {
    pub fn new(state: State) -> World {
        let removed = state.entities.len() - state.living().count();
        World {
            index: SpatialIndex::new(&state),
            path_queries: RefCell::default(),
            latest_found: Slot::new(0).into(),
            weight: state.weight(),
            state,
            leaving: Vec::new(),
            removed,
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn entity(&self, slot: Slot) -> &Entity {
        &self.state.entities[slot]
    }

    #[inline]
    pub fn slot_of(&self, key: EntityKey) -> Option<Slot> {
        if self.state.entities.get(self.latest_found.get()).is_none_or(|latest| latest.key.id != key.id) {
            self.latest_found.set(self.state.slot_with_id(key.id)?);
        }
        let entity = self.entity(self.latest_found.get());
        if entity.key == key && entity.presence != Presence::Gone { Some(self.latest_found.get()) } else { None }
    }

    /// In acting order, benched and removed entities included.
    pub fn slots_of(&self, kind: KindId) -> &[Slot] {
        self.index.slots_of(kind)
    }

    /// In acting order.
    pub fn entities_of(&self, kinds: KindSet, presence: Presence) -> impl Iterator<Item = &Entity> {
        let slots = kinds.iter().flat_map(|kind| self.slots_of(kind));
        slots.map(|&slot| self.entity(slot)).filter(move |entity| entity.presence == presence)
    }

    /// In no fixed order.
    pub fn entities_at(&self, cell: Cell, kinds: KindSet) -> impl Iterator<Item = &Entity> {
        let number = self.state.grid_size.number(cell).filter(|&number| self.index.kinds_in(number).meets(kinds));
        let entities = number.into_iter().flat_map(|number| self.index.slots_in(number)).map(|slot| self.entity(slot));
        entities.filter(move |entity| kinds.contains(entity.key.kind))
    }

    #[inline(always)]
    pub fn kinds_at(&self, cell: Cell) -> KindSet {
        self.state.grid_size.number(cell).map_or(KindSet::EMPTY, |number| self.index.kinds_in(number))
    }

    /// The kinds in the four neighbours together.
    #[inline]
    pub fn kinds_beside(&self, cell: Cell) -> KindSet {
        let at = |dx, dy| self.kinds_at(cell.offset((dx, dy)));
        let GridSize { width, height, .. } = self.state.grid_size;
        if !(1..width - 1).contains(&cell.x) || !(1..height - 1).contains(&cell.y) {
            return at(-1, 0) | at(1, 0) | at(0, -1) | at(0, 1);
        }
        let number = self.number_of(cell);
        let row = width as usize;
        let kinds = |number| self.index.kinds_in(number);
        kinds(number - 1) | kinds(number + 1) | kinds(number - row) | kinds(number + row)
    }

    #[inline(always)]
    pub fn is_open(&self, cell: Cell, blockers: KindSet) -> bool {
        self.state.grid_size.number(cell).is_some_and(|number| self.is_open_at(number, blockers))
    }

    /// For a cell of the board.
    #[inline(always)]
    pub fn surroundings(&self, cell: Cell) -> Surroundings<'_> {
        self.index.surroundings(cell)
    }

    /// The kinds in the cell of an entity on the board, as they would be without it.
    pub fn kinds_with(&self, slot: Slot) -> KindSet {
        let Entity { key, cell, .. } = *self.entity(slot);
        let mut kinds = self.kinds_at(cell);
        if !self.index.has_several(self.number_of(cell), key.kind) {
            kinds.remove(key.kind);
        }
        kinds
    }

    /// Whether another entity shares this one's cell.
    pub fn has_company(&self, slot: Slot) -> bool {
        self.index.has_company(slot)
    }

    /// Tiles, and entities on the board.
    pub fn count(&self, kinds: KindSet) -> usize {
        kinds.iter().map(|kind| self.index.count(kind)).sum()
    }

    /// Does nothing off the board.
    pub fn set_tile(&mut self, plane: PlaneId, cell: Cell, kind: KindId) {
        if let Some(number) = self.state.grid_size.number(cell) {
            let old =
                std::mem::replace(&mut self.state.tiles[plane.index() * self.state.grid_size.area() + number], kind);
            self.index.replace_tile(number, old, kind);
        }
    }

    /// `cell` is on the board, and `values` has an entry for every entity variable.
    pub fn create(
        &mut self,
        kind: KindId,
        cell: Cell,
        heading: Option<Way>,
        values: &[Value],
    ) -> Result<EntityKey, String> {
        let count = self.state.entities.len() - self.removed + 1;
        if count > limits::ENTITIES {
            return Err(format!("past the limit of {} entities", limits::ENTITIES));
        }
        if count * values.len() > limits::ENTITY_VALUES {
            return Err(format!("past the state limit of {} entity variables in all", limits::ENTITY_VALUES));
        }
        self.trade_weight(0, weight_of(values))?;
        let key = EntityKey { kind, id: self.state.next_id };
        self.state.next_id = key.id.checked_add(1).ok_or("past the limit of 2^32 entities created in one game")?;
        self.index.add_slot(kind);
        let slot = self.state.entities.push(Entity::new(key, cell, heading));
        self.index.enter(self.number_of(cell), slot);
        self.state.entity_values.extend_from_slice(values);
        Ok(key)
    }

    pub fn remove(&mut self, slot: Slot) {
        self.lift(slot, Presence::Leaving);
        self.stop_timers_of(self.entity(slot).key);
        self.leaving.push(slot);
    }

    pub fn bench(&mut self, slot: Slot) {
        self.lift(slot, Presence::Benched);
    }

    /// Makes an entity as it was when it was created.
    pub fn reset(&mut self, slot: Slot, heading: Option<Way>, values: &[Value]) -> Result<(), String> {
        self.trade_weight(weight_of(&self.state.values_of(slot).raw), weight_of(values))?;
        self.place(slot, self.entity(slot).home);
        self.stop_timers_of(self.entity(slot).key);
        let entity = &mut self.state.entities[slot];
        entity.heading = heading;
        entity.speed = None;
        self.state.entity_values[slot.index() * values.len()..][..values.len()].clone_from_slice(values);
        Ok(())
    }

    /// For the fields that no table depends on: not the cell, position or presence.
    pub fn entity_mut(&mut self, slot: Slot) -> &mut Entity {
        &mut self.state.entities[slot]
    }

    pub fn set_value(&mut self, variable: VariableId, value: Value) -> Result<(), String> {
        self.trade_weight(self.state.values[variable].weight(), value.weight())?;
        self.state.values[variable] = value;
        Ok(())
    }

    pub fn set_entity_value(&mut self, slot: Slot, variable: EntityVariableId, value: Value) -> Result<(), String> {
        self.trade_weight(self.state.values_of(slot)[variable].weight(), value.weight())?;
        self.state.entity_values[slot.index() * self.state.values_per_entity + variable.index()] = value;
        Ok(())
    }

    fn trade_weight(&mut self, old: usize, new: usize) -> Result<(), String> {
        let weight = self.weight - old + new;
        if weight > limits::HELD_ITEMS {
            return Err(format!("past the state limit of {} items in all variables together", limits::HELD_ITEMS));
        }
        self.weight = weight;
        Ok(())
    }

    /// By the number of the cell.
    pub fn cell_values_mut(&mut self, variable: CellVariableId) -> &mut [i32] {
        self.state.cell_values[variable].numbers_mut()
    }

    pub fn set_held_buttons(&mut self, buttons: Vec<HeldButton>) {
        self.state.held_buttons = buttons;
    }

    pub fn samples_mut(&mut self) -> &mut [Samples] {
        &mut self.state.samples
    }

    pub fn set_random(&mut self, random: Random) {
        self.state.random = random;
    }

    /// The first ending stands.
    pub fn end(&mut self, ending: Ending) {
        self.state.ending.get_or_insert(ending);
    }

    /// For a win that leads on to another board.
    pub fn take_back_ending(&mut self) {
        self.state.ending = None;
    }

    pub fn set_offer(&mut self, offer: Option<Offer>) {
        self.state.offer = offer.map(Arc::new);
    }

    pub fn set_music_event(&mut self, name: &str) {
        self.state.music_event = Some(name.into());
    }

    pub fn begin_tick(&mut self) {
        self.state.tick += 1;
        self.begin_step();
    }

    pub fn begin_step(&mut self) {
        for entity in &mut self.state.entities {
            entity.came_from = entity.cell;
        }
    }

    /// Lets go of the entities that were removed. Slots may change.
    pub fn settle(&mut self) {
        self.removed += self.leaving.len();
        for slot in self.leaving.drain(..) {
            self.state.entities[slot].presence = Presence::Gone;
            let count = self.state.values_per_entity;
            for value in &mut self.state.entity_values[slot.index() * count..][..count] {
                self.weight -= std::mem::take(value).weight();
            }
        }
        // Compacting rebuilds the tables, so it waits until that is worth it.
        if self.removed > 16 + self.state.entities.len() / 3 {
            let state = &mut self.state;
            state.entity_values = state.living().flat_map(|(slot, _)| state.values_of(slot)).cloned().collect();
            state.entities.retain(Entity::is_alive);
            self.index = SpatialIndex::new(state);
            self.path_queries.take();
            self.removed = 0;
        }
    }

    pub(super) fn lift(&mut self, slot: Slot, presence: Presence) {
        if self.entity(slot).is_on_board() {
            self.index.leave(self.number_of(self.entity(slot).cell), slot);
        }
        self.state.entities[slot].presence = presence;
    }

    /// For a cell that is known to be on the board.
    pub fn number_of(&self, cell: Cell) -> usize {
        (cell.y * self.state.grid_size.width + cell.x) as usize
    }
}

fn weight_of(values: &[Value]) -> usize {
    values.iter().map(Value::weight).sum()
}
