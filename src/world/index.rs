//! Look-up tables derived from the state: what is in each cell, and which entities are of each kind.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::geometry::Cell;
use super::ids::Slot;
use super::kinds::{KindGrid, KindId, KindSet};
use super::neighbour_query::{Surroundings, WrapTables};
use super::sets::Area;
use super::state::State;
use crate::limits;

/// Ends a list. An `Option` would double the size of every link, and large boards are bound by cache misses.
const NONE: Slot = Slot::from_raw_unchecked(u32::MAX);

#[derive(Clone, Debug)]
pub struct SpatialIndex {
    /// By cell: the kinds of all its tiles and entities.
    kinds: KindGrid,
    /// By cell: the first slot in a doubly linked list, so that any number of entities can share it.
    heads: Vec<Slot>,
    links: IndexVec<Slot, Link>,
    slots_by_kind: Vec<Vec<Slot>>,
    /// By kind.
    tallies: Vec<Tally>,
    /// By cell and kind, the number of entities beyond the first, where there are any.
    extras: FxHashMap<(usize, KindId), u32>,
    wrap_tables: WrapTables,
}

/// How often something of one kind has come into a cell, and gone out of one.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    arrivals: u64,
    departures: u64,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    kind: KindId,
    previous: Slot,
    next: Slot,
}

impl SpatialIndex {
    pub fn new(state: &State) -> SpatialIndex {
        let area = state.grid_size.area();
        let mut index = SpatialIndex {
            kinds: KindGrid::new(area),
            heads: vec![NONE; area],
            links: IndexVec::with_capacity(state.entities.len()),
            slots_by_kind: vec![Vec::new(); limits::KINDS + 1],
            tallies: vec![Tally::default(); limits::KINDS + 1],
            extras: FxHashMap::default(),
            wrap_tables: WrapTables::new(state.grid_size),
        };
        for plane in state.tiles.chunks(area) {
            for (cell, &tile) in plane.iter().enumerate() {
                index.replace_tile(cell, KindId::NOTHING, tile);
            }
        }
        for (slot, entity) in state.entities.iter_enumerated() {
            index.add_slot(entity.key.kind);
            if let Some(cell) = state.grid_size.number(entity.cell).filter(|_| entity.is_on_board()) {
                index.enter(cell, slot);
            }
        }
        index
    }

    #[inline]
    pub fn kinds_in(&self, cell: usize) -> KindSet {
        self.kinds.get(cell)
    }

    pub fn count(&self, kind: KindId) -> usize {
        let Tally { arrivals, departures } = self.tallies[kind.index()];
        (arrivals - departures) as usize
    }

    /// A number that stays the same for as long as everything of these kinds stays in its cell.
    pub fn changes_of(&self, kinds: KindSet) -> u64 {
        kinds.iter().map(|kind| self.tallies[kind.index()]).map(|tally| tally.arrivals + tally.departures).sum()
    }

    pub fn cells_with(&self, kinds: KindSet) -> Area {
        self.kinds.cells_with(kinds)
    }

    #[inline(always)]
    pub fn surroundings(&self, cell: Cell) -> Surroundings<'_> {
        Surroundings::new(self.kinds.first_16(), &self.wrap_tables, cell)
    }

    /// Whether more than one entity of this kind is in the cell.
    pub fn has_several(&self, cell: usize, kind: KindId) -> bool {
        self.extras.contains_key(&(cell, kind))
    }

    /// In acting order, benched and removed entities included.
    pub fn slots_of(&self, kind: KindId) -> &[Slot] {
        &self.slots_by_kind[kind.index()]
    }

    /// In no fixed order.
    pub fn slots_in(&self, cell: usize) -> impl Iterator<Item = Slot> {
        let slot = |link: Slot| if link == NONE { None } else { Some(link) };
        std::iter::successors(slot(self.heads[cell]), move |&at| slot(self.links[at].next))
    }

    #[inline]
    pub fn has_company(&self, slot: Slot) -> bool {
        self.links[slot].previous != NONE || self.links[slot].next != NONE
    }

    pub fn replace_tile(&mut self, cell: usize, old: KindId, new: KindId) {
        if old != KindId::NOTHING {
            self.kinds.set(cell, old, false);
            self.tallies[old.index()].departures += 1;
        }
        if new != KindId::NOTHING {
            self.kinds.set(cell, new, true);
            self.tallies[new.index()].arrivals += 1;
        }
    }

    pub fn add_slot(&mut self, kind: KindId) {
        let slot = self.links.push(Link { kind, previous: NONE, next: NONE });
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
            self.join(cell, slot, next);
        }
        self.kinds.set(cell, kind, true);
        self.tallies[kind.index()].arrivals += 1;
    }

    #[inline(never)]
    fn join(&mut self, cell: usize, slot: Slot, next: Slot) {
        self.links[next].previous = slot;
        let kind = self.links[slot].kind;
        if self.kinds.get(cell).contains(kind) {
            *self.extras.entry((cell, kind)).or_default() += 1;
        }
    }

    #[inline(always)]
    pub fn leave(&mut self, cell: usize, slot: Slot) {
        let kind = self.links[slot].kind;
        if self.has_company(slot) {
            self.part(cell, slot);
        } else {
            self.heads[cell] = NONE;
            self.kinds.set(cell, kind, false);
        }
        self.tallies[kind.index()].departures += 1;
    }

    #[inline(never)]
    fn part(&mut self, cell: usize, slot: Slot) {
        let Link { kind, previous, next } = self.links[slot];
        match previous {
            NONE => self.heads[cell] = next,
            _ => self.links[previous].next = next,
        }
        if next != NONE {
            self.links[next].previous = previous;
        }
        match self.extras.get_mut(&(cell, kind)) {
            None => self.kinds.set(cell, kind, false),
            Some(1) => _ = self.extras.remove(&(cell, kind)),
            Some(extras) => *extras -= 1,
        }
    }
}
