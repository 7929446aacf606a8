//! Hashes states so that equivalent ones, in which exactly the same things can happen, get the same key.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::xxh3_128;

use crate::game::CompiledGame;
use crate::pack::Heuristics;
use crate::world::{
    CellVariableId, Entity, EntityKey, EntityVariableId, KindSet, LevelProgress, Slot, State, Timer, Value, VariableId,
};

/// A 128-bit hash of a position. Among a billion positions, the chance of a collision is below 1 in 10^20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateKey(pub(super) u128);

/// Hashes a state, except for the parts that no tick can read and those that the pack's heuristics exclude.
/// A function of the script API that reveals another part of the state must be named in `StateHasher::new`.
pub struct StateHasher {
    pub(super) variables: Vec<VariableId>,
    entity_variables: Vec<EntityVariableId>,
    cell_variables: Vec<CellVariableId>,
    interchangeable: KindSet,
    has_tick: bool,
    has_board_number: bool,
    has_carried_at_start: bool,
    has_headings: bool,
    has_homes: bool,
    pub(super) has_ids: bool,
}

/// Scratch space that is reused from one key to the next, to avoid allocating.
#[derive(Default)]
pub struct KeyBuffer {
    bytes: ByteSink,
    /// The living entities, in the order in which the key lists them.
    order: Vec<RankedSlot>,
    /// For each slot, the entity's index in `order`.
    canonical_ids: Vec<u32>,
}

/// A sort rank and a slot packed into one number, which sorts much faster than a pair.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedSlot(u64);

impl RankedSlot {
    fn new(rank: u32, slot: Slot) -> RankedSlot {
        RankedSlot(u64::from(rank) << 32 | u64::from(slot.raw()))
    }

    fn slot(self) -> Slot {
        Slot::from_raw(self.0 as u32)
    }
}

impl StateHasher {
    /// With `has_ids`, keys include entities' ids and homes. Without it, keys are valid only until `has_missed_a_read`.
    pub fn new(compiled: &CompiledGame, heuristics: &Heuristics, has_ids: bool) -> StateHasher {
        let rules = &compiled.setup.rules;
        let is_counter = |name: &str| heuristics.counters.iter().any(|counter| counter == name);
        let matters = |name: &str| compiled.is_read_in_ticks(name) && !is_counter(name);
        let (of_game, of_entities, of_cells) = (&rules.variables, &rules.kinds.variables, &rules.cell_variables);
        StateHasher {
            variables: of_game.indices().filter(|&id| matters(&of_game[id].name.name)).collect(),
            entity_variables: of_entities.indices().filter(|&id| matters(&of_entities[id])).collect(),
            // An area's methods can read a cell variable by a computed name, so any of them may be read.
            cell_variables: of_cells.indices().filter(|&id| !is_counter(&of_cells[id].name.name)).collect(),
            interchangeable: heuristics.interchangeable,
            has_tick: matters("tick"),
            has_board_number: compiled.is_read_in_ticks("number"),
            has_carried_at_start: compiled.is_read_in_ticks("restart_level"),
            has_headings: compiled.is_read_in_ticks("heading"),
            has_homes: has_ids || compiled.is_read_in_ticks("home") || compiled.is_read_in_ticks("reset"),
            has_ids,
        }
    }

    /// Whether a script has, at run time, read something that the keys leave out. The source does not show all reads:
    /// any value that becomes text may be an entity with its id, and `list.map(name)` can call `reset`.
    pub fn has_missed_a_read(&self, compiled: &CompiledGame) -> bool {
        !self.has_ids && compiled.has_read_ids() || !self.has_homes && compiled.has_called_reset()
    }

    pub fn key(&self, state: &State) -> StateKey {
        self.key_with(state, &mut KeyBuffer::default())
    }

