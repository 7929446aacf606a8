//! Lists all the declarations of the API, and registers them with Rhai.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{Dynamic, Engine, FnPtr, FuncRegistration, Module, NativeCallContext, RhaiFunc};

use super::board::{area, board, cell, surroundings};
use super::declare::{ApiBody, Arguments, Declaration, Form, GameBody, HelperBody, HelperContext, Section};
use super::game::{entity, feedback, game, input, levels, random, ruleset_properties, timers};
use super::general::{guard, helpers, values};
use super::shadowing::{ReadOnlyProperty, resolve_shadowing};
use crate::pack::Setup;
use crate::script::context::{ScriptContext, flush_write_backs};
use crate::script::link::Visibility;
use crate::script::value::{RhaiResult, ScriptType, ScriptValue, register_handles};
use crate::source::LayerId;

/// The API that every game has, in the order of the manual.
pub fn api_sections() -> Vec<Section> {
    vec![
        game::reading(),
        random::section(),
        game::changing(),
        board::section(),
        levels::section(),
        input::offers(),
        entity::reading(),
        input::keys(),
        input::pointer(),
        entity::changing(),
        cell::section(),
        area::section(),
        surroundings::neighbours(),
        surroundings::sight(),
        area::cell_variables(),
        values::directions_and_kinds(),
        timers::section(),
        feedback::section(),
        values::any_value(),
        helpers::all(),
    ]
}

/// The API of one game.
pub struct ScriptApi {
    /// The declarations that every game has.
    fixed: Vec<Declaration>,
    /// The properties for the variables, settings and `data` that the game's ruleset declares.
    declared: Vec<Declaration>,
    read_only: Vec<ReadOnlyProperty>,
    /// The names of the properties that every game has, even if its ruleset also declares one.
    fixed_properties: BTreeSet<String>,
}

impl ScriptApi {
    pub fn new(setup: &Setup, visibility: &Visibility) -> ScriptApi {
        let mut declared = ruleset_properties::declarations(setup);
        let mut fixed: Vec<Declaration> = api_sections().into_iter().flat_map(|section| section.declarations).collect();
        let getters = fixed.iter().filter(|declaration| declaration.form == Form::Getter);
        let fixed_properties = getters.map(|getter| getter.name.clone()).collect();
        let read_only = resolve_shadowing(&mut fixed, &mut declared, &setup.rules, visibility);
        fixed.extend(guard::declarations());
        ScriptApi { fixed, declared, read_only, fixed_properties }
    }

    pub fn all(&self) -> impl Iterator<Item = &Declaration> {
        self.fixed.iter().chain(&self.declared)
    }

    pub fn named(&self, form: Form, name: &str) -> impl Iterator<Item = &Declaration> {
        self.all().filter(move |declaration| declaration.form == form && declaration.name == name)
    }

    /// The functions and methods with this name. Rhai lets a script call either with the other's syntax.
    pub fn functions_named(&self, name: &str) -> impl Iterator<Item = &Declaration> {
        self.named(Form::Method, name).chain(self.named(Form::Function, name))
    }

    pub fn properties_of(&self, owner: ScriptType) -> impl Iterator<Item = &str> {
        let getters = self.all().filter(move |entry| entry.form == Form::Getter && entry.owner() == Some(owner));
        getters.map(|getter| getter.name.as_str()).filter(|&name| name != guard::GUARD)
    }

    pub fn has_property(&self, owner: ScriptType, name: &str) -> bool {
        self.properties_of(owner).any(|property| property == name)
    }

    /// Whether a script of this layer can assign to the property that `getter` reads.
    pub fn can_assign(&self, getter: &Declaration, layer: LayerId) -> bool {
        let is_barred = |entry: &ReadOnlyProperty| {
            entry.name == getter.name && entry.owner == getter.owner() && entry.layers.contains(&layer)
        };
        self.named(Form::Setter, &getter.name).any(|setter| setter.owner() == getter.owner())
            && !self.read_only.iter().any(is_barred)
    }

