//! `World`: the game's state together with the look-up tables that are derived from it.

use std::cell::RefCell;
use std::sync::Arc;

use super::grid::{Area, Cell, GridSize, Route, Way};
use super::lookup::{CellSelector, PathCache, PathQuery, SpatialIndex, Surroundings};
use super::state::{
    CellVariableId, Ending, Entity, EntityKey, EntityVariableId, HeldButton, KindId, KindSet, Offer, PlaneId, Presence,
    Random, Samples, Slot, Speed, State, Timer, Value, VariableId, total_weight,
};
use crate::limits;

/// The game's state with its look-up tables. All changes go through this type, so that the two stay consistent.
#[derive(Clone, Debug)]
pub struct World {
    state: State,
    spatial: SpatialIndex,
    path_cache: RefCell<PathCache>,
    /// The slot that `slot_of` found last. A hook usually asks for the same entity many times in a row.
    last_found_slot: std::cell::Cell<Slot>,
    leaving: Vec<Slot>,
    /// How many entities are `Presence::Gone`, and wait for the list to be compacted.
    gone_count: usize,
    /// `State::weight`, plus the weight of the entities in `leaving`.
    weight: usize,
}

impl World {
    pub fn new(state: State) -> World {
        World {
            spatial: SpatialIndex::new(&state),
            path_cache: RefCell::default(),
            last_found_slot: Slot::new(0).into(),
            weight: state.weight(),
            leaving: Vec::new(),
            gone_count: state.entities.len() - state.living().count(),
            state,
        }
    }

    /// Replaces the state between ticks. It updates the index if it can, as a new one costs more than a quick tick.
    pub fn restore(&mut self, state: &State) {
        if !self.spatial.try_update(&self.state, state) {
            *self = World::new(state.clone());
            return;
        }
        self.state.clone_from(state);
        self.gone_count = state.entities.len() - state.living().count();
        self.weight = state.weight();
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn entity(&self, slot: Slot) -> &Entity {
        &self.state.entities[slot]
    }

    #[inline]
    pub fn slot_of(&self, key: EntityKey) -> Option<Slot> {
        if self.state.entities.get(self.last_found_slot.get()).is_none_or(|last| last.key.id != key.id) {
            self.last_found_slot.set(self.state.slot_with_id(key.id)?);
        }
        let entity = self.entity(self.last_found_slot.get());
        if entity.key == key && entity.presence != Presence::Gone { Some(self.last_found_slot.get()) } else { None }
    }

    /// The slots of one kind in acting order, including benched and removed entities.
    pub fn slots_of(&self, kind: KindId) -> &[Slot] {
        self.spatial.slots_of(kind)
    }

    /// The entities of these kinds that have this presence, in acting order.
    pub fn entities_of(&self, kinds: KindSet, presence: Presence) -> impl Iterator<Item = &Entity> {
        let slots = kinds.iter().flat_map(|kind| self.slots_of(kind));
        slots.map(|&slot| self.entity(slot)).filter(move |entity| entity.presence == presence)
    }

    /// The entities of these kinds in a cell, in no fixed order.
    pub fn entities_at(&self, cell: Cell, kinds: KindSet) -> impl Iterator<Item = &Entity> {
        let index = self.state.grid_size.index_of(cell).filter(|&index| self.spatial.kinds_in(index).intersects(kinds));
        let entities = index.into_iter().flat_map(|index| self.spatial.slots_in(index)).map(|slot| self.entity(slot));
        entities.filter(move |entity| kinds.contains(entity.key.kind))
    }

    #[inline(always)]
    pub fn kinds_at(&self, cell: Cell) -> KindSet {
        self.state.grid_size.index_of(cell).map_or(KindSet::EMPTY, |index| self.spatial.kinds_in(index))
    }

    /// The kinds that are in any of the cell's four neighbours.
    #[inline]
    pub fn kinds_beside(&self, cell: Cell) -> KindSet {
        let near = |dx, dy| self.kinds_at(cell.offset((dx, dy)));
        let GridSize { width, height, .. } = self.state.grid_size;
        if !(1..width - 1).contains(&cell.x) || !(1..height - 1).contains(&cell.y) {
            return near(-1, 0) | near(1, 0) | near(0, -1) | near(0, 1);
        }
        let centre = self.cell_index(cell);
        let row = width as usize;
        let kinds = |index| self.spatial.kinds_in(index);
        kinds(centre - 1) | kinds(centre + 1) | kinds(centre - row) | kinds(centre + row)
    }

    #[inline(always)]
    pub fn is_open(&self, cell: Cell, blockers: KindSet) -> bool {
        self.state.grid_size.index_of(cell).is_some_and(|index| self.is_open_at(index, blockers))
    }

    /// Whether the cell with this index holds none of `blockers`.
    #[inline(always)]
    pub fn is_open_at(&self, index: usize, blockers: KindSet) -> bool {
        !self.spatial.kinds_in(index).intersects(blockers)
    }

    /// The index of a cell that is known to be on the board. `GridSize::index_of` also handles other cells.
    pub fn cell_index(&self, cell: Cell) -> usize {
        (cell.y * self.state.grid_size.width + cell.x) as usize
    }

    /// The view from `cell`, which must be on the board, for answering `NeighbourQuery`s.
    #[inline(always)]
    pub fn surroundings(&self, cell: Cell) -> Surroundings<'_> {
        self.spatial.surroundings(cell)
    }

