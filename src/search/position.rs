//! Keeps a state in little memory, as its differences from an earlier one.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::world::{Cell, Entity, KindId, Presence, Random, State, Value, Way};

/// What the allocator adds to all the lists of a state.
const STATE_OVERHEAD_BYTES: usize = 256;
/// A state is kept whole once its changes would take more than one part in so many of that.
const MAX_CHANGES_SHARE: usize = 4;

/// A state without what no trial can read: plots, music, held keys, and where entities came from.
pub struct Position {
    base: Arc<Base>,
    tick: u64,
    random: u64,
    changes: Box<[Change]>,
}

/// A state that is kept whole, for as long as a position refers to it.
struct Base {
    state: State,
    bytes: usize,
    tally: Tally,
}

/// The memory that the whole states of one search take.
#[derive(Clone, Default)]
pub struct Tally(Arc<AtomicUsize>);

/// The common kinds of difference, in eight bytes each. `at` counts the game's variables, and then the entities'.
#[derive(Clone, Copy)]
enum Change {
    Tile { at: u32, kind: KindId },
    Moved { slot: u16, x: i16, y: i16, heading: Option<Way> },
    Presence { slot: u16, presence: Presence },
    Number { at: u16, number: i32 },
    Switch { at: u16, is_on: bool },
    CellValue { variable: u8, cell: u16, number: i32 },
}

impl Tally {
    pub fn bytes(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}

impl Drop for Base {
    fn drop(&mut self) {
        self.tally.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl Position {
    pub fn whole(state: &State, tally: &Tally) -> Position {
        let bytes = state.bytes() + STATE_OVERHEAD_BYTES;
        tally.0.fetch_add(bytes, Ordering::Relaxed);
        Position::on(Arc::new(Base { state: state.clone(), bytes, tally: tally.clone() }), state, Box::default())
    }

    /// For a state that follows from this one.
    pub fn followed_by(&self, state: &State) -> Position {
        let is_worth_it = |changes: &Vec<Change>| size_of_val(&**changes) * MAX_CHANGES_SHARE <= self.base.bytes;
        match changes(&self.base.state, state).filter(is_worth_it) {
            Some(changes) => Position::on(self.base.clone(), state, changes.as_slice().into()),
            None => Position::whole(state, &self.base.tally),
        }
    }

    fn on(base: Arc<Base>, state: &State, changes: Box<[Change]>) -> Position {
        Position { base, tick: state.tick, random: state.random.state(), changes }
    }

    /// Besides its own size, and what the tally has.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.changes)
    }

    /// Roughly what it would take whole.
    pub fn whole_bytes(&self) -> usize {
        self.base.bytes
    }

    pub fn unpack_into(&self, state: &mut State) {
        state.clone_from(&self.base.state);
        state.tick = self.tick;
        state.random = Random::from_state(self.random);
        for &change in &self.changes {
            match change {
                Change::Tile { at, kind } => state.tiles[at as usize] = kind,
                Change::Moved { slot, x, y, heading } => {
                    let entity = &mut state.entities[usize::from(slot)];
                    *entity = moved(entity, Cell::new(x.into(), y.into()), heading);
                }
                Change::Presence { slot, presence } => state.entities[usize::from(slot)].presence = presence,
                Change::Number { at, number } => *variable_at(state, at) = Value::Int(number.into()),
                Change::Switch { at, is_on } => *variable_at(state, at) = Value::Bool(is_on),
                Change::CellValue { variable, cell, number } => {
                    state.cell_values[usize::from(variable)].numbers_mut()[usize::from(cell)] = number
                }
            }
        }
    }
}

fn moved(entity: &Entity, cell: Cell, heading: Option<Way>) -> Entity {
    Entity { cell, position: cell.into(), came_from: cell, heading, ..*entity }
}

fn variable_at(state: &mut State, at: u16) -> &mut Value {
    match usize::from(at).checked_sub(state.values.len()) {
        Some(of_entities) => &mut state.entity_values[of_entities],
        None => &mut state.values[usize::from(at)],
    }
}

/// `None` when some difference has no `Change`.
fn changes(old: &State, new: &State) -> Option<Vec<Change>> {
    let State {
        // `Position` has these two.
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
        offer,
        // The rules fix this.
        values_per_entity: _,
        // No trial reads these three.
        held_buttons: _,
        samples: _,
        music_event: _,
    } = new;
    let is_alike = (old.grid_size, old.next_id, old.entities.len()) == (*grid_size, *next_id, entities.len())
        && (&old.ending, &old.timers, &old.level_progress, &old.offer) == (ending, timers, level_progress, offer);
    if !is_alike {
        return None;
    }
    let mut changes = Vec::with_capacity(32);
    if !old.has_tiles(tiles) {
        changes.extend(differing(&old.tiles, tiles).map(|(at, &kind)| Change::Tile { at: at as u32, kind }));
    }
    for (slot, (old, new)) in old.entities.iter().zip(entities).enumerate() {
        add_changes_of_entity(slot, old, new, &mut changes)?;
    }
    let of_game = differing(&old.values.raw, &values.raw);
    let of_entities = differing(&old.entity_values, entity_values).map(|(at, value)| (old.values.len() + at, value));
    for (at, value) in of_game.chain(of_entities) {
        let at = at.try_into().ok()?;
        changes.push(match *value {
            Value::Int(number) => Change::Number { at, number: number.try_into().ok()? },
            Value::Bool(is_on) => Change::Switch { at, is_on },
            _ => return None,
        });
    }
    for (variable, (old, new)) in (0..).zip(old.cell_values.iter().zip(cell_values)) {
        for (cell, &number) in differing(old.numbers(), new.numbers()) {
            changes.push(Change::CellValue { variable, cell: cell.try_into().ok()?, number });
        }
    }
    Some(changes)
}

fn add_changes_of_entity(slot: usize, old: &Entity, new: &Entity, changes: &mut Vec<Change>) -> Option<()> {
    let Entity { cell, heading, presence, .. } = *new;
    if (Entity { presence, came_from: new.came_from, ..moved(old, cell, heading) }) != *new {
        return None;
    }
    if (old.cell, old.heading) != (cell, heading) {
        let [x, y] = [cell.x.try_into().ok()?, cell.y.try_into().ok()?];
        changes.push(Change::Moved { slot: slot.try_into().ok()?, x, y, heading });
    }
    if old.presence != presence {
        changes.push(Change::Presence { slot: slot.try_into().ok()?, presence });
    }
    Some(())
}

/// The new items that are not the old ones, with their places.
fn differing<'a, T: PartialEq>(old: &'a [T], new: &'a [T]) -> impl Iterator<Item = (usize, &'a T)> {
    new.iter().enumerate().zip(old).filter(|((_, new), old)| new != old).map(|(placed, _)| placed)
}
