//! Spares a call of a script's function when an earlier one had the same arguments, and read the same or nothing.

use rhai::Position;

use super::machine::{Flow, FunctionId, Machine};
use crate::script::cache::{CallKey, Logging, Returned, UncacheableReason};

/// A function is no longer looked up once this many more of its calls were new than were known.
pub const PATIENCE: u32 = 1_024;

impl Machine<'_> {
    #[inline(always)]
    pub fn recall_or_run(&mut self, id: FunctionId, base: usize, position: Position) -> Flow {
        let may_read_nothing = self.library.functions[id].patience.get() > 0;
        if (may_read_nothing || (self.reuses_parts && !self.context.borrow().log.is_on()))
            && let Some(key) = CallKey::of(id.index(), self.depth, &self.stack[base..])
        {
            return if may_read_nothing {
                self.recall_by_arguments(key, id, base, position)
            } else {
                self.recall_by_reads(key, id, base, position)
            };
        }
        self.run_function(id, base, position)
    }

    fn recall_by_arguments(&mut self, key: CallKey, id: FunctionId, base: usize, position: Position) -> Flow {
        let patience = &self.library.functions[id].patience;
        if let Some(known) = self.calls_made.find_by_arguments(key).cloned() {
            patience.set(PATIENCE.min(patience.get() + 1));
            return self.stand_in(id, known, position);
        }
        let touches = self.context.borrow().log.touches();
        let spent = self.operations_spent();
        let value = self.run_function(id, base, position)?;
        match Returned::of(&value, self.operations_spent() - spent) {
            Some(returned) if self.context.borrow().log.touches() == touches => {
                patience.set(patience.get().saturating_sub(1));
                self.calls_made.remember_by_arguments(key, returned);
            }
            _ => patience.set(0),
        }
        Ok(value)
    }

    /// For the parts of a decision that cannot be reused as a whole.
    fn recall_by_reads(&mut self, key: CallKey, id: FunctionId, base: usize, position: Position) -> Flow {
        let Some(tree) = self.calls_made.tree_for(key) else { return self.run_function(id, base, position) };
        let mut context = self.context.borrow_mut();
        let mut random = context.random.clone();
        let found = self.calls_made.by_reads.find(tree, &context.viewpoint(), &mut random, self.meter).cloned();
        self.calls_made.by_reads.count_searches(tree, 1, found.is_some().into());
        if let Some(known) = found {
            context.random = random;
            context.log.touch();
            drop(context);
            return self.stand_in(id, known, position);
        }
        let outer_state = context.log.state();
        context.log.begin(Logging::On);
        drop(context);
        let spent = self.operations_spent();
        let value = self.run_function(id, base, position)?;
        let returned = Returned::of(&value, self.operations_spent() - spent);
        let log = &mut self.context.borrow_mut().log;
        match (log.reads(), returned) {
            (Some(reads), Some(returned)) => {
                let bytes = returned.bytes;
                self.calls_made.by_reads.remember(tree, reads, returned, bytes)
            }
            _ => log.stop(UncacheableReason::HeavyValue),
        }
        if let (Some(profiler), Logging::Stopped(obstacle)) = (self.profiler, log.state()) {
            profiler.note_obstacle(id.index(), obstacle);
        }
        log.begin(outer_state);
        Ok(value)
    }

    /// It is charged what it first cost.
    #[inline]
    fn stand_in(&mut self, id: FunctionId, known: Returned, position: Position) -> Flow {
        if let Some(profiler) = self.profiler {
            profiler.note_reuse(id.index());
        }
        self.spend(known.operations as i64, position).map(|()| known.value)
    }
}
