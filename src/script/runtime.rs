//! A game's compiled scripts, and the ways to call them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, CallFnOptions, Dynamic, Engine, Scope};

use super::blame::{Entry, blame};
use super::convert::{self, GameHandle, IntoScript, handle, mismatch};
use super::hooks::{self, GameHook, OF_ENTITY, OF_GAME};
use super::meter::{Limit, Meter};
use super::program::Program;
use super::reads::{Observation, Viewpoint, Who};
use super::reuse::{Remembered, Reuse};
use super::sandbox::{self, Names};
use super::stage::{Api, Intent, Mark, Role, Stage};
use super::texts::Texts;
use super::{api, errors, lint};
use crate::pack::{Diagnostic, EventId, Report, Reported, Setup, Source, Span};
use crate::world::{EntityKey, Input, Random, Value, Way, World};

/// The function that a bot's script defines.
const BOT_FUNCTION: &str = "choose_action";

#[derive(Clone, Debug)]
pub struct Options {
    pub reuse: bool,
    pub bot: Option<Arc<Source>>,
    /// How many threads run scripts at the same time.
    pub threads: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options { reuse: true, bot: None, threads: 1 }
    }
}

/// A function and its arguments, which go in the order `me`, `other`, `game`, `extra`.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub function: &'a str,
    pub me: Option<EntityKey>,
    pub other: Option<EntityKey>,
    pub extra: &'a [Value],
}

impl<'a> Call<'a> {
    pub fn new(function: &'a str, me: Option<EntityKey>) -> Call<'a> {
        Call { function, me, other: None, extra: &[] }
    }

    fn arguments(&self) -> Vec<Dynamic> {
        let entities = self.me.into_iter().chain(self.other).map(IntoScript::into_script);
        entities.chain([Dynamic::from(GameHandle)]).chain(self.extra.iter().cloned().map(Value::into_script)).collect()
    }
}

/// How much to find out about a decision besides its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    None,
    Marks,
    Everything,
}

/// A decision, with what it showed and read as far as the `Detail` asked for.
#[derive(Debug)]
pub struct Decision {
    pub intent: Intent,
    pub marks: Vec<Mark>,
    pub observations: Vec<Observation>,
}

impl Decision {
    pub fn of(intent: Intent) -> Decision {
        Decision { intent, marks: Vec::new(), observations: Vec::new() }
    }
}

/// Nearly every decision in a crowd is a reused move, which this keeps small enough for a register.
pub enum Decided {
    /// A move, or `None` to stay.
    Plain(Option<Way>),
    Full(Box<Result<Decision, Diagnostic>>),
}

/// Bound to one thread, and shared by all games of one setup on it.
pub struct Runtime {
    pub setup: Arc<Setup>,
    pub options: Options,
    engine: Engine,
    program: Program,
    has_hook: [bool; GameHook::NAMES.len()],
    names: Rc<RefCell<Names>>,
    stage: Rc<RefCell<Stage>>,
    meter: Rc<Meter>,
    reuse: RefCell<Reuse>,
    texts: RefCell<Texts>,
}

impl Runtime {
    pub fn new(setup: Arc<Setup>, options: Options, report: &mut Report) -> Result<Runtime, Reported> {
        let meter = Rc::new(Meter::new(options.threads));
        let stage = Rc::new(RefCell::new(Stage::new(setup.clone(), meter.clone())));
        let names = Rc::default();
        let mut engine = sandbox::engine(&stage, &meter, &names);
        let rules = &setup.rules;
        let program = Program::compile(&mut engine, rules, options.bot.as_ref(), &names, report)?;
        stage.borrow_mut().functions = program.functions.clone();
        report.take(program.evaluate_constants(&engine, rules.layers.len(), &names, &meter))?;
        let has_hook = GameHook::NAMES.map(|name| program.functions.get(name, OF_GAME.len()).is_some());
        Ok(Runtime {
            setup,
            options,
            engine,
            program,
            has_hook,
            names,
            stage,
            meter,
            reuse: RefCell::new(Reuse::new()),
            texts: RefCell::default(),
        })
    }

