//! A ruleset's variable or `data` entry that is spelt like a property of the API.
//!
//! The ruleset's name wins in the layer that declares it, and in the layers that build on that one. Every other layer
//! keeps the API's property, so that a mod's variable `level` does not change what `game.level` means to the game.

use std::rc::Rc;

use super::declare::{Arguments, Body, Declaration, Form, GameBody};
use crate::pack::{Layer, Rules};
use crate::script::context::ScriptContext;
use crate::script::link::Visibility;
use crate::script::value::{ScriptResult, ScriptType, ScriptValue};
use crate::source::LayerId;

/// A property that some layers cannot assign to, because they see the API's, which can only be read.
pub struct ReadOnlyFor {
    pub owner: Option<ScriptType>,
    pub name: String,
    pub layers: Vec<LayerId>,
}

/// Takes each property that the ruleset also declares out of `fixed`, and has the declared one serve both meanings.
pub fn merge_namesakes(
    fixed: &mut Vec<Declaration>,
    declared: &mut [Declaration],
    rules: &Rules,
    visibility: &Visibility,
) -> Vec<ReadOnlyFor> {
    let mut read_only_for = Vec::new();
    let hidden: Vec<Declaration> =
        fixed.extract_if(.., |it| declared.iter().any(|own| are_namesakes(own, it))).collect();
    for own in declared.iter_mut().filter(|own| hidden.iter().any(|it| are_namesakes(own, it))) {
        let declaring = || rules.layers.iter_enumerated().filter(|(_, layer)| declares(layer, own)).map(|(id, _)| id);
        let sees_own: Vec<bool> = visibility
            .layers()
            .map(|layer| {
                declaring().any(|other| visibility.knows(layer, other) || visibility.have_one_author(layer, other))
            })
            .collect();
        let of_the_api = hidden.iter().find(|it| are_namesakes(own, it) && it.form == own.form);
        if of_the_api.is_none() {
            let layers = visibility.layers().filter(|layer| !sees_own[layer.index()]).collect();
            read_only_for.push(ReadOnlyFor { owner: own.owner(), name: own.name.clone(), layers });
        }
        let api_body = of_the_api.and_then(game_body).unwrap_or_else(|| read_only(own.name.clone()));
        let Some(own_body) = game_body(own) else { continue };
        own.needs_caller = true;
        own.body = ScriptContext::body(move |context, arguments| {
            let body = if sees_own[context.caller.index()] { &own_body } else { &api_body };
            body(context, arguments)
        });
    }
    read_only_for
}

fn are_namesakes(own: &Declaration, fixed: &Declaration) -> bool {
    matches!(fixed.form, Form::Getter | Form::Setter) && own.name == fixed.name && own.owner() == fixed.owner()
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
    if let Body::Game(body) = &declaration.body { Some(body.clone()) } else { None }
}

/// The setter of a property that the API only lets scripts read.
fn read_only(name: String) -> Rc<GameBody> {
    Rc::new(move |context: &mut ScriptContext, _: Arguments| -> ScriptResult<ScriptValue> {
        // Rhai writes a property back after a method that only reads, such as `game.kinds.len()`.
        if context.loans.site.is_some() {
            return Ok(ScriptValue::Nothing);
        }
        Err(format!("`{name}` can be read but not assigned").into())
    })
}
