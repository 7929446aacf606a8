//! Countdowns kept in the world.

use super::entity::EntityKey;
use super::indexed::World;
use super::state::Timer;
use crate::limits;

impl World {
    pub fn timer(&self, owner: Option<EntityKey>, hook: &str) -> Option<&Timer> {
        self.find_timer(owner, hook).ok().map(|at| &self.state.timers[at])
    }

    /// Replaces the owner's timer for the same hook.
    pub fn start_timer(&mut self, timer: Timer) -> Result<(), String> {
        match self.find_timer(timer.owner, &timer.hook) {
            Ok(at) => self.state.timers[at] = timer,
            Err(_) if self.state.timers.len() >= limits::TIMERS => {
                return Err(format!("past the limit of {} timers", limits::TIMERS));
            }
            Err(at) => self.state.timers.insert(at, timer),
        }
        Ok(())
    }

    pub fn stop_timer(&mut self, owner: Option<EntityKey>, hook: &str) {
        if let Ok(at) = self.find_timer(owner, hook) {
            self.state.timers.remove(at);
        }
    }

    pub fn pause_timer(&mut self, owner: Option<EntityKey>, hook: &str, paused: bool) {
        if let Ok(at) = self.find_timer(owner, hook) {
            self.state.timers[at].paused = paused;
        }
    }

    pub fn count_timers_down(&mut self) {
        for timer in self.state.timers.iter_mut().filter(|timer| !timer.paused) {
            timer.left = timer.left.saturating_sub(1);
        }
    }

    pub(super) fn stop_timers_of(&mut self, owner: EntityKey) {
        let timers = &mut self.state.timers;
        let up_to = |id| timers.partition_point(|timer| timer.owner.is_none_or(|owner| u64::from(owner.id) < id));
        let range = up_to(u64::from(owner.id))..up_to(u64::from(owner.id) + 1);
        timers.drain(range);
    }

    fn find_timer(&self, owner: Option<EntityKey>, hook: &str) -> Result<usize, usize> {
        self.state.timers.binary_search_by_key(&(owner.map(|owner| owner.id), hook), Timer::sort_key)
    }
}
