//! Moves the entities of one kind in a tight loop, for as long as each makes a known move that no hook hears of.

use crate::pack::{Clock, Kind};
use crate::script::Crowd;
use crate::world::{Input, KindId, Slot, Way, World};

/// Fewer are not worth setting the loop up for.
const FEWEST: usize = 4;

pub fn can_move_as_a_crowd(kind: &Kind, count: usize, clock: Clock) -> bool {
    count >= FEWEST && clock == Clock::Turns && kind.decide.is_some() && kind.on_enter.is_empty()
}

pub struct CrowdMove<'a> {
    pub id: KindId,
    pub kind: &'a Kind,
    pub input: &'a Input,
    /// Entities with this id or a higher one do not act.
    pub first_new_id: u32,
    /// The number of decisions so far.
    pub moves: u64,
}

impl CrowdMove<'_> {
    /// Begins at that place among the kind's slots, and gives the place of the first entity that needs more.
    #[inline(never)]
    pub fn run(&mut self, mut crowd: Crowd, world: &mut World, first: usize) -> usize {
        let mut random = world.state().random.clone();
        let mut place = first;
        while let Some(&slot) = world.slots_of(self.id).get(place) {
            let entity = world.entity(slot);
            if !entity.is_on_board() || entity.key.id >= self.first_new_id {
                place += 1;
                continue;
            }
            if entity.is_under_way() {
                break;
            }
            let mut drawn = random.clone();
            let Some(known) = crowd.recall(world, self.input, slot, &mut drawn) else { break };
            if !self.go(world, slot, known.way) {
                break;
            }
            crowd.accept(known);
            random = drawn;
            self.moves += 1;
            place += 1;
        }
        world.set_random(random);
        place
    }

    /// Does nothing, and says so, if a hook would have to hear of it.
    #[inline(always)]
    fn go(&self, world: &mut World, slot: Slot, way: Option<Way>) -> bool {
        let grid_size = world.state().grid_size;
        let Some(way) = way else {
            world.entity_mut(slot).carry = 0;
            return true;
        };
        let next = grid_size.next(world.entity(slot).cell, way);
        let there = world.kinds_at(next);
        if grid_size.contains(next) && !there.meets(self.kind.blocked_by) {
            if there.meets(self.kind.partners) {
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
