//! All declarations together, and their registration with Rhai.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{Dynamic, Engine, FnPtr, FuncRegistration, Module, NativeCallContext, RhaiFunc};

use super::board::{area, board, cell, cell_variables, neighbourhoods, sight};
use super::declare::{Arguments, Body, Declaration, Form, GameBody, HelperBody, HelperContext, Section};
use super::game::{board_changes, declared, entity, feedback, game, keys, offers, pointer, random, timers};
use super::general::{guard, helpers, values};
use super::namesakes::{ReadOnlyFor, merge_namesakes};
use crate::pack::Setup;
use crate::script::context::ScriptContext;
use crate::script::link::Visibility;
use crate::script::value::{RhaiResult, ScriptType, ScriptValue, register_handles};
use crate::source::LayerId;

/// The API that every game has, in the order of the manual.
pub fn api_sections() -> Vec<Section> {
    vec![
        game::reading(),
        random::all(),
        game::changing(),
        board::reading(),
        board_changes::all(),
        offers::all(),
        entity::reading(),
        keys::reading(),
        pointer::all(),
        entity::changing(),
        cell::reading(),
        area::reading(),
        neighbourhoods::reading(),
        sight::reading(),
        cell_variables::all(),
        values::directions_and_kinds(),
        timers::all(),
        feedback::all(),
        values::any_value(),
        helpers::all(),
    ]
}

/// The API of one game.
pub struct ScriptApi {
    fixed: Vec<Declaration>,
    /// The properties for what its ruleset declares.
    declared: Vec<Declaration>,
    read_only_for: Vec<ReadOnlyFor>,
    /// The names of the properties that every game has, even if its ruleset also declares one.
    fixed_properties: BTreeSet<String>,
}

impl ScriptApi {
    pub fn new(setup: &Setup, visibility: &Visibility) -> ScriptApi {
        let mut declared = declared::properties(setup);
        let mut fixed: Vec<Declaration> = api_sections().into_iter().flat_map(|section| section.declarations).collect();
        let fixed_properties = fixed.iter().filter(|it| it.form == Form::Getter).map(|it| it.name.clone()).collect();
        let read_only_for = merge_namesakes(&mut fixed, &mut declared, &setup.rules, visibility);
        fixed.extend(guard::declarations());
        ScriptApi { fixed, declared, read_only_for, fixed_properties }
    }

    pub fn all(&self) -> impl Iterator<Item = &Declaration> {
        self.fixed.iter().chain(&self.declared)
    }

    pub fn named(&self, form: Form, name: &str) -> impl Iterator<Item = &Declaration> {
        self.all().filter(move |declaration| declaration.form == form && declaration.name == name)
    }

    /// Methods included, since Rhai lets a script write either as the other.
    pub fn functions_named(&self, name: &str) -> impl Iterator<Item = &Declaration> {
        self.named(Form::Method, name).chain(self.named(Form::Function, name))
    }

    pub fn properties_of(&self, owner: ScriptType) -> impl Iterator<Item = &str> {
        let getters = self.all().filter(move |known| known.form == Form::Getter && known.owner() == Some(owner));
        getters.map(|getter| getter.name.as_str()).filter(|&name| name != guard::GUARD)
    }

    pub fn has_property(&self, owner: ScriptType, name: &str) -> bool {
        self.properties_of(owner).any(|known| known == name)
    }

    /// Whether a script of this layer can assign to the property that `getter` reads.
    pub fn can_assign(&self, getter: &Declaration, layer: LayerId) -> bool {
        let is_barred =
            |it: &ReadOnlyFor| it.name == getter.name && it.owner == getter.owner() && it.layers.contains(&layer);
        self.named(Form::Setter, &getter.name).any(|setter| setter.owner() == getter.owner())
            && !self.read_only_for.iter().any(is_barred)
    }

    /// Whether anything has this property in every game.
    pub fn has_fixed_property(&self, name: &str) -> bool {
        self.fixed_properties.contains(name)
    }

    pub fn register(&self, engine: &mut Engine, context: &Rc<RefCell<ScriptContext>>) {
        register_handles(engine);
        let mut module = Module::new();
        let fixed = self.fixed.iter().map(|declaration| (declaration, false));
        for (declaration, needs_site) in fixed.chain(self.declared.iter().map(|declaration| (declaration, true))) {
            let name = declaration.form.name_in_rhai(&declaration.name);
            let types: Vec<_> =
                declaration.parameters.iter().map(|parameter| parameter.script_type.rust_type()).collect();
            FuncRegistration::new(name).in_global_namespace().set_into_module_raw(
                &mut module,
                types,
                rhai_function(declaration, needs_site, context),
            );
        }
        area::register_iterator(&mut module, context.clone());
        engine.register_global_module(module.into());
    }
}

/// Handles count as passed by value, setters' included, so Rhai never locks one or writes it back.
fn rhai_function(declaration: &Declaration, needs_site: bool, context: &Rc<RefCell<ScriptContext>>) -> RhaiFunc {
    let has_context = needs_site || declaration.needs_caller || matches!(declaration.body, Body::Helper(_));
    let is_in_place = declaration.changes_in_place();
    let body = declaration.body.clone();
    let context = context.clone();
    let func = Rc::new(move |call: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
        let (first, rest) = arguments.split_first_mut().ok_or("an argument is missing")?;
        let mut receiver = ScriptValue::from(&**first);
        let rest: Vec<ScriptValue> = rest.iter().map(|argument| ScriptValue::from(&**argument)).collect();
        let arguments = Arguments::new(&mut receiver, &rest);
        let result = match &body {
            Body::Game(body) => call_game(&**body, &mut context.borrow_mut(), call, arguments)?,
            Body::Helper(body) => call_helper(&**body, &context, call, arguments)?,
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
    context.settle_loans()?;
    if let Some(call) = call {
        context.loans.site = context.loans.site_at(call.call_position());
        context.caller = context.symbols.sources.layer_at(call.call_position());
    }
    let loans_before = context.loans.open.len();
    let result = body(context, arguments)?.to_dynamic();
    Ok(if context.loans.open.len() > loans_before { context.loans.share_latest(result) } else { result })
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
    let mut call_back = |function: &ScriptValue, arguments: &[ScriptValue]| {
        let function: FnPtr = function.as_other().ok_or("this is not a function")?;
        let arguments: Vec<Dynamic> = arguments.iter().map(ScriptValue::to_dynamic).collect();
        Ok(ScriptValue::from(&function.call_raw(&call, None, arguments)?))
    };
    Ok(body(&mut HelperContext { call: &mut call_back, meter: &meter, setup: &setup }, arguments)?.to_dynamic())
}
