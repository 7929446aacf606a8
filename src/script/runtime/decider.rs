//! Makes entities' decisions, and reuses an earlier decision whose reads have the same answers.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use super::executor::Executor;
use super::scripts::{LoadedScripts, RuntimeOptions};
use crate::limits;
use crate::script::cache::{DecisionCache, Logging, Observation, TreeId};
use crate::script::context::{CallRole, convert};
use crate::script::debug::{CalledFunction, Profiler, TraceStep, Tracer};
use crate::script::link::ENTITY_PARAMETERS;
use crate::script::meter::{ExceededLimit, Meter};
use crate::script::value::{DebugMark, EntityRef, Intent, Mover, ScriptError, ScriptValue, Viewpoint};
use crate::source::{Diagnostic, Report};
use crate::world::{Entity, EntityKey, Input, KindId, Random, Slot, Way, World};

/// How much to record about a decision besides its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceLevel {
    None,
    Marks,
    Everything,
}

/// A decision, with as much detail as the `TraceLevel` asked for.
pub struct Decision {
    pub intent: Intent,
    pub marks: Vec<DebugMark>,
    pub observations: Vec<Observation>,
    pub inputs: Option<DecisionInputs>,
}

impl Decision {
    pub fn of(intent: Intent) -> Decision {
        Decision { intent, marks: Vec::new(), observations: Vec::new(), inputs: None }
    }
}

/// Which decision to make: that of the entity in `slot`, by calling `function`.
#[derive(Clone, Copy)]
pub struct DecisionRequest<'a> {
    pub slot: Slot,
    pub function: &'a str,
    pub level: TraceLevel,
}

/// Everything that is needed to make a decision again.
#[derive(Clone)]
pub struct DecisionInputs {
    world: Rc<World>,
    input: Input,
    slot: Slot,
}

/// The result of `Decider::decide`. The common case, a plain move, is small enough for a register.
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

struct CachedDecision {
    intent: Intent,
    operations: u64,
    /// Whether the decision draws debug marks, which only a real run can produce.
    has_marks: bool,
}

/// The cached decisions, with one tree for each kind.
type KindCache = DecisionCache<CachedDecision>;

pub struct Decider {
    executor: Rc<Executor>,
    uses_cache: bool,
    cache: RefCell<KindCache>,
}

impl Decider {
    pub(super) fn new(executor: Rc<Executor>) -> Decider {
        let cache = RefCell::new(DecisionCache::with_tree_count(limits::MAX_KINDS + 1));
        Decider { uses_cache: executor.scripts.options.reuse, executor, cache }
    }

    pub(super) fn clear_cache(&self) {
        self.cache.replace(DecisionCache::with_tree_count(limits::MAX_KINDS + 1));
    }

    #[cfg(test)]
    pub fn has_cached_decisions(&self) -> bool {
        !self.cache.borrow().is_empty()
    }

    /// Starts a batch of cached decisions for one kind. Returns `None` if they must be made one by one.
    pub fn crowd(&self, kind: KindId) -> Option<Crowd<'_>> {
        let cache = self.cache.borrow_mut();
        if !self.uses_cache || self.executor.profiler.is_some() || !cache.is_active(kind.into()) {
            return None;
        }
        let meter = &*self.executor.meter;
        Some(Crowd { cache, tree: kind.into(), meter, decisions: 0, operations_left: meter.tick_operations_left() })
    }

    /// Makes a decision, from the cache if possible.
    #[inline(always)]
    pub fn decide(&self, world: &mut Rc<World>, input: &Input, request: DecisionRequest) -> DecisionResult {
        match self.profiled(request.function) {
            None => self.find_or_run(world, input, request),
            Some((profiler, index)) => profiler.time(index, || self.find_or_run(world, input, request)),
        }
    }

    /// The profiler, if there is one, and the function's index in it.
    #[inline(always)]
    fn profiled(&self, function: &str) -> Option<(&Profiler, usize)> {
        let profiler = self.executor.profiler.as_ref()?;
        Some((profiler, self.executor.scripts.compiled.find(function, ENTITY_PARAMETERS.len())?.index()))
    }

    #[inline(always)]
    fn find_or_run(&self, world: &mut Rc<World>, input: &Input, request: DecisionRequest) -> DecisionResult {
        let DecisionRequest { slot, function, level } = request;
        let Entity { key, cell, .. } = *world.entity(slot);
        let meter = &*self.executor.meter;
        meter.begin_decision();
        let mut cache = self.cache.borrow_mut();
        let uses_cache = self.uses_cache && level != TraceLevel::Everything && cache.begin_lookup(key.kind.into());
        let viewpoint = Viewpoint { world, input, mover: Mover { slot, cell } };
        let mut random = world.state().random.clone();
        let found = if uses_cache { cache.find(key.kind.into(), &viewpoint, &mut random, meter) } else { None };
        let Some(found) = found.filter(|found| !found.has_marks || level == TraceLevel::None) else {
            cache.count_lookups(key.kind.into(), uses_cache.into(), 0);
            return self.run(world, request, if uses_cache { Some(&mut *cache) } else { None });
        };
        if random != world.state().random {
            Rc::make_mut(world).set_random(random);
        }
        if let Some((profiler, index)) = self.profiled(function) {
            profiler.record_cache_hit(index);
        }
        let result = match meter.charge(found.operations) {
            Ok(()) => DecisionResult::of(&found.intent),
            Err(limit) => DecisionResult::Full(Box::new(Err(self.limit_error(limit, function, key)))),
        };
        cache.count_lookups(key.kind.into(), 1, 1);
        result
    }

    /// Runs the script, and adds its decision to `cache` if that is given.
    #[inline(never)]
    fn run(&self, world: &mut Rc<World>, request: DecisionRequest, cache: Option<&mut KindCache>) -> DecisionResult {
        let DecisionRequest { slot, function, level } = request;
        let executor = &*self.executor;
        let Entity { key, cell, .. } = *world.entity(slot);
        let mut context = executor.context.borrow_mut();
        let is_traced = level == TraceLevel::Everything;
        let input = context.input;
        let inputs = if is_traced { Some(DecisionInputs { world: world.clone(), input, slot }) } else { None };
        context.mover = Mover { slot, cell };
        context.has_marks = false;
        context.log.begin(if cache.is_some() { Logging::On } else { Logging::Off });
        context.marks = if level == TraceLevel::None { None } else { Some(Vec::new()) };
        context.observations = if is_traced { Some(Vec::new()) } else { None };
        drop(context);

        let arguments = [ScriptValue::Entity(EntityRef::Me(key.kind).into()), ScriptValue::Game];
        let intent = executor.with_world(world, CallRole::Decision, || {
            executor.call(function, &arguments, Some(key), |context, value| convert::intent(value, context.rules()))
        });
        executor.meter.end_decision();

        let context = &mut *executor.context.borrow_mut();
        if let (Ok(intent), Some(cache), Some(reads)) = (&intent, cache, context.log.reads()) {
            let operations = executor.meter.call_operations();
            let bytes = if let Intent::Act(act) = intent { act.bytes() } else { 0 };
            let decision = CachedDecision { intent: intent.clone(), operations, has_marks: context.has_marks };
            cache.insert(key.kind.into(), reads, decision, bytes);
        }
        if let (Some((profiler, index)), Logging::Stopped(reason)) = (self.profiled(function), context.log.state()) {
            profiler.record_uncacheable(index, reason);
        }
        context.log.begin(Logging::Off);
        if let (Ok(intent), TraceLevel::None) = (&intent, level) {
            return DecisionResult::of(intent);
        }
        let marks = context.marks.take().unwrap_or_default();
        let observations = context.observations.take().unwrap_or_default();
        DecisionResult::Full(Box::new(intent.map(|intent| Decision { intent, marks, observations, inputs })))
    }

    #[cold]
    fn limit_error(&self, limit: ExceededLimit, function: &str, me: EntityKey) -> Diagnostic {
        let called = CalledFunction { function, arity: ENTITY_PARAMETERS.len(), me: Some(me) };
        self.executor.diagnose(ScriptError::from(limit).into(), called)
    }
}

