//! Small handles for the kinds of tile and entity that a ruleset declares.

use std::ops::{BitAnd, BitOr};

use fixedbitset::FixedBitSet;

/// A kind's place in its ruleset, which is also its place in the acting order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub u8);

impl KindId {
    /// What an empty cell holds.
    pub const NOTHING: KindId = KindId(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KindSet(u128);

impl KindSet {
    pub const EMPTY: KindSet = KindSet(0);
    pub const ALL: KindSet = KindSet(u128::MAX);

    pub fn contains(self, kind: KindId) -> bool {
        self.meets(kind.into())
    }

    pub fn meets(self, other: KindSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn insert(&mut self, kind: KindId) {
        self.0 |= 1 << kind.0;
    }

    pub fn remove(&mut self, kind: KindId) {
        self.0 &= !(1 << kind.0);
    }

    /// `None` when it has a later kind.
    pub fn as_first_16(self) -> Option<u16> {
        self.0.try_into().ok()
    }

    pub fn first(self) -> Option<KindId> {
        if self == KindSet::EMPTY { None } else { Some(KindId(self.0.trailing_zeros() as u8)) }
    }

    pub fn iter(mut self) -> impl Iterator<Item = KindId> {
        std::iter::from_fn(move || {
            let kind = self.first()?;
            self.remove(kind);
            Some(kind)
        })
    }
}

impl From<KindId> for KindSet {
    fn from(kind: KindId) -> KindSet {
        KindSet(1 << kind.0)
    }
}

impl FromIterator<KindId> for KindSet {
    fn from_iter<I: IntoIterator<Item = KindId>>(kinds: I) -> KindSet {
        kinds.into_iter().fold(KindSet::EMPTY, |set, kind| set | kind.into())
    }
}

impl BitOr for KindSet {
    type Output = KindSet;

    fn bitor(self, other: KindSet) -> KindSet {
        KindSet(self.0 | other.0)
    }
}

impl BitAnd for KindSet {
    type Output = KindSet;

    fn bitand(self, other: KindSet) -> KindSet {
        KindSet(self.0 & other.0)
    }
}

/// A `KindSet` for each cell. Large boards are bound by cache misses, so the first 16 kinds take two bytes a cell.
#[derive(Clone, Debug)]
pub struct KindGrid {
    first: Vec<u16>,
    /// Empty until a later kind is used.
    rest: Vec<u128>,
}

impl KindGrid {
    pub fn new(cells: usize) -> KindGrid {
        KindGrid { first: vec![0; cells], rest: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> KindSet {
        let first = u128::from(self.first[cell]);
        KindSet(if self.rest.is_empty() { first } else { first | self.rest[cell] })
    }

    pub fn first_16(&self) -> &[u16] {
        &self.first
    }

    /// The cells that have any of these kinds, by number.
    pub fn cells_with(&self, kinds: KindSet) -> FixedBitSet {
        let words = self.first.chunks(usize::BITS as usize).map(|cells| word_of(cells, kinds.0 as u16));
        let mut found = FixedBitSet::with_capacity_and_blocks(self.first.len(), words);
        if kinds.as_first_16().is_none() {
            found.extend((0..self.rest.len()).filter(|&cell| self.rest[cell] & kinds.0 != 0));
        }
        found
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, KindId(kind): KindId, is_there: bool) {
        if u32::from(kind) < u16::BITS {
            self.first[cell] = self.first[cell] & !(1 << kind) | u16::from(is_there) << kind;
        } else {
            self.set_later(cell, kind, is_there);
        }
    }

    #[inline(never)]
    fn set_later(&mut self, cell: usize, kind: u8, is_there: bool) {
        self.rest.resize(self.first.len(), 0);
        self.rest[cell] = self.rest[cell] & !(1 << kind) | u128::from(is_there) << kind;
    }
}

/// A bit for each cell that has any of these kinds. It goes through bytes, which processors compare many at a time.
fn word_of(cells: &[u16], kinds: u16) -> usize {
    /// Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let mut bytes = [0; usize::BITS as usize];
    for (byte, cell) in bytes.iter_mut().zip(cells) {
        *byte = u8::from(cell & kinds != 0);
    }
    let (eights, _) = bytes.as_chunks::<8>();
    usize::from_le_bytes(std::array::from_fn(|at| (u64::from_le_bytes(eights[at]).wrapping_mul(GATHER) >> 56) as u8))
}
