//! Small handles for the kinds of tile and entity that a ruleset declares.

use std::ops::{BitAnd, BitOr};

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

    pub fn first(self) -> Option<KindId> {
        (self.0 != 0).then(|| KindId(self.0.trailing_zeros() as u8))
    }

    pub fn iter(mut self) -> impl Iterator<Item = KindId> {
        std::iter::from_fn(move || self.first().inspect(|&kind| self.remove(kind)))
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
