//! Tells when two states are the same position: when all that can happen in one can happen in the other.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::xxh3_128;

use crate::game::CompiledGame;
use crate::pack::Heuristics;
use crate::world::{
    CellVariableId, Entity, EntityKey, EntityVariableId, KindSet, LevelProgress, Slot, State, Timer, Value, VariableId,
};

/// A 128-bit hash. Among a billion positions, the chance that two share one is below 1 in 10^20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateKey(pub(super) u128);

/// Hashes a state, except for the parts that no tick can read and those that the pack's help leaves out.
pub struct StateHasher {
    pub(super) variables: Vec<VariableId>,
    entity_variables: Vec<EntityVariableId>,
    cell_variables: Vec<CellVariableId>,
    interchangeable: KindSet,
    has_tick: bool,
    has_board_number: bool,
    has_headings: bool,
    has_homes: bool,
    pub(super) has_ids: bool,
}

/// Kept from one key to the next for its memory.
#[derive(Default)]
pub struct KeyBuffer {
    bytes: Bytes,
    /// The living entities, in the order in which the key lists them.
    order: Vec<Ranked>,
    /// By slot, the place in `order`.
    places: Vec<u32>,
}

/// A rank and a slot in one number, which sorts much faster than a pair.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u64);

impl Ranked {
    fn new(rank: u32, slot: Slot) -> Ranked {
        Ranked(u64::from(rank) << 32 | u64::from(slot.raw()))
    }

    fn slot(self) -> Slot {
        Slot::from_raw(self.0 as u32)
    }
}

impl StateHasher {
    /// With `has_ids`, the keys hold entities' ids and homes. Without it, they are valid only until `misses_a_read`.
    pub fn new(compiled: &CompiledGame, help: &Heuristics, has_ids: bool) -> StateHasher {
        let rules = &compiled.setup.rules;
        let is_counter = |name: &str| help.counters.iter().any(|counter| counter == name);
        let matters = |name: &str| compiled.is_read_in_ticks(name) && !is_counter(name);
        StateHasher {
            variables: rules.variables.indices().filter(|&id| matters(&rules.variables[id].name.name)).collect(),
            entity_variables: rules
                .kinds
                .variables
                .indices()
                .filter(|&id| matters(&rules.kinds.variables[id]))
                .collect(),
            // Areas read these by names that may be worked out, so the scripts do not show which are unread.
            cell_variables: rules
                .cell_variables
                .indices()
                .filter(|&id| !is_counter(&rules.cell_variables[id].name.name))
                .collect(),
            interchangeable: help.interchangeable,
            has_tick: matters("tick"),
            has_board_number: compiled.is_read_in_ticks("number"),
            has_headings: compiled.is_read_in_ticks("heading"),
            has_homes: has_ids || compiled.is_read_in_ticks("home") || compiled.is_read_in_ticks("reset"),
            has_ids,
        }
    }

    /// Whether a running script has read something that the keys leave out. The scripts' source does not show all reads:
    /// any value that becomes text may be an entity with its id, and `list.map(name)` can call `reset`.
    pub fn misses_a_read(&self, compiled: &CompiledGame) -> bool {
        !self.has_ids && compiled.has_read_ids() || !self.has_homes && compiled.has_called_reset()
    }

    pub fn key(&self, state: &State) -> StateKey {
        self.key_with(state, &mut KeyBuffer::default())
    }

    pub(super) fn key_with(&self, state: &State, buffer: &mut KeyBuffer) -> StateKey {
        self.put_in_order(state, buffer);
        buffer.bytes.0.clear();
        let mut writer = Writer { state, places: &buffer.places, bytes: &mut buffer.bytes };
        self.write_game(&mut writer);
        for ranked in &buffer.order {
            self.write_entity(ranked.slot(), &mut writer);
        }
        StateKey(xxh3_128(&buffer.bytes.0))
    }

    /// By age, which is the order of acting, and then the interchangeable ones by where they are.
    fn put_in_order(&self, state: &State, buffer: &mut KeyBuffer) {
        let rank_of = |(slot, entity): (Slot, &Entity)| {
            let Entity { key, cell, .. } = *entity;
            let number = (cell.y * state.grid_size.width + cell.x) as u32;
            let rank = if self.interchangeable.contains(key.kind) { u32::from(key.kind.0) << 24 | number } else { 0 };
            Ranked::new(rank, slot)
        };
        buffer.order.clear();
        buffer.order.extend(state.living().map(rank_of));
        buffer.order.sort_unstable();
        buffer.places.resize(state.entities.len(), 0);
        for (place, ranked) in (0..).zip(&buffer.order) {
            buffer.places[ranked.slot().index()] = place;
        }
    }

