//! Creates a Rhai engine with every limit set, and no way to reach files, clocks or `eval`.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage, BasicStringPackage,
    LogicPackage, MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, Module, OptimizationLevel, Shared};

use super::constant_values::{cloning_methods, pure_methods};
use super::name_resolver::NameResolver;
use super::{built_ins, powers};
use crate::limits;
use crate::script::meter::Meter;
use crate::script::syntax::DISABLED_KEYWORDS;
use crate::script::value::{call_depth_message, locked_variable_message, too_large};

/// The keywords that look like functions but that Rhai handles itself, with the numbers of arguments that each takes.
pub const KEYWORD_FUNCTIONS: [(&str, RangeInclusive<usize>); 8] = [
    ("print", 1..=1),
    ("debug", 1..=1),
    ("type_of", 1..=1),
    ("Fn", 1..=1),
    ("call", 1..=32),
    ("is_shared", 1..=1),
    ("is_def_fn", 2..=3),
    ("is_def_var", 1..=1),
];

type HashingSeed = Option<[u64; 4]>;

thread_local! {
    /// Building Rhai's standard functions takes longer than compiling a pack, so reloads share them. The module finds
    /// functions by their hashes, so it is only valid for the hashing seed that it was built with.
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
    // If the functions stayed lazy, every failed lookup would hash all of them again.
    module.register_lazy_functions();
    built_ins::hide_closure_names(&mut module);
    module.build_index();
    module
}

/// An engine with Rhai's standard functions. The caller adds the API, the `switch` operator and printing.
pub fn engine(meter: &Rc<Meter>, names: &Rc<RefCell<NameResolver>>) -> Engine {
    let mut engine = Engine::new_raw();
    engine.register_global_module(standard_module());
    engine.register_global_module(pure_methods().into());
    engine.register_global_module(cloning_methods().into());
    built_ins::disable_to_json(&mut engine);
    powers::register(&mut engine);
    // The optimiser would make operation counts and error positions depend on Rhai's version.
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_fail_on_invalid_map_property(true);
    // Rhai's own error has no call chain, so this limit is only for recursion that the check in `on_var` misses.
    engine.set_max_call_levels(limits::MAX_CALL_DEPTH + 8);
    engine.set_max_expr_depths(limits::MAX_EXPRESSION_DEPTH, limits::MAX_EXPRESSION_DEPTH);
    engine.set_max_variables(limits::MAX_SCRIPT_VARIABLES);
    engine.set_max_string_size(limits::MAX_STRING_BYTES);
    engine.set_max_array_size(limits::MAX_ARRAY_ITEMS);
    engine.set_max_map_size(limits::MAX_MAP_ENTRIES);
    for (keyword, _) in DISABLED_KEYWORDS {
        engine.disable_symbol(keyword);
    }

    let names = names.clone();
    let shared_meter = meter.clone();
    #[expect(deprecated, reason = "Rhai marks this API as volatile, not as going away")]
    engine.on_var(move |name, index, context| {
        // An error from here has a position and a call chain, which one from `on_progress` lacks.
        if let Some(limit) = shared_meter.tripped() {
            return Err(limit.message().into());
        }
        if context.call_level() > limits::MAX_CALL_DEPTH {
            return Err(call_depth_message().into());
        }
        let value = context.scope().get(name);
        if value.is_some_and(|value| value.is_shared() && value.is_locked()) {
            return Err(locked_variable_message(name).into());
        }
        // Rhai does not check a map that grows by assignment.
        let is_too_large = |value: &Dynamic| value.as_map_ref().is_ok_and(|map| map.len() > limits::MAX_MAP_ENTRIES);
        if value.is_some_and(|value| !value.is_shared() && is_too_large(value)) {
            return Err(too_large("Size of map"));
        }
        Ok(names.borrow_mut().resolve(name, index, value))
    });
    let meter = meter.clone();
    engine.on_progress(move |_| {
        let must_stop = meter.charge(1).is_err() && !meter.grant_grace();
        if must_stop { Some(Dynamic::UNIT) } else { None }
    });
    engine
}
