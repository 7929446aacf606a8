//! A Rhai engine with every limit set, and no way to reach files, clocks or `eval`.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage, BasicStringPackage,
    LogicPackage, MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, EvalAltResult, Module, OptimizationLevel, Shared};
use rustc_hash::{FxHashMap, FxHashSet};

use super::convert::{AreaHandle, GameHandle, IntoScript};
use super::meter::Meter;
use super::reads::{Place, Who};
use super::stage::Stage;
use super::{api, builtins, switches};
use crate::limits;
use crate::world::{KindId, Way};

/// Keywords that scripts cannot use, and what to do instead.
pub const DISABLED: [(&str, &str); 5] = [
    ("eval", "scripts cannot run text as code"),
    ("import", "every script in the pack's folder is loaded, and sees the functions of all the others"),
    ("export", "every function and constant is visible to all of the pack's scripts"),
    ("try", "an error always stops the tick, so that it can be shown"),
    ("curry", "use a closure"),
];

thread_local! {
    /// Building these takes longer than compiling a pack, so reloads share them.
    static STANDARD: Shared<Module> = {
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
        module.register_lazy_functions().build_index();
        module.into()
    };
}

/// Resolves what Rhai's own scopes do not.
#[derive(Default)]
pub struct Names {
    /// The scripts' top-level constants, which functions would not see otherwise.
    pub constants: FxHashMap<String, Dynamic>,
    /// Variables that some statement assigns to, by name and distance up the scope.
    pub reassigned: FxHashSet<(String, usize)>,
    /// Variables that a closure assigns to, which it must therefore share with its maker.
    pub reassigned_in_closures: FxHashSet<String>,
    /// Every variable that a closure captured during this call.
    captured: Vec<Dynamic>,
}

impl Names {
    /// Empties the captured variables. Closures that refer to each other would otherwise never be freed,
    /// and a long chain of them would overflow the stack when it is.
    pub fn release_captured(&mut self) {
        for variable in &mut self.captured {
            let old = variable.write_lock::<Dynamic>().map(|mut value| std::mem::take(&mut *value));
            drop(old);
        }
        self.captured.clear();
        self.captured.shrink_to(limits::ENTRIES);
    }

    fn resolve(&mut self, name: &str, index: usize, in_scope: Option<&Dynamic>) -> Option<Dynamic> {
        let Some(value) = in_scope else { return self.constants.get(name).cloned() };
        if !value.is_shared() {
            return None;
        }
        // Rhai locks a captured variable for a whole chain such as `me.open_ways.filter(|way| me.look(way))`.
        // A copy of the handle needs no lock, but cannot be assigned to.
        let is_handle = || {
            value.is::<Who>()
                || value.is::<GameHandle>()
                || value.is::<Place>()
                || value.is::<KindId>()
                || value.is::<Way>()
                || value.is::<AreaHandle>()
        };
        let is_reassigned =
            || self.reassigned_in_closures.contains(name) || self.reassigned.contains(&(name.to_owned(), index));
        if !value.is_locked() && is_handle() && !is_reassigned() {
            return Some(value.flatten_clone());
        }
        self.captured.push(value.clone());
        None
    }
}

pub fn engine(stage: &Rc<RefCell<Stage>>, meter: &Rc<Meter>, names: &Rc<RefCell<Names>>) -> Engine {
    let mut engine = Engine::new_raw();
    engine.register_global_module(STANDARD.with(Shared::clone));
    builtins::register(&mut engine, meter);
    api::register(&mut engine, stage);
    // It follows captured variables, which can form cycles or double at every step.
    engine.register_fn("to_json", |_: rhai::Map| -> Result<(), Box<EvalAltResult>> {
        Err("`to_json` is not available".into())
    });
    switches::register(&mut engine, stage);
    // The optimiser would make operation counts and error positions depend on Rhai's version.
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_fail_on_invalid_map_property(true);
    engine.set_max_call_levels(limits::CALL_DEPTH);
    engine.set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH);
    engine.set_max_variables(limits::SCRIPT_VARIABLES);
    engine.set_max_string_size(limits::STRING_BYTES);
    engine.set_max_array_size(limits::ARRAY_ITEMS);
    engine.set_max_map_size(limits::MAP_ENTRIES);
    for (keyword, _) in DISABLED {
        engine.disable_symbol(keyword);
    }

    let constants = &mut names.borrow_mut().constants;
    constants.extend(Way::ALL.map(|way| (way.name().to_uppercase(), way.into_script())));
    constants.insert("WAYS".to_owned(), Way::ALL.to_vec().into_script());
    let (names, watch) = (names.clone(), meter.clone());
    #[expect(deprecated, reason = "Rhai marks this API as volatile, not as going away")]
    engine.on_var(move |name, index, context| {
        // An error from here has a position and a call chain, which one from `on_progress` lacks.
        if let Some(limit) = watch.tripped() {
            return Err(limit.message().into());
        }
        let value = context.scope().get(name);
        // Rhai does not check a map that grows by assignment.
        if value.is_some_and(|value| {
            !value.is_shared() && value.as_map_ref().is_ok_and(|map| map.len() > limits::MAP_ENTRIES)
        }) {
            return Err(builtins::too_large("Size of map"));
        }
        Ok(names.borrow_mut().resolve(name, index, value))
    });
    let meter = meter.clone();
    engine.on_progress(move |_| (meter.charge(1).is_err() && !meter.grant_grace()).then_some(Dynamic::UNIT));
    let (printer, debugger) = (stage.clone(), stage.clone());
    engine.on_print(move |line| printer.borrow_mut().print(line));
    engine.on_debug(move |line, _, position| {
        let stage = &mut *debugger.borrow_mut();
        let place = stage.functions.span(position).map(|span| format!("{span}: ")).unwrap_or_default();
        stage.print(&(place + line));
    });
    engine
}
