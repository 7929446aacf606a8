//! A game's compiled scripts, and the ways to call them.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use rhai::Engine;

use super::retries::Retries;
use super::surveyed::Surveyed;
use crate::limits;
use crate::pack::Setup;
use crate::script::api::ScriptApi;
use crate::script::cache::{CallCache, DecisionCache, HudTextCache};
use crate::script::compiler::{CompiledFunctions, compile};
use crate::script::constants::evaluate_constants;
use crate::script::context::{CallRole, ScriptContext};
use crate::script::debug::{ErrorExplainer, Profile, Profiler};
use crate::script::interop::{NameResolver, sandbox};
use crate::script::link::{GameHook, OF_GAME, Visibility};
use crate::script::meter::{Meter, SystemMetrics, with_stack};
use crate::script::program::Program;
use crate::script::value::{BoardChange, CachedDecision, EmittedEvent, IntoScript, ScriptValue, StepKind};
use crate::source::{Diagnostic, LayerId, Named, Report, Reported, Span, TextFile};
use crate::world::{EntityKey, GridSize, Input, LevelProgress, State, Value, World};

#[derive(Clone, Debug)]
pub struct RuntimeOptions {
    pub reuse: bool,
    /// Without it, Rhai's interpreter runs everything.
    pub compile: bool,
    pub profile: Option<Profile>,
    pub bot: Option<Arc<TextFile>>,
    pub metrics: Arc<dyn SystemMetrics>,
}

/// A function and its arguments, which go in the order `me`, `other`, `game`, `extra`.
#[derive(Clone, Copy)]
pub struct ScriptCall<'a> {
    pub function: &'a str,
    pub me: Option<EntityKey>,
    pub other: Option<EntityKey>,
    pub extra: &'a [Value],
}

impl<'a> ScriptCall<'a> {
    pub fn new(function: &'a str, me: Option<EntityKey>) -> ScriptCall<'a> {
        ScriptCall { function, me, other: None, extra: &[] }
    }

    pub fn arguments(&self) -> Vec<ScriptValue> {
        let mut arguments = Vec::with_capacity(3 + self.extra.len());
        for entity in [self.me, self.other].into_iter().flatten() {
            arguments.push(entity.into_script());
        }
        arguments.push(ScriptValue::Game);
        arguments.extend(self.extra.iter().cloned().map(Value::into_script));
        arguments
    }
}

/// Bound to one thread, and shared by all games of one setup on it.
pub struct Runtime {
    pub setup: Arc<Setup>,
    pub options: RuntimeOptions,
    pub api: ScriptApi,
    pub engine: Engine,
    pub program: Program,
    pub library: CompiledFunctions,
    pub profiler: Option<Profiler>,
    pub retries: Retries,
    has_hook: [bool; GameHook::NAMES.len()],
    pub names: Rc<RefCell<NameResolver>>,
    /// A hook's name, and its number of parameters.
    latest_asker: RefCell<Option<(String, usize)>>,
    /// The board on which `reuse`, `calls_made`, `texts` and `surveyed` were learnt.
    board: RefCell<(GridSize, Option<Arc<LevelProgress>>)>,
    pub context: Rc<RefCell<ScriptContext>>,
    pub meter: Rc<Meter>,
    /// With a tree for each kind.
    pub reuse: RefCell<DecisionCache<CachedDecision>>,
    pub calls_made: RefCell<CallCache>,
    /// Set during a decision whose calls may be reused, even if it cannot be as a whole.
    pub reuses_parts: Cell<bool>,
    pub texts: RefCell<HudTextCache>,
    pub surveyed: RefCell<Option<Surveyed>>,
    pub read_in_ticks: OnceCell<BTreeSet<String>>,
}

impl Runtime {
    pub fn new(setup: Arc<Setup>, options: RuntimeOptions, report: &mut Report) -> Result<Runtime, Reported> {
        let meter = Rc::new(Meter::new(options.metrics.clone()));
        let context = Rc::new(RefCell::new(ScriptContext::new(setup.clone(), meter.clone())));
        let names: Rc<RefCell<NameResolver>> = Rc::default();
        let visibility = Visibility::new(&setup, options.bot.as_ref());
        let api = ScriptApi::new(&setup, &visibility);
        let mut engine = sandbox::engine(&api, &context, &names);
        let bot = options.bot.as_ref();
        let program = with_stack(|| Program::compile(&mut engine, &api, &setup.rules, bot, visibility, report))?;
        context.borrow_mut().symbols = program.symbols.clone();
        context.borrow_mut().cases = program.cases.clone();
        for file in program.running() {
            context.borrow_mut().loans.find_sites(&file.tree);
            names.borrow_mut().note_assignments(&file.tree);
        }
        let explainer = ErrorExplainer { engine: &engine, api: &api, symbols: &program.symbols };
        let evaluated = meter.measure(|| evaluate_constants(&program, explainer, &names, &meter));
        let library = with_stack(|| compile(&program, &api, &names.borrow(), &context.borrow()));
        let runtime = Runtime {
            has_hook: GameHook::NAMES.map(|name| program.symbols.with_engine_name(name, OF_GAME.len()).is_some()),
            profiler: options.profile.as_ref().map(|_| Profiler::new(options.metrics.clone(), library.functions.len())),
            setup,
            options,
            api,
            engine,
            program,
            library,
            retries: Retries::default(),
            names,
            latest_asker: RefCell::default(),
            board: RefCell::default(),
            context,
            meter,
            reuse: RefCell::new(DecisionCache::with_trees(limits::KINDS + 1)),
            calls_made: RefCell::default(),
            reuses_parts: Cell::new(false),
            texts: RefCell::default(),
            surveyed: RefCell::default(),
            read_in_ticks: OnceCell::new(),
        };
        report.add_if_err(evaluated).map(|()| runtime)
    }

