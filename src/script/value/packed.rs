//! Packs small values into one machine word each.
//!
//! Rust passes an enum in two registers only if every variant holds a single word. `ScriptValue` is passed at every
//! step of compiled code, which would be far slower through memory.

use std::marker::PhantomData;

use super::queries::{CellRef, EntityRef};
use crate::world::{Cell, EntityKey, KindId, Way};

#[derive(Clone, Copy, Debug)]
pub struct Packed<T>(u64, PhantomData<T>);

impl<T: Packable> Packed<T> {
    #[inline(always)]
    pub fn get(self) -> T {
        T::unpack(self.0)
    }
}

impl<T: Packable> From<T> for Packed<T> {
    #[inline(always)]
    fn from(value: T) -> Packed<T> {
        Packed(value.pack(), PhantomData)
    }
}

/// Compares the bits, so a NaN equals itself, and 0.0 differs from -0.0.
impl<T> PartialEq for Packed<T> {
    fn eq(&self, other: &Packed<T>) -> bool {
        self.0 == other.0
    }
}

/// A type that fits into a `u64`.
pub trait Packable {
    fn pack(self) -> u64;
    fn unpack(word: u64) -> Self;
}

/// Implements `Packable` from a type, a function to a word, and a function back.
macro_rules! packable {
    ($type:ty, $pack:expr, $unpack:expr) => {
        impl Packable for $type {
            fn pack(self) -> u64 {
                $pack(self)
            }

            fn unpack(word: u64) -> $type {
                $unpack(word)
            }
        }
    };
}

packable!(bool, u64::from, |word| word != 0);
packable!(f64, f64::to_bits, f64::from_bits);
packable!(Way, |way| way as u64, |word| Way::ALL[word as usize % Way::ALL.len()]);
packable!(KindId, |kind: KindId| kind.0.into(), |word| KindId(word as u8));

/// The lowest bit is 1 for `Near` and 0 for `At`. `limits::MAX_COORDINATE` leaves room for that bit.
impl Packable for CellRef {
    #[inline(always)]
    fn pack(self) -> u64 {
        let (CellRef::Near(cell) | CellRef::At(cell)) = self;
        let low = cell.x << 1 | i32::from(matches!(self, CellRef::Near(_)));
        u64::from(cell.y as u32) << 32 | u64::from(low as u32)
    }

    #[inline(always)]
    fn unpack(word: u64) -> CellRef {
        let cell = Cell::new(word as i32 >> 1, (word >> 32) as i32);
        if word & 1 == 1 { CellRef::Near(cell) } else { CellRef::At(cell) }
    }
}

const IS_ME: u64 = 1 << 8;

impl Packable for EntityRef {
    #[inline(always)]
    fn pack(self) -> u64 {
        match self {
            EntityRef::Me(kind) => IS_ME | kind.pack(),
            EntityRef::Other(key) => u64::from(key.id) << 32 | key.kind.pack(),
        }
    }

    #[inline(always)]
    fn unpack(word: u64) -> EntityRef {
        let kind = KindId::unpack(word);
        if word & IS_ME == 0 {
            EntityRef::Other(EntityKey { kind, id: (word >> 32) as u32 })
        } else {
            EntityRef::Me(kind)
        }
    }
}