    /// The kinds of everything else in the cell of an entity, which must be on the board.
    pub fn other_kinds_in_cell(&self, slot: Slot) -> KindSet {
        let Entity { key, cell, .. } = *self.entity(slot);
        let mut kinds = self.kinds_at(cell);
        if !self.spatial.has_several(self.cell_index(cell), key.kind) {
            kinds.remove(key.kind);
        }
        kinds
    }

    /// Whether another entity is in the same cell as this one.
    pub fn shares_cell(&self, slot: Slot) -> bool {
        self.spatial.shares_cell(slot)
    }

    /// Counts the tiles of these kinds, and the entities of these kinds that are on the board.
    pub fn count(&self, kinds: KindSet) -> usize {
        kinds.iter().map(|kind| self.spatial.count(kind)).sum()
    }

    /// The cells that hold a tile or entity of any of these kinds.
    pub fn area_of(&self, kinds: KindSet) -> Area {
        self.spatial.area_of(kinds, &self.state)
    }

    pub fn selected_area(&self, selector: &CellSelector) -> Arc<Area> {
        selector.to_area(&self.state, &self.spatial)
    }

    /// Finds a shortest path. Of several, it takes the one whose first step comes first in `query.ways`.
    pub fn shortest_path(&self, start: Cell, query: &PathQuery) -> Option<Route> {
        self.path_cache.borrow_mut().find_path(start, query, &self.state, &self.spatial)
    }

    /// Replaces the tile in one plane of a cell. Does nothing if the cell is off the board.
    pub fn set_tile(&mut self, plane: PlaneId, cell: Cell, kind: KindId) {
        if let Some(index) = self.state.grid_size.index_of(cell) {
            let tile = &mut self.state.tiles[plane.index() * self.state.grid_size.cell_count() + index];
            self.spatial.replace_tile(index, std::mem::replace(tile, kind), kind);
        }
    }

