//! One action tried in one position, and what came of it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::key::StateKey;
use super::position::Position;
use crate::source::Diagnostic;

index_vec::define_index_type! {
    /// A position that the search has kept, counted in the order in which they were found.
    pub struct NodeId = u32;
}

/// A position with actions that have yet to be tried.
pub struct Open {
    pub position: Position,
    pub estimate: i32,
    pub actions: u32,
}

pub struct Trial {
    pub node: NodeId,
    pub from: Arc<Open>,
    /// Its place among the position's actions.
    pub action: u32,
}

pub enum Finding {
    /// A loss, a draw, or a position that is known.
    Nothing,
    Win,
    /// A script has read an entity's id or home, which the keys so far leave out.
    MissedRead,
    Fault(Box<Diagnostic>),
    /// In one of the functions that help.
    FaultOfHelp(Box<Diagnostic>),
    Hopeless(StateKey),
    New {
        key: StateKey,
        open: Arc<Open>,
        group: Group,
    },
}

/// A hash that positions share when they are alike in their estimate, variables and numbers of things.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group(pub u64);

/// The keys that a search has met. One table would hold up a frame, and double the memory, whenever it grew.
#[derive(Clone)]
pub struct Seen(Vec<FxHashSet<StateKey>>);

impl Seen {
    /// With the spare room of a table that has just grown.
    pub const BYTES_PER_KEY: usize = 40;
    const TABLES: usize = 256;

    pub fn contains(&self, key: StateKey) -> bool {
        self.0[Seen::table_of(key)].contains(&key)
    }

    /// Says whether it is new.
    pub fn insert(&mut self, key: StateKey) -> bool {
        self.0[Seen::table_of(key)].insert(key)
    }

    fn table_of(key: StateKey) -> usize {
        key.0 as usize % Seen::TABLES
    }
}

impl Default for Seen {
    fn default() -> Seen {
        Seen(vec![FxHashSet::default(); Seen::TABLES])
    }
}