    pub(super) fn key_with(&self, state: &State, buffer: &mut KeyBuffer) -> StateKey {
        self.sort_entities(state, buffer);
        buffer.bytes.0.clear();
        let mut writer = KeyWriter { state, canonical_ids: &buffer.canonical_ids, bytes: &mut buffer.bytes };
        self.write_game(&mut writer);
        for ranked in &buffer.order {
            self.write_entity(ranked.slot(), &mut writer);
        }
        StateKey(xxh3_128(&buffer.bytes.0))
    }

    /// Sorts the entities by age, which is their acting order. Interchangeable ones come last, by kind and cell.
    fn sort_entities(&self, state: &State, buffer: &mut KeyBuffer) {
        let rank_of = |(slot, entity): (Slot, &Entity)| {
            let Entity { key, cell, .. } = *entity;
            let cell_index = (cell.y * state.grid_size.width + cell.x) as u32;
            let rank =
                if self.interchangeable.contains(key.kind) { u32::from(key.kind.0) << 24 | cell_index } else { 0 };
            RankedSlot::new(rank, slot)
        };
        buffer.order.clear();
        buffer.order.extend(state.living().map(rank_of));
        buffer.order.sort_unstable();
        buffer.canonical_ids.resize(state.entities.len(), 0);
        for (id, ranked) in (0..).zip(&buffer.order) {
            buffer.canonical_ids[ranked.slot().index()] = id;
        }
    }

    /// Writes all but the entities. It names every field of `State`, so that a new field cannot be forgotten.
    fn write_game(&self, writer: &mut KeyWriter) {
        let State {
            tick,
            ending,
            grid_size,
            tiles,
            // `write_entity` covers these three, for the living entities.
            entities: _,
            entity_values: _,
            values_per_entity: _,
            values,
            cell_values,
            timers,
            random,
            next_id,
            // Only a button that stays down repeats, and the solver presses each button anew.
            held_buttons: _,
            // Only the window reads these two.
            samples: _,
            music_event: _,
            level_progress,
            carried_at_start,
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
        if self.has_carried_at_start {
            carried_at_start.iter().flat_map(|values| &**values).for_each(|value| writer.put_value(value));
        }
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
    fn write_entity(&self, slot: Slot, writer: &mut KeyWriter) {
        let state = writer.state;
        let entity = &state.entities[slot];
        // Every tick sets `came_from` before it reads it.
        let Entity { key, presence, position, cell, came_from: _, home, heading, speed, carry, pushed } = *entity;
        let [x, y] = [cell.x as u16, cell.y as u16].map(u16::to_le_bytes);
        let speed = speed.map_or(u16::MAX, |speed| speed.0).to_le_bytes();
        let is_under_way = entity.is_under_way();
        let flags = (presence as u8) << 1 | u8::from(is_under_way);
        writer.bytes.write([[key.kind.0, flags], x, y, speed].as_flattened());
        // Entities can be under way if a real-time game was reloaded as a turn-based one. The engine moves them on.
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

struct KeyWriter<'a> {
    state: &'a State,
    canonical_ids: &'a [u32],
    bytes: &'a mut ByteSink,
}

impl KeyWriter<'_> {
    #[inline]
    fn put(&mut self, part: impl Hash) {
        part.hash(self.bytes);
    }

    fn put_value(&mut self, value: &Value) {
        match value {
            Value::Entity(key) => self.put((std::mem::discriminant(value), self.canonical_id(*key))),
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

    /// An entity's index in the key's order, since its id depends on the path taken. A removed entity keeps its key.
    fn canonical_id(&self, key: EntityKey) -> Result<u32, EntityKey> {
        let slot = self.state.slot_with_id(key.id).filter(|&slot| self.state.entities[slot].is_alive());
        slot.map(|slot| self.canonical_ids[slot.index()]).ok_or(key)
    }
}

/// A `Hasher` that only collects bytes, since one long hash is much faster than many short ones.
#[derive(Default)]
struct ByteSink(Vec<u8>);

impl Hasher for ByteSink {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.0) as u64
    }
}
