//! The spatial index: which tiles and entities are in each cell, and which entities are of each kind.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::neighbour_query::{Surroundings, WrapTables};
use crate::limits;
use crate::world::grid::{Area, Cell};
use crate::world::state::{Entity, KindGrid, KindId, KindSet, Slot, State};

/// Marks the end of a list. An `Option` would double the size of every link, and cache misses limit large boards.
const NONE: Slot = Slot::from_raw_unchecked(u32::MAX);

/// Look-up tables derived from a `State`. A `cell: usize` in its methods is a cell index (`GridSize::index_of`).
#[derive(Clone, Debug)]
pub struct SpatialIndex {
    /// For each cell, the kinds of all its tiles and entities.
    kinds: KindGrid,
    /// For each cell, the head of a doubly linked list of the entities in it.
    heads: Vec<Slot>,
    links: IndexVec<Slot, ListLink>,
    slots_by_kind: Vec<Vec<Slot>>,
    counters: Vec<KindCounter>,
    /// For each cell and kind with several entities, the number of entities beyond the first.
    duplicates: FxHashMap<(usize, KindId), u32>,
    wrap_tables: WrapTables,
}

/// How often a tile or entity of one kind has entered a cell, and how often one has left a cell.
#[derive(Clone, Copy, Debug, Default)]
struct KindCounter {
    arrivals: u64,
    departures: u64,
}

#[derive(Clone, Copy, Debug)]
struct ListLink {
    kind: KindId,
    previous: Slot,
    next: Slot,
}

impl SpatialIndex {
    pub fn new(state: &State) -> SpatialIndex {
        let cell_count = state.grid_size.cell_count();
        let mut index = SpatialIndex {
            kinds: KindGrid::new(cell_count),
            heads: vec![NONE; cell_count],
            links: IndexVec::with_capacity(state.entities.len()),
            slots_by_kind: vec![Vec::new(); limits::MAX_KINDS + 1],
            counters: vec![KindCounter::default(); limits::MAX_KINDS + 1],
            duplicates: FxHashMap::default(),
            wrap_tables: WrapTables::new(state.grid_size),
        };
        for plane in state.tiles.chunks(cell_count) {
            for (cell, &tile) in plane.iter().enumerate() {
                index.replace_tile(cell, KindId::NOTHING, tile);
            }
        }
        for (slot, entity) in state.entities.iter_enumerated() {
            index.add_slot(entity.key.kind);
            if let Some(cell) = cell_index_of(entity, state) {
                index.enter(cell, slot);
            }
        }
        index
    }

    /// Updates the index of `old` to describe `new`, which is faster than building another. Returns false and does
    /// nothing unless both states have the same grid size, and the same kind in each slot.
    pub fn try_update(&mut self, old: &State, new: &State) -> bool {
        if old.grid_size != new.grid_size
            || old.entities.len() != new.entities.len()
            || old.entities.iter().zip(&new.entities).any(|(a, b)| a.key.kind != b.key.kind)
        {
            return false;
        }
        if !old.has_tiles(&new.tiles) {
            for (index, (&from, &to)) in old.tiles.iter().zip(&new.tiles).enumerate().filter(|(_, (a, b))| a != b) {
                self.replace_tile(index % new.grid_size.cell_count(), from, to);
            }
        }
        for ((slot, from), to) in old.entities.iter_enumerated().zip(&new.entities) {
            if (from.cell, from.presence) == (to.cell, to.presence) {
                continue;
            }
            if let Some(cell) = cell_index_of(from, new) {
                self.leave(cell, slot);
            }
            if let Some(cell) = cell_index_of(to, new) {
                self.enter(cell, slot);
            }
        }
        true
    }

    #[inline]
    pub fn kinds_in(&self, cell: usize) -> KindSet {
        self.kinds.get(cell)
    }

    pub fn count(&self, kind: KindId) -> usize {
        let KindCounter { arrivals, departures } = self.counters[kind.index()];
        (arrivals - departures) as usize
    }

    /// A counter that grows whenever a tile or entity of these kinds enters or leaves a cell.
    pub fn change_count(&self, kinds: KindSet) -> u64 {
        kinds.iter().map(|kind| self.counters[kind.index()]).map(|counter| counter.arrivals + counter.departures).sum()
    }

