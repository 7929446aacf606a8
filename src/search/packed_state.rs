//! Stores a state in little memory, as its differences from an earlier state.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::world::{Cell, Entity, KindId, Presence, Random, State, Value, Way};

/// An estimate of what the allocator adds to all the lists of a state.
const STATE_OVERHEAD_BYTES: usize = 256;
/// A state is stored whole unless its changes are at least this many times smaller than its base state.
const MIN_COMPRESSION_RATIO: usize = 4;

/// A delta-compressed state. It may lose what no trial reads: plots, music, held buttons and `Entity::came_from`.
pub struct PackedState {
    base: Arc<BaseState>,
    tick: u64,
    random: u64,
    changes: Box<[StateChange]>,
}

/// A whole state that packed states are relative to. It is kept for as long as one refers to it.
struct BaseState {
    state: State,
    bytes: usize,
    memory: MemoryCounter,
}

/// Counts the memory that the base states of one search take.
#[derive(Clone, Default)]
pub struct MemoryCounter(Arc<AtomicUsize>);

/// One difference from the base state, in eight bytes. A variable's `index` counts the game's, then the entities'.
#[derive(Clone, Copy)]
enum StateChange {
    Tile { index: u32, kind: KindId },
    Moved { slot: u16, x: i16, y: i16, heading: Option<Way> },
    Presence { slot: u16, presence: Presence },
    Int { index: u16, number: i32 },
    Bool { index: u16, is_on: bool },
    CellValue { variable: u8, cell: u16, number: i32 },
}

impl MemoryCounter {
    pub fn bytes(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}

impl Drop for BaseState {
    fn drop(&mut self) {
        self.memory.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl PackedState {
    /// Stores a state whole, as a new base state.
    pub fn new(state: &State, memory: &MemoryCounter) -> PackedState {
        let bytes = state.bytes() + STATE_OVERHEAD_BYTES;
        memory.0.fetch_add(bytes, Ordering::Relaxed);
        let base = Arc::new(BaseState { state: state.clone(), bytes, memory: memory.clone() });
        PackedState::with_base(base, state, Box::default())
    }

    /// Packs a later state against the same base state, or as a new base if it differs too much.
    pub fn pack_successor(&self, state: &State) -> PackedState {
        let is_small = |changes: &Vec<StateChange>| size_of_val(&**changes) * MIN_COMPRESSION_RATIO <= self.base.bytes;
        match diff(&self.base.state, state).filter(is_small) {
            Some(changes) => PackedState::with_base(self.base.clone(), state, changes.as_slice().into()),
            None => PackedState::new(state, &self.base.memory),
        }
    }

    fn with_base(base: Arc<BaseState>, state: &State, changes: Box<[StateChange]>) -> PackedState {
        PackedState { base, tick: state.tick, random: state.random.state(), changes }
    }

    /// The heap memory of the changes. The base state is counted by the `MemoryCounter`.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.changes)
    }

    /// An estimate of the memory that the state would take if it were stored whole.
    pub fn unpacked_bytes(&self) -> usize {
        self.base.bytes
    }

    pub fn unpack_into(&self, state: &mut State) {
        state.clone_from(&self.base.state);
        state.tick = self.tick;
        state.random = Random::from_state(self.random);
        for &change in &self.changes {
            match change {
                StateChange::Tile { index, kind } => state.tiles[index as usize] = kind,
                StateChange::Moved { slot, x, y, heading } => {
                    let entity = &mut state.entities[usize::from(slot)];
                    *entity = moved(entity, Cell::new(x.into(), y.into()), heading);
                }
                StateChange::Presence { slot, presence } => state.entities[usize::from(slot)].presence = presence,
                StateChange::Int { index, number } => *variable_at(state, index) = Value::Int(number.into()),
                StateChange::Bool { index, is_on } => *variable_at(state, index) = Value::Bool(is_on),
                StateChange::CellValue { variable, cell, number } => {
                    state.cell_values[usize::from(variable)].numbers_mut()[usize::from(cell)] = number
                }
            }
        }
    }
}

fn moved(entity: &Entity, cell: Cell, heading: Option<Way>) -> Entity {
    Entity { cell, position: cell.into(), came_from: cell, heading, ..*entity }
}

fn variable_at(state: &mut State, index: u16) -> &mut Value {
    match usize::from(index).checked_sub(state.values.len()) {
        Some(of_entities) => &mut state.entity_values[of_entities],
        None => &mut state.values[usize::from(index)],
    }
}

/// The changes from `old` to `new`, or `None` if `StateChange` cannot express one of the differences.
fn diff(old: &State, new: &State) -> Option<Vec<StateChange>> {
    let State {
        // `PackedState` stores these two itself.
        tick: _,
        random: _,
        ending,
        grid_size,
        tiles,
        entities,
        entity_values,
        values,
        cell_values,
        timers,
        next_id,
        level_progress,
        carried_at_start,
        offer,
        // This is the same in every state of a game.
        values_per_entity: _,
        // No trial reads these three.
        held_buttons: _,
        samples: _,
        music_event: _,
    } = new;
    let is_comparable = (old.grid_size, old.next_id, old.entities.len()) == (*grid_size, *next_id, entities.len())
        && (&old.ending, &old.timers, &old.level_progress, &old.offer) == (ending, timers, level_progress, offer)
        && old.carried_at_start == *carried_at_start;
    if !is_comparable {
        return None;
    }
    let mut changes = Vec::with_capacity(32);
    if !old.has_tiles(tiles) {
        let changed = differing(&old.tiles, tiles);
        changes.extend(changed.map(|(index, &kind)| StateChange::Tile { index: index as u32, kind }));
    }
    for (slot, (old, new)) in old.entities.iter().zip(entities).enumerate() {
        diff_entity(slot, old, new, &mut changes)?;
    }
    let of_game = differing(&old.values.raw, &values.raw);
    let of_entities =
        differing(&old.entity_values, entity_values).map(|(index, value)| (old.values.len() + index, value));
    for (index, value) in of_game.chain(of_entities) {
        let index = index.try_into().ok()?;
        changes.push(match *value {
            Value::Int(number) => StateChange::Int { index, number: number.try_into().ok()? },
            Value::Bool(is_on) => StateChange::Bool { index, is_on },
            _ => return None,
        });
    }
    for (variable, (old, new)) in (0..).zip(old.cell_values.iter().zip(cell_values)) {
        for (cell, &number) in differing(old.numbers(), new.numbers()) {
            changes.push(StateChange::CellValue { variable, cell: cell.try_into().ok()?, number });
        }
    }
    Some(changes)
}

fn diff_entity(slot: usize, old: &Entity, new: &Entity, changes: &mut Vec<StateChange>) -> Option<()> {
    let Entity { cell, heading, presence, .. } = *new;
    if (Entity { presence, came_from: new.came_from, ..moved(old, cell, heading) }) != *new {
        return None;
    }
    if (old.cell, old.heading) != (cell, heading) {
        let [x, y] = [cell.x.try_into().ok()?, cell.y.try_into().ok()?];
        changes.push(StateChange::Moved { slot: slot.try_into().ok()?, x, y, heading });
    }
    if old.presence != presence {
        changes.push(StateChange::Presence { slot: slot.try_into().ok()?, presence });
    }
    Some(())
}

/// The items of `new` that differ from those of `old`, with their indices.
fn differing<'a, T: PartialEq>(old: &'a [T], new: &'a [T]) -> impl Iterator<Item = (usize, &'a T)> {
    new.iter().enumerate().zip(old).filter(|((_, new), old)| new != old).map(|(item, _)| item)
}