    /// Reports what makes the scripts unfit to play: missing hooks, and names that hide the API's own.
    pub fn check_bindings(&self, report: &mut Report) {
        api::check_declared_names(&self.setup.rules, report);
        for (hook, parameters) in hooks::named_by(&self.setup.rules) {
            _ = report
                .take(self.program.functions.expect(&hook.name, parameters).map_err(|cause| hook.span.error(cause)));
        }
        let functions = &self.program.functions;
        for (name, count) in
            GameHook::NAMES.into_iter().filter_map(|name| Some((name, functions.arities(name).next()?)))
        {
            let fault = |cause| Diagnostic::error(cause).at(functions.place(name, count).as_ref());
            _ = report.take(functions.expect(name, OF_GAME).map_err(fault));
        }
        if let Some(bot) = &self.options.bot {
            let found = self.program.functions.expect(BOT_FUNCTION, OF_ENTITY);
            _ = report.take(found.map_err(|cause| bot.span_at(1, 1).error(cause)));
        }
    }

    /// Faults that would only show when their line runs, and overrides that miss.
    pub fn lint(&self) -> Report {
        lint::lint(&self.program, &self.engine, &self.names.borrow(), &self.setup)
    }

    pub fn place_of(&self, function: &str, parameters: usize) -> Option<Span> {
        self.program.functions.place(function, parameters)
    }

    pub fn defines(&self, function: &str, parameters: usize) -> bool {
        self.program.functions.get(function, parameters).is_some()
    }

