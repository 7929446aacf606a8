//! Properties for the names that a ruleset declares: variables, settings and the data of kinds.

use std::collections::BTreeSet;

use rhai::Dynamic;

use super::Registry;
use crate::pack::{Diagnostic, Report, Rules};
use crate::script::convert::{GameHandle, IntoScript, SettingsHandle};
use crate::script::reads::{Field, Read, Who};
use crate::script::stage::{Api, Stage};
use crate::world::KindId;

pub fn register(api: &mut Registry) {
    let setup = api.stage.borrow().setup.clone();
    let rules = &setup.rules;
    for (variable, name) in rules.variables.iter().map(|variable| &variable.name.name).enumerate() {
        getter!(api, name, |stage, _: GameHandle| stage.read(Read::Variable(variable)));
        setter!(api, name, |stage, _: GameHandle, value: Dynamic| {
            let value = stage.value(&value)?;
            stage.world_mut().map(|world| world.set_value(variable, value))
        });
    }
    for (variable, name) in rules.kinds.variables.iter().enumerate() {
        getter!(api, name, |stage, who: Who| {
            check_declares(stage, who, variable)?;
            stage.read(Read::Field(who, Field::Variable(variable)))
        });
        setter!(api, name, |stage, who: Who, value: Dynamic| {
            check_declares(stage, who, variable)?;
            let value = stage.value(&value)?;
            stage.entity_mut(who).map(|(world, slot)| world.set_entity_value(slot, variable, value))
        });
    }
    for (name, value) in setup.named_settings() {
        let value = value.into_script();
        getter!(api, name, |_, _: SettingsHandle| Ok(value.clone()));
    }
    let keys: BTreeSet<&String> = rules.kinds.iter().flat_map(|(_, kind)| kind.data.keys()).collect();
    for key in keys {
        let name = key.clone();
        getter!(api, key, |stage, kind: KindId| Ok(stage.rules().kinds[kind].data.get(&name).into_script()));
    }
}

fn check_declares(stage: &Stage, who: Who, variable: usize) -> Api<()> {
    let kinds = &stage.rules().kinds;
    let kind = &kinds[who.kind()];
    let missing = || format!("the kind `{}` does not declare the variable `{}`", kind.name, kinds.variables[variable]);
    kind.declares(variable).then_some(()).ok_or_else(missing)
}

/// Refuses declared names that would hide one of the API's own properties.
pub fn check_declared_names(rules: &Rules, report: &mut Report) {
    let taken =
        |name: &str, owner: &str| format!("`{name}` is already a property of every {owner}; choose another name");
    for variable in rules.variables.iter().filter(|variable| super::game::PROPERTIES.contains(&&*variable.name.name)) {
        report.add(variable.name.span.error(taken(&variable.name.name, "game")));
    }
    for name in rules.kinds.variables.iter().filter(|name| super::entity::PROPERTIES.contains(&name.as_str())) {
        let declared =
            rules.layers.iter().filter_map(|layer| layer.ron.as_ref()?.get("kinds")?.entries().ok()).flatten();
        let place = declared.filter_map(|(_, kind)| Some(kind.get("variables")?.get(name)?.key_span(name))).next();
        report.add(Diagnostic::error(taken(name, "entity")).at(place.as_ref()));
    }
    for (key, node) in rules.kinds.iter().flat_map(|(_, kind)| &kind.data) {
        if super::values::KIND_PROPERTIES.contains(&key.as_str()) {
            report.add(node.key_span(key).error(taken(key, "kind")));
        }
    }
}
