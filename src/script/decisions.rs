//! Runs a decision, or reuses an earlier one that read the same.

use std::rc::Rc;

use rhai::Dynamic;

use super::blame::CalledFunction;
use super::context::Role;
use super::convert;
use super::error::ScriptError;
use super::hooks::OF_ENTITY;
use super::intent::{Intent, Mark};
use super::meter::Limit;
use super::observation::Observation;
use super::reads::{EntityRef, Mover, Viewpoint};
use super::reasoning::Reason;
use super::reuse::{Remembered, Reuse};
use super::runtime::Runtime;
use super::tracing::Tracer;
use super::types::GameHandle;
use crate::source::Diagnostic;
use crate::world::{EntityKey, Input, Slot, Way, World};

/// How much to find out about a decision besides its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    None,
    Marks,
    Everything,
}

/// A decision, with what it showed and read as far as the `Detail` asked for.
pub struct Decision {
    pub intent: Intent,
    pub marks: Vec<Mark>,
    pub observations: Vec<Observation>,
    pub circumstances: Option<Circumstances>,
}

/// What it takes to make a decision again.
#[derive(Clone)]
pub struct Circumstances {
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
pub enum Decided {
    /// A move, or `None` to stay.
    Plain(Option<Way>),
    Full(Box<Result<Decision, Diagnostic>>),
}

impl Runtime {
    /// Gives what `function` decides for the entity in `slot`, reusing an earlier decision that read the same.
    #[inline(always)]
    pub fn decide(&self, world: &mut Rc<World>, input: &Input, slot: Slot, function: &str, detail: Detail) -> Decided {
        let entity = world.entity(slot);
        self.meter.begin_call();
        self.meter.earn_operations();
        let mut reuse = self.reuse.borrow_mut();
        let may_reuse = self.options.reuse && detail != Detail::Everything && reuse.wants(entity.key.kind);
        let viewpoint = Viewpoint { world, input, mover: Mover { slot, cell: entity.cell } };
        let found = if may_reuse { reuse.find(entity.key.kind, &viewpoint, &self.meter) } else { None };
        let Some(found) = found.filter(|found| !found.has_marks || detail == Detail::None) else {
            let reuse = if may_reuse { Some(&mut *reuse) } else { None };
            return Decided::Full(Box::new(self.run_decision(world, slot, function, detail, reuse)));
        };
        match (self.meter.charge(found.operations), &found.intent) {
            (Ok(()), Intent::Stay) => Decided::Plain(None),
            (Ok(()), Intent::Move(way)) => Decided::Plain(Some(*way)),
            (Ok(()), intent) => Decided::Full(Box::new(Ok(Decision::of(intent.clone())))),
            (Err(limit), _) => Decided::Full(Box::new(Err(self.limit_error(limit, function, entity.key)))),
        }
    }

    fn run_decision(
        &self,
        world: &mut Rc<World>,
        slot: Slot,
        function: &str,
        detail: Detail,
        reuse: Option<&mut Reuse>,
    ) -> Result<Decision, Diagnostic> {
        let entity = *world.entity(slot);
        if !self.options.reuse {
            self.meter.earn_time();
        }
        let as_they_are = || Circumstances { world: world.clone(), input: self.context.borrow().input, slot };
        let circumstances = if detail == Detail::Everything { Some(as_they_are()) } else { None };
        self.lend(world, Role::Decision);
        {
            let context = &mut *self.context.borrow_mut();
            context.mover = Mover { slot, cell: entity.cell };
            context.has_marks = false;
            context.reads = if reuse.is_some() { Some(Vec::new()) } else { None };
            context.marks = if detail == Detail::None { None } else { Some(Vec::new()) };
            context.observations = if detail == Detail::Everything { Some(Vec::new()) } else { None };
        }
        let arguments = vec![Dynamic::from(EntityRef::Me(entity.key.kind)), Dynamic::from(GameHandle)];
        let intent =
            self.run(function, arguments, Some(entity.key), |context, value| convert::intent(value, context.rules()));
        self.take_back(world);
        let context = &mut *self.context.borrow_mut();
        let reads = context.reads.take();
        let marks = context.marks.take();
        let observations = context.observations.take();
        let intent = intent?;
        if let Some((reuse, reads)) = reuse.zip(reads) {
            let remembered = Remembered {
                intent: intent.clone(),
                operations: self.meter.call_operations(),
                has_marks: context.has_marks,
            };
            reuse.remember(entity.key.kind, &reads, remembered);
        }
        Ok(Decision {
            intent,
            marks: marks.unwrap_or_default(),
            observations: observations.unwrap_or_default(),
            circumstances,
        })
    }

    /// Makes the decision again, and gives its steps. That leaves the runtime slow, so this uses it up.
    pub fn into_reasons(mut self, function: &str, circumstances: &Circumstances) -> Vec<Reason> {
        let Circumstances { mut world, input, slot } = circumstances.clone();
        let tracer = Tracer::attach(&mut self.engine, &self.context);
        self.begin_tick(input, world.state());
        let decided = self.within_budget(|| {
            self.meter.earn_operations();
            self.run_decision(&mut world, slot, function, Detail::Everything, None)
        });
        decided.map(|_| tracer.take().finish()).unwrap_or_default()
    }

    #[cfg(test)]
    pub fn remembers_decisions(&self) -> bool {
        !self.reuse.borrow().is_empty()
    }

    #[cold]
    fn limit_error(&self, limit: Limit, function: &str, me: EntityKey) -> Diagnostic {
        self.blame(
            ScriptError::from(limit).into(),
            CalledFunction { function, parameters: OF_ENTITY.len(), me: Some(me) },
        )
    }
}
