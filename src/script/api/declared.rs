//! Properties for the names that a ruleset declares: variables, settings and the data of kinds.

use std::collections::BTreeSet;

use rhai::Dynamic;

use super::declaration::{Declaration, declare};
use crate::pack::{Rules, Setup};
use crate::script::context::ScriptContext;
use crate::script::error::ScriptResult;
use crate::script::into_script::IntoScript;
use crate::script::reads::{EntityRef, Field, Question};
use crate::script::types::{GameHandle, ScriptType, SettingsHandle};
use crate::source::{Diagnostic, Report};
use crate::world::{EntityVariableId, KindId, Value, VariableId};

pub fn properties(setup: &Setup) -> Vec<Declaration> {
    let rules = &setup.rules;
    let mut all = Vec::new();
    for (id, variable) in rules.variables.iter_enumerated() {
        all.extend(game_variable(&variable.name.name, id));
    }
    for (id, name) in rules.kinds.variables.iter_enumerated() {
        all.extend(entity_variable(name, id));
    }
    for (name, value) in setup.named_settings() {
        all.extend(setting(name, value.into_script()));
    }
    let keys: BTreeSet<&String> = rules.kinds.iter().flat_map(|(_, kind)| kind.data.keys()).collect();
    all.extend(keys.into_iter().flat_map(|key| data(key)));
    all
}

fn game_variable(name: &str, id: VariableId) -> Vec<Declaration> {
    declare!(
        #[api(Getter, name)]
        fn get(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Value> {
            context.read(Question::Variable(id))
        }

        #[api(Setter, name)]
        fn set(context: &mut ScriptContext, game: GameHandle, value: Dynamic) -> ScriptResult<()> {
            let value = context.value(&value)?;
            context.world_mut().map(|world| world.set_value(id, value))
        }
    )
}

fn entity_variable(name: &str, id: EntityVariableId) -> Vec<Declaration> {
    declare!(
        #[api(Getter, name)]
        fn get(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Value> {
            check_declares(context, me, id)?;
            context.read(Question::Field(me, Field::Variable(id)))
        }

        #[api(Setter, name)]
        fn set(context: &mut ScriptContext, me: EntityRef, value: Dynamic) -> ScriptResult<()> {
            check_declares(context, me, id)?;
            let value = context.value(&value)?;
            context.entity_mut(me).map(|(world, slot)| world.set_entity_value(slot, id, value))
        }
    )
}

fn setting(name: &str, value: Dynamic) -> Vec<Declaration> {
    declare!(
        #[api(Getter, name)]
        fn get(context: &mut ScriptContext, settings: SettingsHandle) -> ScriptResult<Dynamic> {
            Ok(value.clone())
        }
    )
}

fn data(name: &str) -> Vec<Declaration> {
    let key = name.to_owned();
    declare!(
        #[api(Getter, name)]
        fn get(context: &mut ScriptContext, kind: KindId) -> ScriptResult<Dynamic> {
            Ok(context.rules().kinds[kind].data.get(&key).into_script())
        }
    )
}

fn check_declares(context: &ScriptContext, entity: EntityRef, variable: EntityVariableId) -> ScriptResult<()> {
    let kinds = &context.rules().kinds;
    let kind = &kinds[entity.kind()];
    if !kind.declares(variable) {
        return Err(
            format!("the kind `{}` does not declare the variable `{}`", kind.name, kinds.variables[variable]).into()
        );
    }
    Ok(())
}

pub fn check_names(rules: &Rules, is_taken: impl Fn(ScriptType, &str) -> bool, report: &mut Report) {
    let taken =
        |name: &str, owner: &str| format!("`{name}` is already a property of every {owner}; choose another name");
    for variable in rules.variables.iter().filter(|variable| is_taken(ScriptType::Game, &variable.name.name)) {
        report.add(variable.name.span.error(taken(&variable.name.name, "game")));
    }
    for name in rules.kinds.variables.iter().filter(|name| is_taken(ScriptType::Entity, name)) {
        let mut kinds =
            rules.layers.iter().filter_map(|layer| layer.ron.as_ref()?.get("kinds")?.entries().ok()).flatten();
        let place = kinds.find_map(|(_, kind)| Some(kind.get("variables")?.get(name)?.key_span(name)));
        report.add(Diagnostic::error(taken(name, "entity")).at(place.as_ref()));
    }
    for (key, node) in rules.kinds.iter().flat_map(|(_, kind)| &kind.data) {
        if is_taken(ScriptType::Kind, key) {
            report.add(node.key_span(key).error(taken(key, "kind")));
        }
    }
}