    /// The hook's name, if a script defines it.
    pub fn game_hook(&self, hook: GameHook) -> Option<&'static str> {
        self.has_hook[hook as usize].then(|| hook.name())
    }

    /// Whether a hook has asked for the rest of the tick to be left out.
    pub fn is_tick_stopped(&self) -> bool {
        self.stage.borrow().is_tick_stopped
    }

    /// Starts the budget that the coming hooks and decisions share.
    pub fn begin_tick(&self, input: Input) {
        self.meter.begin_tick();
        let stage = &mut *self.stage.borrow_mut();
        (stage.input, stage.is_tick_stopped) = (input, false);
        stage.events.clear();
        stage.arrivals.clear();
    }

    /// Applies the time limit to the engine's own work, which crowds in one cell can make slow.
    pub fn poll(&self) -> Result<(), Diagnostic> {
        self.meter.poll().map_err(|limit| Diagnostic::error(limit.message()))
    }

    pub fn take_events(&self, into: &mut Vec<EventId>) {
        into.append(&mut self.stage.borrow_mut().events);
    }

    pub fn take_printed(&self) -> Vec<String> {
        std::mem::take(&mut self.stage.borrow_mut().printed)
    }

    /// Runs a function that may change the world. Gives the entities that it stepped into another cell.
    pub fn hook(&self, world: &mut Rc<World>, call: Call) -> Result<Vec<EntityKey>, Diagnostic> {
        self.lend(world, Role::Hook);
        let result = self.run(call.function, call.arguments(), call.me, |_, _| Ok(()));
        self.take_back(world);
        result.map(|()| std::mem::take(&mut self.stage.borrow_mut().arrivals))
    }

    /// Gives what `function` decides for the entity in `slot`, reusing an earlier decision that read the same.
    #[inline(always)]
    pub fn decide(&self, world: &mut Rc<World>, input: &Input, slot: usize, function: &str, detail: Detail) -> Decided {
        let entity = world.entity(slot);
        self.meter.begin_call();
        self.meter.earn_operations();
        let mut reuse = self.reuse.borrow_mut();
        let may_reuse = self.options.reuse && detail != Detail::Everything && reuse.wants(entity.key.kind);
        let viewpoint = Viewpoint { world, input, slot, origin: entity.cell };
        let found = if may_reuse { reuse.find(entity.key.kind, &viewpoint, &self.meter) } else { None };
        let Some(found) = found.filter(|found| !found.has_marks || detail == Detail::None) else {
            return Decided::Full(Box::new(self.run_decision(
                world,
                slot,
                function,
                detail,
                may_reuse.then_some(&mut *reuse),
            )));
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
        slot: usize,
        function: &str,
        detail: Detail,
        reuse: Option<&mut Reuse>,
    ) -> Result<Decision, Diagnostic> {
        let entity = *world.entity(slot);
        if !self.options.reuse {
            self.meter.earn_time();
        }
        self.lend(world, Role::Decision);
        {
            let stage = &mut *self.stage.borrow_mut();
            (stage.mover, stage.has_marks) = ((slot, entity.cell), false);
            stage.reads = reuse.is_some().then(Vec::new);
            stage.marks = (detail != Detail::None).then(Vec::new);
            stage.observations = (detail == Detail::Everything).then(Vec::new);
        }
        let arguments = vec![Dynamic::from(Who::Me(entity.key.kind)), Dynamic::from(GameHandle)];
        let intent = self.run(function, arguments, Some(entity.key), |_, value| convert::intent(value));
        self.take_back(world);
        let stage = &mut *self.stage.borrow_mut();
        let (reads, marks, observations) = (stage.reads.take(), stage.marks.take(), stage.observations.take());
        let intent = intent?;
        if let Some((reuse, reads)) = reuse.zip(reads) {
            let remembered = Remembered {
                intent: intent.clone(),
                operations: self.meter.call_operations(),
                has_marks: stage.has_marks,
            };
            reuse.remember(entity.key.kind, &reads, remembered);
        }
        Ok(Decision { intent, marks: marks.unwrap_or_default(), observations: observations.unwrap_or_default() })
    }

    /// Runs the `validate` hook, and files what it refuses or warns of.
    pub fn validate(&self, world: &Rc<World>, function: &str, report: &mut Report) {
        let result = self.watch(world, Role::Validation, Call::new(function, None), |_, _| Ok(()));
        report.extend(std::mem::take(&mut self.stage.borrow_mut().findings));
        _ = report.take(result);
    }

    pub fn marks(&self, world: &Rc<World>, function: &str) -> Result<Vec<Mark>, Diagnostic> {
        self.stage.borrow_mut().marks = Some(Vec::new());
        let result = self.watch(world, Role::Onlooker, Call::new(function, None), |_, _| Ok(()));
        let marks = self.stage.borrow_mut().marks.take();
        result.map(|()| marks.unwrap_or_default())
    }

    /// Runs a function that only reads, and hands the text that it returns to `parse`. `()` gives `None`.
    pub fn ask<T>(
        &self,
        world: &Rc<World>,
        call: Call,
        parse: impl FnOnce(&str) -> Api<T>,
    ) -> Result<Option<T>, Diagnostic> {
        let may_reuse = self.options.reuse && call.me.is_none();
        if let Some(text) = may_reuse.then(|| self.texts.borrow().find(call.function, world)).flatten() {
            return text.map(|text| parse(&text)).transpose().map_err(Diagnostic::error);
        }
        self.stage.borrow_mut().reads = may_reuse.then(Vec::new);
        let result = self.watch(world, Role::Onlooker, call, |_, value| match convert::text(value) {
            Some(text) => parse(&text).map(|parsed| (Some(parsed), Some(text))),
            None if value.is_unit() => Ok((None, None)),
            None => Err(mismatch("it to return text or ()", value)),
        });
        let reads = self.stage.borrow_mut().reads.take();
        let (parsed, text) = result?;
        if let Some(reads) = reads {
            self.texts.borrow_mut().remember(call.function, reads, text);
        }
        Ok(parsed)
    }

    /// The actions that the bot presses. Its random numbers are its own, so the game's do not depend on it.
    pub fn choose_actions(
        &self,
        world: &Rc<World>,
        me: Option<EntityKey>,
        random: &mut Random,
    ) -> Result<Vec<usize>, Diagnostic> {
        let read = |stage: &mut Stage, value: &Dynamic| {
            let items = handle::<Array>(value).unwrap_or_else(|| vec![value.clone()]);
            let action = |item: &Dynamic| match (handle::<Way>(item), convert::text(item)) {
                (Some(way), _) => stage.rules().action(way.name()),
                (None, Some(name)) => stage.rules().action(&name),
                (None, None) => {
                    Err(mismatch("a bot to return an action's name, a direction, an array of those or ()", item))
                }
            };
            items.iter().filter(|item| !item.is_unit()).map(action).collect()
        };
        let arguments = vec![me.into_script(), Dynamic::from(GameHandle)];
        self.meter.begin_tick();
        self.with_copy(world, Role::Onlooker, Some(random), || self.run(BOT_FUNCTION, arguments, me, read))
    }

    /// Starts a budget for the read-only calls that make up one picture, or one validation.
    pub fn begin_watching(&self) {
        self.begin_tick(Input::default());
    }

    fn watch<T>(
        &self,
        world: &Rc<World>,
        role: Role,
        call: Call,
        read: impl FnOnce(&mut Stage, &Dynamic) -> Api<T>,
    ) -> Result<T, Diagnostic> {
        self.meter.earn_operations();
        self.with_copy(world, role, None, || self.run(call.function, call.arguments(), call.me, read))
    }

    /// Shows a script the world without letting anything that it does reach it.
    fn with_copy<T>(&self, world: &Rc<World>, role: Role, random: Option<&mut Random>, work: impl FnOnce() -> T) -> T {
        let mut shared = world.clone();
        self.lend(&mut shared, role);
        if let Some(random) = &random {
            self.stage.borrow_mut().random = Random::clone(random);
        }
        let result = work();
        let stage = &mut *self.stage.borrow_mut();
        std::mem::swap(&mut stage.world, &mut shared);
        if let Some(random) = random {
            *random = stage.random.clone();
        }
        result
    }

    fn lend(&self, world: &mut Rc<World>, role: Role) {
        let stage = &mut *self.stage.borrow_mut();
        (stage.role, stage.random) = (role, world.state().random.clone());
        std::mem::swap(&mut stage.world, world);
    }

    fn take_back(&self, world: &mut Rc<World>) {
        let stage = &mut *self.stage.borrow_mut();
        std::mem::swap(&mut stage.world, world);
        Rc::make_mut(world).set_random(stage.random.clone());
    }

    fn run<T>(
        &self,
        function: &str,
        arguments: Vec<Dynamic>,
        me: Option<EntityKey>,
        read: impl FnOnce(&mut Stage, &Dynamic) -> Api<T>,
    ) -> Result<T, Diagnostic> {
        let (parameters, options) = (arguments.len(), CallFnOptions::new().eval_ast(false));
        self.meter.begin_call();
        let ran = crate::guard::catch(|| {
            self.engine.call_fn_with_options::<Dynamic>(
                options,
                &mut Scope::new(),
                &self.program.ast,
                function,
                arguments,
            )
        });
        let result = errors::outcome(ran, &self.meter, &self.engine, &self.program.functions)
            .and_then(|value| read(&mut self.stage.borrow_mut(), &value).map_err(Diagnostic::error));
        self.names.borrow_mut().release_captured();
        result.map_err(|error| self.blame(error, Entry { function, parameters, me }))
    }

    #[cold]
    fn limit_error(&self, limit: Limit, function: &str, me: EntityKey) -> Diagnostic {
        self.blame(Diagnostic::error(limit.message()), Entry { function, parameters: OF_ENTITY.len(), me: Some(me) })
    }

    fn blame(&self, error: Diagnostic, entry: Entry) -> Diagnostic {
        blame(error, entry, &self.program.functions, &self.setup.rules)
    }

    #[cfg(test)]
    pub fn remembered_nodes(&self) -> usize {
        self.reuse.borrow().node_count()
    }
}
