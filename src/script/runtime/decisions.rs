//! Runs a decision, or reuses an earlier one that read the same.

use std::rc::Rc;

use super::runtime::Runtime;
use crate::script::cache::{DecisionCache, Logging, Observation};
use crate::script::context::{CallRole, convert};
use crate::script::debug::{CalledFunction, Profiler, TraceStep, Tracer};
use crate::script::link::OF_ENTITY;
use crate::script::meter::ExceededLimit;
use crate::script::value::{CachedDecision, DebugMark, EntityRef, Intent, Mover, ScriptError, ScriptValue, Viewpoint};
use crate::source::Diagnostic;
use crate::world::{Entity, EntityKey, Input, Slot, Way, World};

/// How much to find out about a decision besides its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceLevel {
    None,
    Marks,
    Everything,
}

/// A decision, with what it showed and read as far as the `Detail` asked for.
pub struct Decision {
    pub intent: Intent,
    pub marks: Vec<DebugMark>,
    pub observations: Vec<Observation>,
    pub circumstances: Option<DecisionInputs>,
}

/// What it takes to make a decision again.
#[derive(Clone)]
pub struct DecisionInputs {
    world: Rc<World>,
    input: Input,
    slot: Slot,
}

impl Decision {
    pub fn of(intent: Intent) -> Decision {
        Decision { intent, marks: Vec::new(), observations: Vec::new(), circumstances: None }
    }
}

/// Nearly every decision in a crowd is a reused move, which this keeps small enough for a register.
pub enum DecisionResult {
    /// A move, or `None` to stay.
    Plain(Option<Way>),
    Full(Box<Result<Decision, Diagnostic>>),
}

impl DecisionResult {
    #[inline(always)]
    fn of(intent: &Intent) -> DecisionResult {
        match intent {
            Intent::Stay => DecisionResult::Plain(None),
            Intent::Move(way) => DecisionResult::Plain(Some(*way)),
            act => DecisionResult::Full(Box::new(Ok(Decision::of(act.clone())))),
        }
    }
}

impl Runtime {
    /// Gives what `function` decides for the entity in `slot`, reusing an earlier decision that read the same.
    #[inline(always)]
    pub fn decide(
        &self,
        world: &mut Rc<World>,
        input: &Input,
        slot: Slot,
        function: &str,
        detail: TraceLevel,
    ) -> DecisionResult {
        match self.profiled(function) {
            None => self.recall_or_decide(world, input, slot, function, detail),
            Some((profiler, number)) => {
                profiler.time(number, || self.recall_or_decide(world, input, slot, function, detail))
            }
        }
    }

    /// The profiler, if there is one, and its number for this decision.
    #[inline(always)]
    fn profiled(&self, function: &str) -> Option<(&Profiler, usize)> {
        Some((self.profiler.as_ref()?, self.library.find(function, OF_ENTITY.len())?.index()))
    }

    #[inline(always)]
    fn recall_or_decide(
        &self,
        world: &mut Rc<World>,
        input: &Input,
        slot: Slot,
        function: &str,
        detail: TraceLevel,
    ) -> DecisionResult {
        let Entity { key, cell, .. } = *world.entity(slot);
        self.meter.begin_decision();
        let mut reuse = self.reuse.borrow_mut();
        let may_reuse = self.options.reuse && detail != TraceLevel::Everything && reuse.wants(key.kind.into());
        let viewpoint = Viewpoint { world, input, mover: Mover { slot, cell } };
        let mut random = world.state().random.clone();
        let found = if may_reuse { reuse.find(key.kind.into(), &viewpoint, &mut random, &self.meter) } else { None };
        let Some(found) = found.filter(|found| !found.has_marks || detail == TraceLevel::None) else {
            reuse.count_searches(key.kind.into(), may_reuse.into(), 0);
            return self.run_decision(world, slot, function, detail, if may_reuse { Some(&mut *reuse) } else { None });
        };
        if random != world.state().random {
            Rc::make_mut(world).set_random(random);
        }
        if let Some((profiler, number)) = self.profiled(function) {
            profiler.note_reuse(number);
        }
        let decided = match self.meter.charge(found.operations) {
            Ok(()) => DecisionResult::of(&found.intent),
            Err(limit) => DecisionResult::Full(Box::new(Err(self.limit_error(limit, function, key)))),
        };
        reuse.count_searches(key.kind.into(), 1, 1);
        decided
    }