    /// Whether some type has this property in every game.
    pub fn has_fixed_property(&self, name: &str) -> bool {
        self.fixed_properties.contains(name)
    }

    pub fn register(&self, engine: &mut Engine, context: &Rc<RefCell<ScriptContext>>) {
        register_handles(engine);
        let mut module = Module::new();
        let fixed = self.fixed.iter().map(|declaration| (declaration, false));
        for (declaration, needs_site) in fixed.chain(self.declared.iter().map(|declaration| (declaration, true))) {
            let types: Vec<_> = declaration.parameters.iter().map(|each| each.script_type.rust_type()).collect();
            let registration = FuncRegistration::new(declaration.form.name_in_rhai(&declaration.name));
            let function = rhai_function(declaration, needs_site, context);
            registration.in_global_namespace().set_into_module_raw(&mut module, types, function);
        }
        area::register_iterator(&mut module, context.clone());
        engine.register_global_module(module.into());
    }
}

/// Wraps a declaration for Rhai's interpreter. Handles are registered as passed by value, even to setters, so Rhai
/// never locks one or writes it back. `needs_site` is true for the ruleset's properties: see `WriteBacks`.
fn rhai_function(declaration: &Declaration, needs_site: bool, context: &Rc<RefCell<ScriptContext>>) -> RhaiFunc {
    let has_context = needs_site || declaration.needs_caller || matches!(declaration.body, ApiBody::Helper(_));
    let is_in_place = declaration.changes_in_place();
    let body = declaration.body.clone();
    let context = context.clone();
    let func = Rc::new(move |call: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
        let (first, rest) = arguments.split_first_mut().ok_or("an argument is missing")?;
        let mut receiver = ScriptValue::from(&**first);
        let rest: Vec<ScriptValue> = rest.iter().map(|argument| ScriptValue::from(&**argument)).collect();
        let arguments = Arguments::new(&mut receiver, &rest);
        let result = match &body {
            ApiBody::Game(body) => call_game(&**body, &mut context.borrow_mut(), call, arguments)?,
            ApiBody::Helper(body) => call_helper(&**body, &context, call, arguments)?,
        };
        if is_in_place {
            *first.write_lock::<Dynamic>().ok_or("this value cannot be changed here")? = receiver.to_dynamic();
        }
        Ok(result)
    });
    if is_in_place {
        RhaiFunc::Method { func, has_context, is_pure: false, is_volatile: true }
    } else {
        RhaiFunc::Pure { func, has_context, is_pure: true, is_volatile: true }
    }
}

fn call_game(
    body: &GameBody,
    context: &mut ScriptContext,
    call: Option<NativeCallContext>,
    arguments: Arguments,
) -> RhaiResult<Dynamic> {
    flush_write_backs(context)?;
    if let Some(call) = call {
        context.write_backs.site = context.write_backs.site_at(call.call_position());
        context.caller = context.symbols.sources.layer_at(call.call_position());
    }
    let pending_before = context.write_backs.pending.len();
    let result = body(context, arguments)?.to_dynamic();
    let needs_write_back = context.write_backs.pending.len() > pending_before;
    Ok(if needs_write_back { context.write_backs.share_latest(result) } else { result })
}

fn call_helper(
    body: &HelperBody,
    context: &RefCell<ScriptContext>,
    call: Option<NativeCallContext>,
    arguments: Arguments,
) -> RhaiResult<Dynamic> {
    let call = call.ok_or("a helper was called from outside a script")?;
    let meter = context.borrow().meter.clone();
    let setup = context.borrow().setup.clone();
    let mut call_closure = |function: &ScriptValue, arguments: &[ScriptValue]| {
        let function: FnPtr = function.as_other().ok_or("this is not a function")?;
        let arguments: Vec<Dynamic> = arguments.iter().map(ScriptValue::to_dynamic).collect();
        Ok(ScriptValue::from(&function.call_raw(&call, None, arguments)?))
    };
    Ok(body(&mut HelperContext { call: &mut call_closure, meter: &meter, setup: &setup }, arguments)?.to_dynamic())
}
