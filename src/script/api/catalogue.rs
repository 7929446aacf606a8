//! All declarations together, and their registration with Rhai.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, FuncRegistration, Module, NativeCallContext, RhaiFunc};

use super::declaration::{Arguments, Body, Declaration, Form, HelperContext, Section};
use super::{
    area, board, boards, cell, cell_variables, declared, entity, feedback, game, helpers, keys, neighbourhoods, offers,
    pointer, random, sight, timers, values,
};
use crate::pack::Setup;
use crate::script::context::ScriptContext;
use crate::script::error::RhaiResult;
use crate::script::types::{ScriptType, register_handles};

/// The API that every game has, in the order of the manual.
pub fn api_sections() -> Vec<Section> {
    vec![
        game::reading(),
        random::all(),
        game::changing(),
        board::reading(),
        boards::all(),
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
}

impl ScriptApi {
    pub fn new(setup: &Setup) -> ScriptApi {
        let declared = declared::properties(setup);
        let is_hidden = |fixed: &Declaration| {
            let is_namesake = |own: &Declaration| own.name == fixed.name && own.owner() == fixed.owner();
            matches!(fixed.form, Form::Getter | Form::Setter) && declared.iter().any(is_namesake)
        };
        let fixed = api_sections().into_iter().flat_map(|section| section.declarations);
        ScriptApi { fixed: fixed.filter(|fixed| !is_hidden(fixed)).collect(), declared }
    }

    fn all(&self) -> impl Iterator<Item = &Declaration> {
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
        getters.map(|getter| getter.name.as_str())
    }

    pub fn has_property(&self, owner: ScriptType, name: &str) -> bool {
        self.properties_of(owner).any(|known| known == name)
    }

    /// Whether anything has this property in every game.
    pub fn has_fixed_property(&self, name: &str) -> bool {
        self.fixed.iter().any(|declaration| declaration.form == Form::Getter && declaration.name == name)
    }

    pub fn register(&self, engine: &mut Engine, context: &Rc<RefCell<ScriptContext>>) {
        register_handles(engine);
        let mut module = Module::new();
        let fixed = self.fixed.iter().map(|declaration| (declaration, false));
        for (declaration, needs_site) in fixed.chain(self.declared.iter().map(|declaration| (declaration, true))) {
            let name = match declaration.form {
                Form::Getter => format!("get${}", declaration.name),
                Form::Setter => format!("set${}", declaration.name),
                Form::Function | Form::Method | Form::Operator => declaration.name.clone(),
            };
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
    type Native = dyn Fn(Option<NativeCallContext>, &mut Arguments) -> RhaiResult<Dynamic>;
    let func: Rc<Native> = match declaration.body.clone() {
        Body::Game(body) => {
            let context = context.clone();
            Rc::new(move |call, arguments| {
                let context = &mut *context.borrow_mut();
                context.settle_loans()?;
                if let Some(call) = call {
                    context.loans.come_to(call.call_position());
                }
                Ok(body(context, arguments)?)
            })
        }
        Body::Helper(body) => {
            let meter = context.borrow().meter.clone();
            let setup = context.borrow().setup.clone();
            Rc::new(move |call, arguments| {
                let call = call.ok_or("a helper was called from outside a script")?;
                body(&mut HelperContext { call: &call, meter: &meter, setup: &setup }, arguments)
            })
        }
    };
    let has_context = needs_site || matches!(declaration.body, Body::Helper(_));
    if declaration.parameters.iter().any(|parameter| parameter.is_changed_in_place) {
        RhaiFunc::Method { func, has_context, is_pure: false, is_volatile: true }
    } else {
        RhaiFunc::Pure { func, has_context, is_pure: true, is_volatile: true }
    }
}
