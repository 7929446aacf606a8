//! A Rhai engine with every limit set, and no way to reach files, clocks or `eval`.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage, BasicStringPackage,
    LogicPackage, MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, EvalAltResult, Module, OptimizationLevel, Shared};

use super::keywords::DISABLED;
use super::names::NameResolver;
use super::readers::readers;
use super::writers::writers;
use super::{closure_names, powers, switches};
use crate::limits;
use crate::script::api::{ScriptApi, api_constants};
use crate::script::context::ScriptContext;
use crate::script::value::{locked, too_deep, too_large};

type HashingSeed = Option<[u64; 4]>;

thread_local! {
    /// Building Rhai's standard functions takes longer than compiling a pack, so reloads share them.
    /// The module finds them by their hashes, so it serves only the seed that it was built under.
    static STANDARD: RefCell<Option<(HashingSeed, Shared<Module>)>> = const { RefCell::new(None) };
}

pub fn standard_module() -> Shared<Module> {
    let seed = *rhai::config::hashing::get_hashing_seed();
    STANDARD.with_borrow_mut(|cached| {
        cached.take_if(|(cached_seed, _)| *cached_seed != seed);
        cached.get_or_insert_with(|| (seed, build_standard_module().into())).1.clone()
    })
}

fn build_standard_module() -> Module {
    let mut module = Module::new();
    ArithmeticPackage::init(&mut module);
    LogicPackage::init(&mut module);
    BasicStringPackage::init(&mut module);
    MoreStringPackage::init(&mut module);
    BasicIteratorPackage::init(&mut module);
    BasicFnPackage::init(&mut module);
    BasicArrayPackage::init(&mut module);
    BasicMapPackage::init(&mut module);
    // Left lazy, every look-up that misses would hash all of these functions again.
    module.register_lazy_functions();
    closure_names::register(&mut module);
    module.build_index();
    module
}

pub fn engine(api: &ScriptApi, context: &Rc<RefCell<ScriptContext>>, names: &Rc<RefCell<NameResolver>>) -> Engine {
    let meter = context.borrow().meter.clone();
    let mut engine = Engine::new_raw();
    engine.register_global_module(standard_module());
    engine.register_global_module(readers().into());
    engine.register_global_module(writers().into());
    api.register(&mut engine, context);
    // It follows captured variables, which can form cycles or double at every step.
    engine.register_fn("to_json", |_: rhai::Map| -> Result<(), Box<EvalAltResult>> {
        Err("`to_json` is not available".into())
    });
    switches::register(&mut engine, context);
    powers::register(&mut engine);
    // The optimiser would make operation counts and error positions depend on Rhai's version.
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_fail_on_invalid_map_property(true);
    // Rhai's own error has no call chain, so it is only for the recursion that gets past `on_var`.
    engine.set_max_call_levels(limits::CALL_DEPTH + 8);
    engine.set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH);
    engine.set_max_variables(limits::SCRIPT_VARIABLES);
    engine.set_max_string_size(limits::STRING_BYTES);
    engine.set_max_array_size(limits::ARRAY_ITEMS);
    engine.set_max_map_size(limits::MAP_ENTRIES);
    for (keyword, _) in DISABLED {
        engine.disable_symbol(keyword);
    }

    let constants = &mut names.borrow_mut().constants;
    constants.extend(api_constants().into_iter().map(|constant| (constant.name, constant.value.to_dynamic())));
    let names = names.clone();
    let shared_meter = meter.clone();
    #[expect(deprecated, reason = "Rhai marks this API as volatile, not as going away")]
    engine.on_var(move |name, index, context| {
        // An error from here has a position and a call chain, which one from `on_progress` lacks.
        if let Some(limit) = shared_meter.tripped() {
            return Err(limit.message().into());
        }
        if context.call_level() > limits::CALL_DEPTH {
            return Err(too_deep().into());
        }
        let value = context.scope().get(name);
        if value.is_some_and(|value| value.is_shared() && value.is_locked()) {
            return Err(locked(name).into());
        }
        // Rhai does not check a map that grows by assignment.
        if value.is_some_and(|value| {
            !value.is_shared() && value.as_map_ref().is_ok_and(|map| map.len() > limits::MAP_ENTRIES)
        }) {
            return Err(too_large("Size of map"));
        }
        Ok(names.borrow_mut().resolve(name, index, value))
    });
    engine.on_progress(move |_| {
        let must_stop = meter.charge(1).is_err() && !meter.grant_grace();
        if must_stop { Some(Dynamic::UNIT) } else { None }
    });
    let printer = context.clone();
    let debugger = context.clone();
    engine.on_print(move |line| printer.borrow_mut().print(line));
    engine.on_debug(move |line, _, position| {
        let context = &mut *debugger.borrow_mut();
        let place = context.symbols.sources.running_span(position).map(|span| format!("{span}: ")).unwrap_or_default();
        context.print(&(place + line));
    });
    engine
}