    /// Creates an entity. `cell` must be on the board, and `values` must have an entry for every entity variable.
    pub fn create(
        &mut self,
        kind: KindId,
        cell: Cell,
        heading: Option<Way>,
        values: &[Value],
    ) -> Result<EntityKey, String> {
        let count = self.state.entities.len() - self.gone_count + 1;
        if count > limits::MAX_ENTITIES {
            return Err(format!("past the limit of {} entities", limits::MAX_ENTITIES));
        }
        if count * values.len() > limits::MAX_ENTITY_VALUES {
            return Err(format!("past the state limit of {} entity variables in all", limits::MAX_ENTITY_VALUES));
        }
        self.replace_weight(0, total_weight(values))?;
        let key = EntityKey { kind, id: self.state.next_id };
        self.state.next_id = key.id.checked_add(1).ok_or("past the limit of 2^32 entities created in one game")?;
        self.spatial.add_slot(kind);
        let slot = self.state.entities.push(Entity::new(key, cell, heading));
        self.spatial.enter(self.cell_index(cell), slot);
        self.state.entity_values.extend_from_slice(values);
        Ok(key)
    }

    pub fn remove(&mut self, slot: Slot) {
        self.leave_cell(slot, Presence::Leaving);
        self.stop_timers_of(self.entity(slot).key);
        self.leaving.push(slot);
    }

    pub fn bench(&mut self, slot: Slot) {
        self.leave_cell(slot, Presence::Benched);
    }

    /// Returns an entity to its home cell with this heading and these variables, its kind's speed and no timers.
    pub fn reset(&mut self, slot: Slot, heading: Option<Way>, values: &[Value]) -> Result<(), String> {
        self.replace_weight(total_weight(&self.state.values_of(slot).raw), total_weight(values))?;
        self.place(slot, self.entity(slot).home);
        self.stop_timers_of(self.entity(slot).key);
        let entity = &mut self.state.entities[slot];
        entity.heading = heading;
        entity.speed = None;
        self.state.entity_values[slot.index() * values.len()..][..values.len()].clone_from_slice(values);
        Ok(())
    }

    /// Sets the heading of an entity that stands on a cell. Returns the next cell that way, if that cell is open.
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

    /// Moves an entity along its heading, at most to the next cell. Returns whether it now occupies another cell.
    pub fn advance(&mut self, slot: Slot, kind_speed: Speed) -> bool {
        let entity = &mut self.state.entities[slot];
        let cell = entity.advance_position(kind_speed, self.state.grid_size);
        let changed = cell != entity.cell;
        if changed {
            self.change_cell(slot, cell);
        }
        changed
    }

    /// Teleports an entity, even a benched one, to a cell on the board. It does not glide, or meet others on the way.
    pub fn place(&mut self, slot: Slot, cell: Cell) {
        self.leave_cell(slot, Presence::OnBoard);
        let entity = &mut self.state.entities[slot];
        entity.position = cell.into();
        entity.cell = cell;
        entity.came_from = cell;
        entity.carry = 0;
        entity.pushed = false;
        self.spatial.enter(self.cell_index(cell), slot);
    }