    pub fn explainer(&self) -> ErrorExplainer<'_> {
        ErrorExplainer { engine: &self.engine, api: &self.api, symbols: &self.program.symbols }
    }

    /// What to call a function that the ruleset names by. Two layers may each have their own function of one name.
    #[inline]
    pub fn name_of<'a>(&'a self, function: &'a Named) -> &'a str {
        self.program.symbols.engine_name(function)
    }

    /// The layer whose definition of a function is in force.
    pub fn layer_of(&self, function: &str, parameters: usize) -> Option<LayerId> {
        Some(self.program.symbols.with_engine_name(function, parameters)?.in_force().layer)
    }

    pub fn place_of(&self, function: &str, parameters: usize) -> Option<Span> {
        self.program.symbols.place_of(function, parameters)
    }

    pub fn defines(&self, function: &str, parameters: usize) -> bool {
        self.program.symbols.with_engine_name(function, parameters).is_some()
    }

    /// The hook's name, if a script defines it.
    pub fn game_hook(&self, hook: GameHook) -> Option<&'static str> {
        if self.has_hook[hook as usize] { Some(hook.name()) } else { None }
    }

    /// Whether a hook has asked for the rest of the tick to be left out.
    pub fn is_tick_stopped(&self) -> bool {
        self.context.borrow().is_tick_stopped
    }

    /// Whether a hook or a decision has read an entity's id in this runtime, as a number or as text.
    pub fn has_read_ids(&self) -> bool {
        self.context.borrow().has_read_ids
    }

    pub fn has_called_reset(&self) -> bool {
        self.context.borrow().has_called_reset
    }

    /// All calls of a script are made inside this. Those in one `work` share the allowances of a tick.
    #[inline]
    pub fn within_budget<T>(&self, work: impl FnOnce() -> T) -> T {
        self.meter.measure(work)
    }

    /// Sets the keys that scripts see, and forgets what a failed tick left behind.
    pub fn begin_tick(&self, input: Input, state: &State) {
        self.follow_board(state);
        let context = &mut *self.context.borrow_mut();
        context.input = input;
        context.is_tick_stopped = false;
        context.events.clear();
        context.arrivals.clear();
        context.steps.clear();
        context.board_change = None;
    }

    /// A script learns the board's size and level without a read, so what it did on one board says nothing of another.
    fn follow_board(&self, state: &State) {
        let mut board = self.board.borrow_mut();
        if board.0 != state.grid_size || board.1 != state.level_progress {
            *board = (state.grid_size, state.level_progress.clone());
            self.reuse.replace(DecisionCache::with_trees(limits::KINDS + 1));
            self.calls_made.take();
            self.texts.take();
            self.surveyed.take();
        }
    }

    /// Whether hooks have asked for further steps or for another board.
    #[inline]
    pub fn wants_more(&self) -> bool {
        let context = self.context.borrow();
        !context.steps.is_empty() || context.board_change.is_some()
    }

    pub fn take_board_change(&self) -> Option<BoardChange> {
        self.context.borrow_mut().board_change.take().map(|change| *change)
    }

    /// The further steps that hooks have asked for: those of hooks in the order asked, and then the moves.
    pub fn take_steps(&self) -> Vec<StepKind> {
        self.meter.stop_earning_time();
        let mut steps = std::mem::take(&mut self.context.borrow_mut().steps);
        steps.sort_by_key(|step| *step == StepKind::Moves);
        steps
    }

    /// The function that the engine had called when a further step was last asked for.
    pub fn place_of_latest_asker(&self) -> Option<Span> {
        let (function, parameters) = self.latest_asker.borrow().clone()?;
        self.place_of(&function, parameters)
    }

    /// Adds to the events of this tick.
    pub fn announce(&self, events: impl IntoIterator<Item = EmittedEvent>) {
        self.context.borrow_mut().events.extend(events);
    }

    /// Applies the time limit to the engine's own work, which crowds in one cell can make slow.
    pub fn poll(&self) -> Result<(), Diagnostic> {
        self.meter.poll().map_err(|limit| Diagnostic::error(limit.message()))
    }

    pub fn poll_now(&self) -> Result<(), Diagnostic> {
        self.meter.poll_now().map_err(|limit| Diagnostic::error(limit.message()))
    }

    pub fn take_events(&self) -> Vec<EmittedEvent> {
        std::mem::take(&mut self.context.borrow_mut().events)
    }

    pub fn take_printed(&self) -> Vec<String> {
        std::mem::take(&mut self.context.borrow_mut().printed)
    }

    /// Runs a function that may change the world. Gives the entities that it stepped into another cell.
    pub fn hook(&self, world: &mut Rc<World>, call: ScriptCall) -> Result<Vec<EntityKey>, Diagnostic> {
        self.lend(world, CallRole::Hook);
        let arguments = call.arguments();
        let parameters = arguments.len();
        let steps_before = self.context.borrow().steps.len();
        let result = self.run(call.function, &arguments, call.me, |_, _| Ok(()));
        self.take_back(world);
        if self.context.borrow().steps.len() > steps_before {
            self.latest_asker.replace(Some((call.function.to_owned(), parameters)));
        }
        result.map(|()| std::mem::take(&mut self.context.borrow_mut().arrivals))
    }

    pub fn lend(&self, world: &mut Rc<World>, role: CallRole) {
        let context = &mut *self.context.borrow_mut();
        context.role = role;
        context.random = world.state().random.clone();
        std::mem::swap(&mut context.world, world);
    }

    pub fn take_back(&self, world: &mut Rc<World>) {
        let context = &mut *self.context.borrow_mut();
        std::mem::swap(&mut context.world, world);
        Rc::make_mut(world).set_random(context.random.clone());
    }
}

impl Drop for Runtime {
    /// A constant can be nested thousands deep, and is freed by recursion.
    fn drop(&mut self) {
        self.hand_in_profile();
        with_stack(|| {
            self.names.borrow_mut().constants.clear();
            self.surveyed.take();
            self.library.functions.clear();
        });
    }
}
