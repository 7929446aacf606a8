//! Look-up tables derived from the state: what is in each cell, and which entities are of each kind.

use super::kinds::KindGrid;
use super::{KindId, KindSet, State};
use crate::limits;

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Index {
    /// By cell: the kinds of all its tiles and entities.
    kinds: KindGrid,
    /// By cell: the first slot in a doubly linked list, so that any number of entities can share it.
    heads: Vec<u32>,
    links: Vec<Link>,
    slots_by_kind: Vec<Vec<u32>>,
    counts: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    kind: KindId,
    previous: u32,
    next: u32,
}

impl Index {
    pub fn new(state: &State) -> Index {
        let area = state.shape.area();
        let mut index = Index {
            kinds: KindGrid::new(area),
            heads: vec![NONE; area],
            links: Vec::with_capacity(state.entities.len()),
            slots_by_kind: vec![Vec::new(); limits::KINDS + 1],
            counts: vec![0; limits::KINDS + 1],
        };
        for plane in state.tiles.chunks(area) {
            for (cell, &tile) in plane.iter().enumerate() {
                index.replace_tile(cell, KindId::NOTHING, tile);
            }
        }
        for (slot, entity) in state.entities.iter().enumerate() {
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
    pub fn slots_of(&self, kind: KindId) -> &[u32] {
        &self.slots_by_kind[kind.index()]
    }

    /// In no fixed order.
    pub fn slots_in(&self, cell: usize) -> impl Iterator<Item = usize> {
        let slot = |link: u32| (link != NONE).then_some(link as usize);
        std::iter::successors(slot(self.heads[cell]), move |&at| slot(self.links[at].next))
    }

    #[inline]
    pub fn has_company(&self, slot: usize) -> bool {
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
        self.slots_by_kind[kind.index()].push(self.links.len() as u32);
        self.links.push(Link { kind, previous: NONE, next: NONE });
    }

    #[inline]
    pub fn enter(&mut self, cell: usize, slot: usize) {
        let (kind, next) = (self.links[slot].kind, self.heads[cell]);
        self.links[slot] = Link { kind, previous: NONE, next };
        if next != NONE {
            self.links[next as usize].previous = slot as u32;
        }
        self.heads[cell] = slot as u32;
        self.kinds.set(cell, kind, true);
        self.counts[kind.index()] += 1;
    }

    #[inline]
    pub fn leave(&mut self, cell: usize, slot: usize) {
        let Link { kind, previous, next } = self.links[slot];
        match previous {
            NONE => self.heads[cell] = next,
            _ => self.links[previous as usize].next = next,
        }
        if next != NONE {
            self.links[next as usize].previous = previous;
        }
        if !self.slots_in(cell).any(|other| self.links[other].kind == kind) {
            self.kinds.set(cell, kind, false);
        }
        self.counts[kind.index()] -= 1;
    }
}
