//! Look-up tables derived from the state: what is in each cell, and which entities are of each kind.

use index_vec::IndexVec;

use super::ids::Slot;
use super::kinds::{KindGrid, KindId, KindSet};
use super::state::State;
use crate::limits;

/// Ends a list. An `Option` would double the size of every link, and large boards are bound by cache misses.
const NONE: Slot = Slot::from_raw_unchecked(u32::MAX);

#[derive(Clone, Debug)]
pub struct Index {
    /// By cell: the kinds of all its tiles and entities.
    kinds: KindGrid,
    /// By cell: the first slot in a doubly linked list, so that any number of entities can share it.
    heads: Vec<Slot>,
    links: IndexVec<Slot, Link>,
    slots_by_kind: Vec<Vec<Slot>>,
    counts: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    kind: KindId,
    previous: Slot,
    next: Slot,
}

impl Index {
    pub fn new(state: &State) -> Index {
        let area = state.shape.area();
        let mut index = Index {
            kinds: KindGrid::new(area),
            heads: vec![NONE; area],
            links: IndexVec::with_capacity(state.entities.len()),
            slots_by_kind: vec![Vec::new(); limits::KINDS + 1],
            counts: vec![0; limits::KINDS + 1],
        };
        for plane in state.tiles.chunks(area) {
            for (cell, &tile) in plane.iter().enumerate() {
                index.replace_tile(cell, KindId::NOTHING, tile);
            }
        }
        for (slot, entity) in state.entities.iter_enumerated() {
            index.add_slot(entity.key.kind);
            if let Some(cell) = state.shape.number(entity.cell).filter(|_| entity.is_on_board()) {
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
        self.counts[kind.index()]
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
            self.counts[old.index()] -= 1;
        }
        if new != KindId::NOTHING {
            self.kinds.set(cell, new, true);
            self.counts[new.index()] += 1;
        }
    }

    pub fn add_slot(&mut self, kind: KindId) {
        let slot = self.links.push(Link { kind, previous: NONE, next: NONE });
        self.slots_by_kind[kind.index()].push(slot);
    }

    #[inline]
    pub fn enter(&mut self, cell: usize, slot: Slot) {
        let kind = self.links[slot].kind;
        let next = self.heads[cell];
        self.links[slot] = Link { kind, previous: NONE, next };
        if next != NONE {
            self.links[next].previous = slot;
        }
        self.heads[cell] = slot;
        self.kinds.set(cell, kind, true);
        self.counts[kind.index()] += 1;
    }

    #[inline]
    pub fn leave(&mut self, cell: usize, slot: Slot) {
        let Link { kind, previous, next } = self.links[slot];
        match previous {
            NONE => self.heads[cell] = next,
            _ => self.links[previous].next = next,
        }
        if next != NONE {
            self.links[next].previous = previous;
        }
        if !self.slots_in(cell).any(|other| self.links[other].kind == kind) {
            self.kinds.set(cell, kind, false);
        }
        self.counts[kind.index()] -= 1;
    }
}
