//! Small handles for the kinds of tile and entity that a ruleset declares.

use std::ops::{BitAnd, BitOr};

use fixedbitset::FixedBitSet;

/// A kind's index in its ruleset. Entities act in the order of their kinds' ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub u8);

impl KindId {
    /// The kind of tile that an empty cell holds.
    pub const NOTHING: KindId = KindId(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of kinds, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KindSet(u128);

impl KindSet {
    pub const EMPTY: KindSet = KindSet(0);
    pub const ALL: KindSet = KindSet(u128::MAX);

    pub fn contains(self, kind: KindId) -> bool {
        self.intersects(kind.into())
    }

    pub fn intersects(self, other: KindSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn insert(&mut self, kind: KindId) {
        self.0 |= 1 << kind.0;
    }

    pub fn remove(&mut self, kind: KindId) {
        self.0 &= !(1 << kind.0);
    }

    /// The set as 16 bits, or `None` if it contains a kind with an id of 16 or more.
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

/// Collects kinds, or sets of kinds, into their union.
impl<T: Into<KindSet>> FromIterator<T> for KindSet {
    fn from_iter<I: IntoIterator<Item = T>>(kinds: I) -> KindSet {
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

/// A `KindSet` for each cell. Cache misses limit large boards, so the first 16 kinds are kept in two bytes a cell.
#[derive(Clone, Debug)]
pub struct KindGrid {
    low: Vec<u16>,
    /// The kinds with an id of 16 or more. This stays empty until such a kind is used.
    high: Vec<u128>,
}

impl KindGrid {
    pub fn new(cells: usize) -> KindGrid {
        KindGrid { low: vec![0; cells], high: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> KindSet {
        let low = u128::from(self.low[cell]);
        KindSet(if self.high.is_empty() { low } else { low | self.high[cell] })
    }

    pub fn first_16(&self) -> &[u16] {
        &self.low
    }

    /// The indices of the cells that have any of these kinds.
    pub fn cells_with(&self, kinds: KindSet) -> FixedBitSet {
        let words = self.low.chunks(usize::BITS as usize).map(|cells| word_of(cells, kinds.0 as u16));
        let mut found = FixedBitSet::with_capacity_and_blocks(self.low.len(), words);
        if kinds.as_first_16().is_none() {
            found.extend((0..self.high.len()).filter(|&cell| self.high[cell] & kinds.0 != 0));
        }
        found
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, KindId(kind): KindId, is_present: bool) {
        if u32::from(kind) < u16::BITS {
            self.low[cell] = self.low[cell] & !(1 << kind) | u16::from(is_present) << kind;
        } else {
            self.set_high(cell, kind, is_present);
        }
    }

    #[inline(never)]
    fn set_high(&mut self, cell: usize, kind: u8, is_present: bool) {
        self.high.resize(self.low.len(), 0);
        self.high[cell] = self.high[cell] & !(1 << kind) | u128::from(is_present) << kind;
    }
}

/// Packs one bit for each cell, set if it has any of `kinds`. A first pass over bytes lets the compiler use SIMD.
fn word_of(cells: &[u16], kinds: u16) -> usize {
    /// Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let mut bytes = [0; usize::BITS as usize];
    for (byte, cell) in bytes.iter_mut().zip(cells) {
        *byte = u8::from(cell & kinds != 0);
    }
    let (eights, _) = bytes.as_chunks::<8>();
    usize::from_le_bytes(std::array::from_fn(|index| {
        (u64::from_le_bytes(eights[index]).wrapping_mul(GATHER) >> 56) as u8
    }))
}