    #[inline(never)]
    fn run_decision(
        &self,
        world: &mut Rc<World>,
        slot: Slot,
        function: &str,
        detail: TraceLevel,
        reuse: Option<&mut DecisionCache<CachedDecision>>,
    ) -> DecisionResult {
        let Entity { key, cell, .. } = *world.entity(slot);
        let as_they_are = || DecisionInputs { world: world.clone(), input: self.context.borrow().input, slot };
        let circumstances = if detail == TraceLevel::Everything { Some(as_they_are()) } else { None };
        self.lend(world, CallRole::Decision);
        {
            let context = &mut *self.context.borrow_mut();
            context.mover = Mover { slot, cell };
            context.has_marks = false;
            context.log.begin(if reuse.is_some() { Logging::On } else { Logging::Off });
            context.marks = if detail == TraceLevel::None { None } else { Some(Vec::new()) };
            context.observations = if detail == TraceLevel::Everything { Some(Vec::new()) } else { None };
        }
        self.reuses_parts.set(self.options.reuse && detail == TraceLevel::None);
        let arguments = [ScriptValue::Entity(EntityRef::Me(key.kind).into()), ScriptValue::Game];
        let intent =
            self.run(function, &arguments, Some(key), |context, value| convert::intent(value, context.rules()));
        self.reuses_parts.set(false);
        self.meter.end_decision();
        self.take_back(world);
        let context = &mut *self.context.borrow_mut();
        if let (Ok(intent), Some(reuse), Some(reads)) = (&intent, reuse, context.log.reads()) {
            let operations = self.meter.call_operations();
            let bytes = if let Intent::Act(act) = intent { act.bytes() } else { 0 };
            reuse.remember(
                key.kind.into(),
                reads,
                CachedDecision { intent: intent.clone(), operations, has_marks: context.has_marks },
                bytes,
            );
        }
        if let (Some((profiler, number)), Logging::Stopped(obstacle)) = (self.profiled(function), context.log.state()) {
            profiler.note_obstacle(number, obstacle);
        }
        context.log.begin(Logging::Off);
        if let (Ok(intent), TraceLevel::None) = (&intent, detail) {
            return DecisionResult::of(intent);
        }
        let marks = context.marks.take().unwrap_or_default();
        let observations = context.observations.take().unwrap_or_default();
        DecisionResult::Full(Box::new(intent.map(|intent| Decision { intent, marks, observations, circumstances })))
    }

    /// Makes the decision again, and gives its steps. That leaves the runtime slow, so this uses it up.
    pub fn into_reasons(mut self, function: &str, circumstances: &DecisionInputs) -> Vec<TraceStep> {
        let DecisionInputs { mut world, input, slot } = circumstances.clone();
        let tracer = Tracer::attach(&mut self.engine, &self.context);
        self.options.compile = false;
        self.profiler = None;
        self.begin_tick(input, world.state());
        let decided = self.within_budget(|| {
            self.meter.begin_decision();
            self.run_decision(&mut world, slot, function, TraceLevel::Everything, None)
        });
        if matches!(decided, DecisionResult::Full(decision) if decision.is_ok()) {
            tracer.take().finish()
        } else {
            Vec::new()
        }
    }

    #[cfg(test)]
    pub fn operations_left(&self) -> i64 {
        self.meter.tick_operations_left()
    }

    #[cfg(test)]
    pub fn remembers_decisions(&self) -> bool {
        !self.reuse.borrow().is_empty()
    }

    #[cold]
    fn limit_error(&self, limit: ExceededLimit, function: &str, me: EntityKey) -> Diagnostic {
        self.blame(
            ScriptError::from(limit).into(),
            CalledFunction { function, parameters: OF_ENTITY.len(), me: Some(me) },
        )
    }
}
