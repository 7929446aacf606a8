//! The functions and properties that scripts see. `docs/script-api.md` describes them.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, FuncRegistration, Module};

use super::convert::{AreaHandle, BoardHandle, GameHandle, IntoScript, SettingsHandle};
use super::reads::{Place, Who};
use super::stage::{Api, Intent, Stage};
use crate::world::{KindId, Way};

/// Registers `name`. The closure's first parameter is the stage, and the rest come from the script.
///
/// Handles are taken by value, so Rhai never locks one or writes it back.
macro_rules! function {
    ($api:expr, $name:expr, |$stage:pat_param $(, $argument:tt: $type:ty)*| $body:expr) => {
        function!(@ $api, $name, $stage, [] [a b c d] [$($argument: $type,)*] $body)
    };
    (@ $api:expr, $name:expr, $stage:pat_param, [$($done:tt)*] [$next:ident $($spare:ident)*] [$argument:tt: $type:ty, $($rest:tt)*] $body:expr) => {
        function!(@ $api, $name, $stage, [$($done)* ($next, $argument, $type)] [$($spare)*] [$($rest)*] $body)
    };
    (@ $api:expr, $name:expr, $stage:pat_param, [$(($outer:ident, $argument:tt, $type:ty))*] [$($spare:ident)*] [] $body:expr) => {{
        let shared = $api.stage.clone();
        let work = move |$stage: &mut $crate::script::stage::Stage $(, $argument: $type)*| -> $crate::script::stage::Api<_> { $body };
        $crate::script::api::registration($name).set_into_module(&mut $api.module, move |$($outer: $type),*| {
            $crate::script::api::finish(work(&mut shared.borrow_mut() $(, $outer)*))
        });
    }};
}

macro_rules! getter {
    ($api:expr, $name:expr, $($closure:tt)*) => { function!($api, &format!("get${}", $name), $($closure)*) };
}

macro_rules! setter {
    ($api:expr, $name:expr, $($closure:tt)*) => { function!($api, &format!("set${}", $name), $($closure)*) };
}

mod area;
mod cell;
mod declared;
mod entity;
mod feedback;
mod game;
mod timers;
mod values;

pub use declared::check_declared_names;

struct Registry {
    module: Module,
    stage: Rc<RefCell<Stage>>,
}

fn registration(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).in_global_namespace().with_purity(true).with_volatility(true)
}

fn finish(result: Api<impl IntoScript>) -> Result<Dynamic, Box<EvalAltResult>> {
    result.map(IntoScript::into_script).map_err(Into::into)
}

fn fixed(stage: &Rc<RefCell<Stage>>) -> Registry {
    let mut api = Registry { module: Module::new(), stage: stage.clone() };
    game::register(&mut api);
    entity::register(&mut api);
    cell::register(&mut api);
    area::register(&mut api);
    timers::register(&mut api);
    values::register(&mut api);
    feedback::register(&mut api);
    api
}

/// Registers the handle types under the names that scripts and messages know them by.
macro_rules! types {
    ($($name:literal => $type:ty),*) => {
        fn register_types(engine: &mut Engine) {
            $(engine.register_type_with_name::<$type>($name);)*
        }

        pub fn type_id(name: &str) -> Option<TypeId> {
            [$(($name, TypeId::of::<$type>())),*].into_iter().find(|(known, _)| *known == name).map(|(_, id)| id)
        }
    };
}

types! {
    "Game" => GameHandle, "Board" => BoardHandle, "Settings" => SettingsHandle, "Entity" => Who, "Cell" => Place,
    "Way" => Way, "Kind" => KindId, "Area" => AreaHandle, "Act" => Intent
}

pub fn register(engine: &mut Engine, stage: &Rc<RefCell<Stage>>) {
    register_types(engine);
    let mut api = fixed(stage);
    declared::register(&mut api);
    engine.register_global_module(api.module.into());
}

/// The API's own functions as Rhai names them, with properties as `get$name` and `set$name`.
#[cfg(test)]
pub fn registered_names(setup: std::sync::Arc<crate::pack::Setup>) -> std::collections::BTreeSet<String> {
    let stage = Rc::new(RefCell::new(Stage::new(setup, Rc::default())));
    let mut engine = Engine::new_raw();
    engine.register_global_module(fixed(&stage).module.into());
    super::builtins::register(&mut engine, &Rc::default());
    engine.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true).into_iter().collect()
}
