//! Loads a game's scripts, and looks up their functions.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Engine, NativeCallContext};

use crate::pack::Setup;
use crate::script::api::{ScriptApi, api_constants};
use crate::script::compiler::{CompiledFunction, CompiledFunctions, compile};
use crate::script::constants::evaluate_constants;
use crate::script::context::ScriptContext;
use crate::script::debug::{ErrorExplainer, Profile};
use crate::script::interop::{NameResolver, sandbox, without_tags};
use crate::script::link::{GAME_PARAMETERS, GameHook, Visibility};
use crate::script::meter::{Meter, SystemMetrics, with_stack};
use crate::script::program::Program;
use crate::script::value::RhaiResult;
use crate::source::{LayerId, Named, Report, Reported, Span, TextFile};

#[derive(Clone, Debug)]
pub struct RuntimeOptions {
    /// Whether results are cached. `--no-reuse` turns this off.
    pub reuse: bool,
    /// Whether compiled code is used. Without it, Rhai's interpreter runs everything.
    pub compile: bool,
    pub profile: Option<Profile>,
    pub bot: Option<Arc<TextFile>>,
    pub metrics: Arc<dyn SystemMetrics>,
}

/// A game's scripts, both as Rhai parsed them and as compiled code, with the engine that is set up to run them.
pub struct LoadedScripts {
    pub setup: Arc<Setup>,
    pub options: RuntimeOptions,
    pub(super) api: ScriptApi,
    pub(super) engine: Engine,
    pub(super) program: Program,
    pub(super) compiled: CompiledFunctions,
    names: Rc<RefCell<NameResolver>>,
    has_hook: [bool; GameHook::NAMES.len()],
}

impl LoadedScripts {
    /// Parses, links and compiles the scripts. Also returns the context that their API functions work on.
    pub(super) fn load(
        setup: Arc<Setup>,
        options: RuntimeOptions,
        report: &mut Report,
    ) -> Result<(LoadedScripts, Rc<RefCell<ScriptContext>>), Reported> {
        let meter = Rc::new(Meter::new(options.metrics.clone()));
        let context = Rc::new(RefCell::new(ScriptContext::new(setup.clone(), meter.clone())));
        let names: Rc<RefCell<NameResolver>> = Rc::default();
        let constants = api_constants().into_iter().map(|constant| (constant.name, constant.value.to_dynamic()));
        names.borrow_mut().constants.extend(constants);
        let bot = options.bot.as_ref();
        let visibility = Visibility::new(&setup, bot);
        let api = ScriptApi::new(&setup, &visibility);
        let mut engine = sandbox::engine(&meter, &names);
        api.register(&mut engine, &context);
        register_callbacks(&mut engine, &context);

        let program = with_stack(|| Program::compile(&mut engine, &api, &setup.rules, bot, visibility, report))?;
        context.borrow_mut().symbols = program.symbols.clone();
        context.borrow_mut().cases = program.cases.clone();
        for file in program.running_files() {
            context.borrow_mut().write_backs.find_sites(&file.tree);
            names.borrow_mut().note_assignments(&file.tree);
        }
        let explainer = ErrorExplainer { engine: &engine, api: &api, symbols: &program.symbols };
        let evaluated = meter.measure(|| evaluate_constants(&program, explainer, &names, &meter));
        let compiled = with_stack(|| compile(&program, &api, &names.borrow(), &context.borrow()));
        let has_hook =
            GameHook::NAMES.map(|name| program.symbols.with_engine_name(name, GAME_PARAMETERS.len()).is_some());
        // This is built even if a constant failed, so that `drop` frees the others with enough stack.
        let scripts = LoadedScripts { setup, options, api, engine, program, compiled, names, has_hook };
        report.add_if_err(evaluated).map(|()| (scripts, context))
    }

    pub(super) fn explainer(&self) -> ErrorExplainer<'_> {
        ErrorExplainer { engine: &self.engine, api: &self.api, symbols: &self.program.symbols }
    }

    /// Frees the variables that closures captured during a call.
    #[inline]
    pub(super) fn release_captured(&self) {
        self.names.borrow_mut().release_captured();
    }

    /// The name by which to call a function that the ruleset names. It differs if two layers use the same name.
    #[inline]
    pub fn engine_name<'a>(&'a self, function: &'a Named) -> &'a str {
        self.program.symbols.engine_name(function)
    }

    /// The layer whose definition of a function is the one that runs.
    pub fn layer_of(&self, function: &str, arity: usize) -> Option<LayerId> {
        Some(self.program.symbols.with_engine_name(function, arity)?.active().layer)
    }

    /// Where a script defines a function.
    pub fn function_span(&self, function: &str, arity: usize) -> Option<Span> {
        self.program.symbols.span_of(function, arity)
    }

    pub fn defines(&self, function: &str, arity: usize) -> bool {
        self.program.symbols.with_engine_name(function, arity).is_some()
    }

    /// The hook's name, if a script defines it.
    pub fn game_hook(&self, hook: GameHook) -> Option<&'static str> {
        if self.has_hook[hook as usize] { Some(hook.name()) } else { None }
    }

    /// Describes each function that Rhai's interpreter runs, with the reason.
    pub fn interpreted_functions(&self) -> Vec<String> {
        let line = |function: &CompiledFunction| {
            Some(format!("`{}`, because {}", without_tags(&function.name), self.why_interpreted(function)?))
        };
        let mut functions: Vec<&CompiledFunction> = self.compiled.functions.iter().collect();
        functions.sort_by_key(|function| function.position);
        functions.into_iter().filter_map(line).collect()
    }

    pub(super) fn why_interpreted(&self, function: &CompiledFunction) -> Option<String> {
        let (reason, position) = match &function.body {
            Err(unsupported) => (unsupported.reason.as_str(), unsupported.position),
            Ok(_) => ("it met a case that only the interpreter can handle", function.bailed_out_at.get()?),
        };
        let sources = &self.program.symbols.sources;
        let span = sources.running_span(position).or(sources.running_span(function.position));
        Some(format!("{}{}", without_tags(reason), span.map(|span| format!(" at {span}")).unwrap_or_default()))
    }
}

impl Drop for LoadedScripts {
    /// A constant can be nested thousands of levels deep, and is freed by recursion.
    fn drop(&mut self) {
        with_stack(|| {
            self.names.borrow_mut().constants.clear();
            self.compiled.functions.clear();
        });
    }
}

/// Connects `print`, `debug` and the operator that `rewrite_switches` inserts to the context.
fn register_callbacks(engine: &mut Engine, context: &Rc<RefCell<ScriptContext>>) {
    let [for_switch, for_print, for_debug] = [context; 3].map(Rc::clone);
    engine.register_fn("+", move |call: NativeCallContext, subject: Dynamic| -> RhaiResult<Dynamic> {
        let context = for_switch.borrow();
        Ok(context.cases.prepare_subject(&(&subject).into(), call.call_position(), context.rules())?.to_dynamic())
    });
    engine.on_print(move |line| for_print.borrow_mut().print(line));
    engine.on_debug(move |line, _, position| {
        let context = &mut *for_debug.borrow_mut();
        let prefix = context.symbols.sources.running_span(position).map(|span| format!("{span}: "));
        context.print(&(prefix.unwrap_or_default() + line));
    });
}