/// Makes a decision again under Rhai's debugger, and returns its steps, or `None` if it fails. This loads the scripts
/// anew, because a debugger cannot be removed from an engine.
pub fn trace_decision(scripts: &LoadedScripts, function: &str, inputs: &DecisionInputs) -> Option<Vec<TraceStep>> {
    let options = RuntimeOptions { compile: false, profile: None, ..scripts.options.clone() };
    let (mut scripts, context) = LoadedScripts::load(scripts.setup.clone(), options, &mut Report::default()).ok()?;
    let tracer = Tracer::attach(&mut scripts.engine, &context);
    context.borrow_mut().input = inputs.input;
    let decider = Decider::new(Rc::new(Executor::new(Rc::new(scripts), context)));
    let request = DecisionRequest { slot: inputs.slot, function, level: TraceLevel::Everything };
    match decider.executor.meter.measure(|| decider.decide(&mut inputs.world.clone(), &inputs.input, request)) {
        DecisionResult::Full(decision) if decision.is_ok() => Some(tracer.take().finish()),
        _ => None,
    }
}

/// A batch of cached decisions of one kind, whose bookkeeping is done once, on drop. No script can run meanwhile.
pub struct Crowd<'a> {
    cache: RefMut<'a, KindCache>,
    tree: TreeId,
    meter: &'a Meter,
    decisions: u32,
    /// The operations that are left of the tick's budget.
    operations_left: i64,
}

/// A move that a `Crowd` found in the cache. It is not charged for until it is accepted.
#[derive(Clone, Copy)]
pub struct CachedMove {
    /// The direction, or `None` to stay.
    pub way: Option<Way>,
    operations_left: i64,
}

impl Crowd<'_> {
    /// Finds the entity's decision, if it is a plain move within the tick's budget. Advances `random` past its draws.
    #[inline(always)]
    pub fn find(&self, world: &World, input: &Input, slot: Slot, random: &mut Random) -> Option<CachedMove> {
        let viewpoint = Viewpoint { world, input, mover: Mover { slot, cell: world.entity(slot).cell } };
        let found = self.cache.find(self.tree, &viewpoint, random, self.meter)?;
        let way = match found.intent {
            Intent::Stay => None,
            Intent::Move(way) => Some(way),
            Intent::Act(_) => return None,
        };
        let operations_left =
            self.operations_left + limits::EXTRA_OPERATIONS_PER_DECISION as i64 - found.operations as i64;
        if operations_left >= 0 { Some(CachedMove { way, operations_left }) } else { None }
    }

    #[inline(always)]
    pub fn accept(&mut self, cached: CachedMove) {
        self.decisions += 1;
        self.operations_left = cached.operations_left;
    }
}

impl Drop for Crowd<'_> {
    fn drop(&mut self) {
        self.cache.count_lookups(self.tree, self.decisions, self.decisions);
        self.meter.set_tick_operations_left(self.operations_left);
    }
}