    /// Teleports an entity to the exact position and heading of `carrier`, so that at equal speeds they move as one.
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
        self.spatial.leave(self.cell_index(old), slot);
        self.spatial.enter(self.cell_index(cell), slot);
    }

    /// Gives access to an entity's fields. Do not change its cell, position or presence, or the index goes stale.
    pub fn entity_mut(&mut self, slot: Slot) -> &mut Entity {
        &mut self.state.entities[slot]
    }

    pub fn set_value(&mut self, variable: VariableId, value: Value) -> Result<(), String> {
        self.replace_weight(self.state.values[variable].weight(), value.weight())?;
        self.state.values[variable] = value;
        Ok(())
    }

    pub fn set_entity_value(&mut self, slot: Slot, variable: EntityVariableId, value: Value) -> Result<(), String> {
        self.replace_weight(self.state.values_of(slot)[variable].weight(), value.weight())?;
        self.state.entity_values[slot.index() * self.state.values_per_entity + variable.index()] = value;
        Ok(())
    }

    fn replace_weight(&mut self, old: usize, new: usize) -> Result<(), String> {
        let weight = self.weight - old + new;
        if weight > limits::MAX_STATE_ITEMS {
            return Err(format!("past the state limit of {} items in all variables together", limits::MAX_STATE_ITEMS));
        }
        self.weight = weight;
        Ok(())
    }

    /// The values of a cell variable, by cell index.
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

    /// Ends the game, unless it has already ended.
    pub fn end(&mut self, ending: Ending) {
        self.state.ending.get_or_insert(ending);
    }

    /// Lets an ended game run again, for a win that leads on to another board.
    pub fn clear_ending(&mut self) {
        self.state.ending = None;
    }

    pub fn set_offer(&mut self, offer: Option<Offer>) {
        self.state.offer = offer.map(Arc::new);
    }

    pub fn set_carried_at_start(&mut self, values: Option<Arc<[Value]>>) {
        self.state.carried_at_start = values;
    }

    pub fn set_music_event(&mut self, name: &str) {
        self.state.music_event = Some(name.into());
    }

    pub fn timer(&self, owner: Option<EntityKey>, hook: &str) -> Option<&Timer> {
        self.find_timer(owner, hook).ok().map(|index| &self.state.timers[index])
    }

    /// Starts a timer. It replaces any timer with the same owner and hook.
    pub fn start_timer(&mut self, timer: Timer) -> Result<(), String> {
        match self.find_timer(timer.owner, &timer.hook) {
            Ok(index) => self.state.timers[index] = timer,
            Err(_) if self.state.timers.len() >= limits::MAX_TIMERS => {
                return Err(format!("past the limit of {} timers", limits::MAX_TIMERS));
            }
            Err(index) => self.state.timers.insert(index, timer),
        }
        Ok(())
    }

    pub fn stop_timer(&mut self, owner: Option<EntityKey>, hook: &str) {
        if let Ok(index) = self.find_timer(owner, hook) {
            self.state.timers.remove(index);
        }
    }

    pub fn pause_timer(&mut self, owner: Option<EntityKey>, hook: &str, paused: bool) {
        if let Ok(index) = self.find_timer(owner, hook) {
            self.state.timers[index].paused = paused;
        }
    }

    pub fn count_timers_down(&mut self) {
        for timer in self.state.timers.iter_mut().filter(|timer| !timer.paused) {
            timer.left = timer.left.saturating_sub(1);
        }
    }

    fn stop_timers_of(&mut self, owner: EntityKey) {
        let timers = &mut self.state.timers;
        let up_to = |id| timers.partition_point(|timer| timer.owner.is_none_or(|owner| u64::from(owner.id) < id));
        let range = up_to(u64::from(owner.id))..up_to(u64::from(owner.id) + 1);
        timers.drain(range);
    }

    fn find_timer(&self, owner: Option<EntityKey>, hook: &str) -> Result<usize, usize> {
        self.state.timers.binary_search_by_key(&(owner.map(|owner| owner.id), hook), Timer::sort_key)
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

    /// Finishes removing the entities that were removed in this step. This may change the slots of the others.
    pub fn finish_removals(&mut self) {
        self.gone_count += self.leaving.len();
        for slot in self.leaving.drain(..) {
            self.state.entities[slot].presence = Presence::Gone;
            let count = self.state.values_per_entity;
            for value in &mut self.state.entity_values[slot.index() * count..][..count] {
                self.weight -= std::mem::take(value).weight();
            }
        }
        // Compacting rebuilds the index, so it waits until enough entities are gone.
        if self.gone_count > 16 + self.state.entities.len() / 3 {
            let state = &mut self.state;
            state.entity_values = state.living().flat_map(|(slot, _)| state.values_of(slot)).cloned().collect();
            state.entities.retain(Entity::is_alive);
            self.spatial = SpatialIndex::new(state);
            self.path_cache.take();
            self.gone_count = 0;
        }
    }

    fn leave_cell(&mut self, slot: Slot, new_presence: Presence) {
        if self.entity(slot).is_on_board() {
            self.spatial.leave(self.cell_index(self.entity(slot).cell), slot);
        }
        self.state.entities[slot].presence = new_presence;
    }
}
