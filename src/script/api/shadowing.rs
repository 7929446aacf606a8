//! Handles a ruleset's variable or `data` entry that has the same name as a property of the API.
//!
//! The ruleset's name wins in the layer that declares it, and in the layers that build on that one. Every other layer
//! keeps the API's property, so that a mod's variable `level` does not change what `game.level` means to the game.

use std::rc::Rc;

use super::declare::{ApiBody, Arguments, Declaration, Form, GameBody};
use crate::pack::{Layer, Rules};
use crate::script::context::ScriptContext;
use crate::script::link::Visibility;
use crate::script::value::{ScriptResult, ScriptType, ScriptValue};
use crate::source::LayerId;

/// A shadowed property that `layers` cannot assign to, because they see the API's, which has no setter.
pub struct ReadOnlyProperty {
    pub owner: Option<ScriptType>,
    pub name: String,
    pub layers: Vec<LayerId>,
}

/// Removes each shadowed property from `fixed`, and makes the `declared` one choose a meaning by the caller's layer.
pub fn resolve_shadowing(
    fixed: &mut Vec<Declaration>,
    declared: &mut [Declaration],
    rules: &Rules,
    visibility: &Visibility,
) -> Vec<ReadOnlyProperty> {
    let mut read_only = Vec::new();
    let shadowed: Vec<_> = fixed.extract_if(.., |api| declared.iter().any(|custom| shadows(custom, api))).collect();
    for custom in declared.iter_mut().filter(|custom| shadowed.iter().any(|api| shadows(custom, api))) {
        let declaring = || rules.layers.indices().filter(|&id| declares(&rules.layers[id], custom));
        let sees = |layer, other| visibility.can_see(layer, other) || visibility.have_one_author(layer, other);
        let sees_custom: Vec<_> = visibility.layers().map(|layer| declaring().any(|id| sees(layer, id))).collect();
        let api = shadowed.iter().find(|api| shadows(custom, api) && api.form == custom.form);
        if api.is_none() {
            let layers = visibility.layers().filter(|layer| !sees_custom[layer.index()]).collect();
            read_only.push(ReadOnlyProperty { owner: custom.owner(), name: custom.name.clone(), layers });
        }
        let api_body = api.and_then(game_body).unwrap_or_else(|| refusing_setter(custom.name.clone()));
        let Some(custom_body) = game_body(custom) else { continue };
        custom.needs_caller = true;
        custom.body = ApiBody::game(move |context, arguments| {
            let body = if sees_custom[context.caller.index()] { &custom_body } else { &api_body };
            body(context, arguments)
        });
    }
    read_only
}

fn shadows(custom: &Declaration, api: &Declaration) -> bool {
    matches!(api.form, Form::Getter | Form::Setter) && custom.name == api.name && custom.owner() == api.owner()
}

fn declares(layer: &Layer, property: &Declaration) -> bool {
    match property.owner() {
        Some(ScriptType::Game) => layer.has_entry("variables", &property.name),
        Some(ScriptType::Cell) => layer.has_entry("cell_variables", &property.name),
        Some(ScriptType::Entity) => layer.has_entry_in_a_kind("variables", &property.name),
        _ => layer.has_entry_in_a_kind("data", &property.name),
    }
}

fn game_body(declaration: &Declaration) -> Option<Rc<GameBody>> {
    if let ApiBody::Game(body) = &declaration.body { Some(body.clone()) } else { None }
}

/// The setter that a layer gets if it sees a read-only property of the API.
fn refusing_setter(name: String) -> Rc<GameBody> {
    Rc::new(move |context: &mut ScriptContext, _: Arguments| -> ScriptResult<ScriptValue> {
        // Rhai writes a property back after a method that only reads, such as `game.kinds.len()`.
        if context.write_backs.site.is_some() {
            return Ok(ScriptValue::Nothing);
        }
        Err(format!("`{name}` can be read but not assigned").into())
    })
}
