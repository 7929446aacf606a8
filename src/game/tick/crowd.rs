//! A fast loop that moves many entities of one kind, for as long as each decision is cached and no hook has to run.

use crate::pack::{Clock, Kind};
use crate::script::Crowd;
use crate::world::{Input, KindId, Slot, Way, World};

/// For fewer entities than this, setting up the loop costs more than it saves.
const MIN_CROWD_SIZE: usize = 4;

pub fn can_move_as_a_crowd(kind: &Kind, count: usize, clock: Clock) -> bool {
    count >= MIN_CROWD_SIZE && clock == Clock::Turns && kind.decide.is_some() && kind.on_enter.is_empty()
}

/// Moves the entities of one kind within one tick.
pub struct CrowdMove<'a> {
    pub id: KindId,
    pub kind: &'a Kind,
    pub input: &'a Input,
    /// Entities with this id or a higher one do not act.
    pub first_new_id: u32,
    /// The number of decisions made so far.
    pub moves: u64,
}

impl CrowdMove<'_> {
    /// Starts at index `first` of the kind's slots, and returns the index of the first entity that needs the slow path.
    #[inline(never)]
    pub fn run(&mut self, mut crowd: Crowd, world: &mut World, first: usize) -> usize {
        let mut random = world.state().random.clone();
        let mut index = first;
        while let Some(&slot) = world.slots_of(self.id).get(index) {
            let entity = world.entity(slot);
            if !entity.is_on_board() || entity.key.id >= self.first_new_id {
                index += 1;
                continue;
            }
            if entity.is_under_way() {
                break;
            }
            let mut drawn = random.clone();
            let Some(cached) = crowd.find(world, self.input, slot, &mut drawn) else { break };
            if !self.try_move(world, slot, cached.way) {
                break;
            }
            crowd.accept(cached);
            random = drawn;
            self.moves += 1;
            index += 1;
        }
        world.set_random(random);
        index
    }

    /// Moves one entity. If a hook would have to run, it changes nothing and returns false.
    #[inline(always)]
    fn try_move(&self, world: &mut World, slot: Slot, way: Option<Way>) -> bool {
        let grid_size = world.state().grid_size;
        let Some(way) = way else {
            world.entity_mut(slot).carry = 0;
            return true;
        };
        let next = grid_size.next(world.entity(slot).cell, way);
        let there = world.kinds_at(next);
        if grid_size.contains(next) && !there.intersects(self.kind.blocked_by) {
            if there.intersects(self.kind.contact_kinds) {
                return false;
            }
            world.hop(slot, next);
        } else if self.kind.on_blocked.is_empty() {
            world.entity_mut(slot).carry = 0;
        } else {
            return false;
        }
        world.entity_mut(slot).heading = Some(way);
        true
    }
}