    /// The cells that hold any of these kinds. For a few entities, visiting them is faster than scanning the board.
    pub fn area_of(&self, kinds: KindSet, state: &State) -> Area {
        let are_few_entities = |kind| {
            let slots = self.slots_of(kind).len();
            self.count(kind) <= slots && slots < state.grid_size.cell_count() / 16
        };
        if !kinds.iter().all(are_few_entities) {
            return self.kinds.cells_with(kinds);
        }
        let entities = kinds.iter().flat_map(|kind| self.slots_of(kind)).map(|&slot| &state.entities[slot]);
        let cells = entities.filter(|entity| entity.is_on_board()).map(|entity| entity.cell);
        let mut area = Area::with_capacity(state.grid_size.cell_count());
        area.extend(cells.map(|cell| (cell.y * state.grid_size.width + cell.x) as usize));
        area
    }

    #[inline(always)]
    pub fn surroundings(&self, cell: Cell) -> Surroundings<'_> {
        Surroundings::new(self.kinds.first_16(), &self.wrap_tables, cell)
    }

    /// Whether more than one entity of this kind is in the cell.
    pub fn has_several(&self, cell: usize, kind: KindId) -> bool {
        self.duplicates.contains_key(&(cell, kind))
    }

    /// The slots of one kind in acting order, including benched and removed entities.
    pub fn slots_of(&self, kind: KindId) -> &[Slot] {
        &self.slots_by_kind[kind.index()]
    }

    /// The slots of the entities in a cell, in no fixed order.
    pub fn slots_in(&self, cell: usize) -> impl Iterator<Item = Slot> {
        let slot = |link: Slot| if link == NONE { None } else { Some(link) };
        std::iter::successors(slot(self.heads[cell]), move |&current| slot(self.links[current].next))
    }

    #[inline]
    pub fn shares_cell(&self, slot: Slot) -> bool {
        self.links[slot].previous != NONE || self.links[slot].next != NONE
    }

    pub fn replace_tile(&mut self, cell: usize, old: KindId, new: KindId) {
        if old != KindId::NOTHING {
            self.kinds.set(cell, old, false);
            self.counters[old.index()].departures += 1;
        }
        if new != KindId::NOTHING {
            self.kinds.set(cell, new, true);
            self.counters[new.index()].arrivals += 1;
        }
    }

    pub fn add_slot(&mut self, kind: KindId) {
        let slot = self.links.push(ListLink { kind, previous: NONE, next: NONE });
        self.slots_by_kind[kind.index()].push(slot);
    }

    #[inline(always)]
    pub fn enter(&mut self, cell: usize, slot: Slot) {
        let next = std::mem::replace(&mut self.heads[cell], slot);
        let link = &mut self.links[slot];
        let kind = link.kind;
        link.previous = NONE;
        link.next = next;
        if next != NONE {
            self.link_to_others(cell, slot, next);
        }
        self.kinds.set(cell, kind, true);
        self.counters[kind.index()].arrivals += 1;
    }

    #[inline(never)]
    fn link_to_others(&mut self, cell: usize, slot: Slot, next: Slot) {
        self.links[next].previous = slot;
        let kind = self.links[slot].kind;
        if self.kinds.get(cell).contains(kind) {
            *self.duplicates.entry((cell, kind)).or_default() += 1;
        }
    }

    #[inline(always)]
    pub fn leave(&mut self, cell: usize, slot: Slot) {
        let kind = self.links[slot].kind;
        if self.shares_cell(slot) {
            self.unlink_from_others(cell, slot);
        } else {
            self.heads[cell] = NONE;
            self.kinds.set(cell, kind, false);
        }
        self.counters[kind.index()].departures += 1;
    }

    #[inline(never)]
    fn unlink_from_others(&mut self, cell: usize, slot: Slot) {
        let ListLink { kind, previous, next } = self.links[slot];
        match previous {
            NONE => self.heads[cell] = next,
            _ => self.links[previous].next = next,
        }
        if next != NONE {
            self.links[next].previous = previous;
        }
        match self.duplicates.get_mut(&(cell, kind)) {
            None => self.kinds.set(cell, kind, false),
            Some(1) => _ = self.duplicates.remove(&(cell, kind)),
            Some(duplicates) => *duplicates -= 1,
        }
    }
}

fn cell_index_of(entity: &Entity, state: &State) -> Option<usize> {
    if entity.is_on_board() { state.grid_size.index_of(entity.cell) } else { None }
}