    /// This names every field, so that a new one does not compile until it has a place in the key or a reason for none.
    fn write_game(&self, writer: &mut Writer) {
        let State {
            tick,
            ending,
            grid_size,
            tiles,
            // `write_entity` has these three. Entities that were removed only wait for their slots to be freed.
            entities: _,
            entity_values: _,
            values_per_entity: _,
            values,
            cell_values,
            timers,
            random,
            next_id,
            // Only a key that stays down repeats, and the solver presses each key anew.
            held_buttons: _,
            // Only the window reads these two.
            samples: _,
            music_event: _,
            level_progress,
            offer,
        } = writer.state;
        writer.put((grid_size.width, grid_size.height, random.state(), ending.as_ref().map(|ending| ending.outcome)));
        writer.put(if self.has_tick { *tick } else { 0 });
        writer.put(if self.has_ids { *next_id } else { 0 });
        writer.bytes.0.extend(tiles.iter().map(|tile| tile.0));
        writer.put(level_progress.as_deref().map(|LevelProgress { board_number, level, origin, title: _ }| {
            (if self.has_board_number { *board_number } else { 0 }, level, origin)
        }));
        writer.put(offer);
        for &id in &self.variables {
            writer.put_value(&values[id]);
        }
        for &id in &self.cell_variables {
            writer.put(cell_values[id].numbers());
        }
        writer.put(timers.len());
        for Timer { owner, hook, left, paused } in timers {
            writer.put((hook, left, paused));
            writer.put_value(&owner.map_or(Value::Nothing, Value::Entity));
        }
    }

    #[inline]
    fn write_entity(&self, slot: Slot, writer: &mut Writer) {
        let state = writer.state;
        let entity = &state.entities[slot];
        // Every tick sets `came_from` before it reads it.
        let Entity { key, presence, position, cell, came_from: _, home, heading, speed, carry, pushed } = *entity;
        let [x, y] = [cell.x as u16, cell.y as u16].map(u16::to_le_bytes);
        let speed = speed.map_or(u16::MAX, |speed| speed.0).to_le_bytes();
        let is_under_way = entity.is_under_way();
        let flags = (presence as u8) << 1 | u8::from(is_under_way);
        writer.bytes.write([[key.kind.0, flags], x, y, speed].as_flattened());
        // A game that was reloaded from real time into turns has such entities, which the engine moves on by itself.
        if is_under_way {
            writer.put((position.x, position.y, carry, pushed));
        }
        if self.has_headings || is_under_way {
            writer.put(heading);
        }
        if self.has_homes {
            writer.put(home);
        }
        if self.has_ids {
            writer.put(key.id);
        }
        for &id in &self.entity_variables {
            writer.put_value(&state.values_of(slot)[id]);
        }
    }
}

struct Writer<'a> {
    state: &'a State,
    places: &'a [u32],
    bytes: &'a mut Bytes,
}

impl Writer<'_> {
    #[inline]
    fn put(&mut self, part: impl Hash) {
        part.hash(self.bytes);
    }

    fn put_value(&mut self, value: &Value) {
        match value {
            Value::Entity(key) => self.put((std::mem::discriminant(value), self.place_of(*key))),
            Value::List(list) => {
                self.put((std::mem::discriminant(value), list.items.len()));
                list.items.iter().for_each(|item| self.put_value(item));
            }
            Value::Table(table) => {
                self.put((std::mem::discriminant(value), table.items.len()));
                for (name, item) in &table.items {
                    self.put(name);
                    self.put_value(item);
                }
            }
            Value::Nothing
            | Value::Bool(_)
            | Value::Int(_)
            | Value::Text(_)
            | Value::Way(_)
            | Value::Cell(_)
            | Value::Kind(_)
            | Value::Area(_) => self.put(value),
        }
    }

    /// Ids differ between two ways to one position, so only an entity that is gone goes by its own.
    fn place_of(&self, key: EntityKey) -> Result<u32, EntityKey> {
        let slot = self.state.slot_with_id(key.id).filter(|&slot| self.state.entities[slot].is_alive());
        slot.map(|slot| self.places[slot.index()]).ok_or(key)
    }
}

/// Gathers what is hashed into it, since one long hash is much quicker than many short ones.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.0) as u64
    }
}
