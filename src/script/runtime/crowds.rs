//! Reuses the decisions of one kind, one after another, with the bookkeeping left to the end.

use std::cell::RefMut;

use super::runtime::Runtime;
use crate::limits;
use crate::script::cache::{DecisionCache, TreeId};
use crate::script::meter::Meter;
use crate::script::value::{CachedDecision, Intent, Mover, Viewpoint};
use crate::world::{Input, KindId, Random, Slot, Way, World};

/// While it lasts, no script can run.
pub struct Crowd<'a> {
    reuse: RefMut<'a, DecisionCache<CachedDecision>>,
    tree: TreeId,
    meter: &'a Meter,
    decisions: u32,
    /// Of the tick's allowance.
    operations_left: i64,
}

/// A decision that has been made before. It has no effect until it is accepted.
#[derive(Clone, Copy)]
pub struct KnownMove {
    /// `None` to stay.
    pub way: Option<Way>,
    operations_left: i64,
}

impl Runtime {
    /// `None` when the kind's decisions must be made one by one.
    pub fn crowd(&self, kind: KindId) -> Option<Crowd<'_>> {
        let reuse = self.reuse.borrow_mut();
        if !self.options.reuse || self.profiler.is_some() || !reuse.is_worth_searching(kind.into()) {
            return None;
        }
        let operations_left = self.meter.tick_operations_left();
        Some(Crowd { reuse, tree: kind.into(), meter: &self.meter, decisions: 0, operations_left })
    }
}

impl Crowd<'_> {
    /// `None` unless it is a plain move within the tick's allowance. `random` goes past the decision's draws.
    #[inline(always)]
    pub fn recall(&self, world: &World, input: &Input, slot: Slot, random: &mut Random) -> Option<KnownMove> {
        let viewpoint = Viewpoint { world, input, mover: Mover { slot, cell: world.entity(slot).cell } };
        let found = self.reuse.find(self.tree, &viewpoint, random, self.meter)?;
        let way = match found.intent {
            Intent::Stay => None,
            Intent::Move(way) => Some(way),
            Intent::Act(_) => return None,
        };
        let operations_left = self.operations_left + limits::DECISION_OPERATIONS as i64 - found.operations as i64;
        if operations_left >= 0 { Some(KnownMove { way, operations_left }) } else { None }
    }

    #[inline(always)]
    pub fn accept(&mut self, known: KnownMove) {
        self.decisions += 1;
        self.operations_left = known.operations_left;
    }
}

impl Drop for Crowd<'_> {
    fn drop(&mut self) {
        self.reuse.count_searches(self.tree, self.decisions, self.decisions);
        self.meter.set_tick_operations_left(self.operations_left);
    }
}
