//! Properties for the names that a ruleset declares: variables, settings, level data and the data of kinds.

use std::collections::BTreeSet;

use crate::pack::{Rules, Setup};
use crate::script::api::board::cell_variable_number;
use crate::script::api::declare::{Anything, Declaration, declare};
use crate::script::context::{ScriptContext, get_variable, set_variable};
use crate::script::interop::VariableRef;
use crate::script::value::{
    CellRef, ConvertedOnce, EntityRef, GameHandle, IntoScript, LevelDataHandle, Query, ScriptResult, ScriptValue,
    SettingsHandle,
};
use crate::world::{CellVariableId, EntityVariableId, KindId, Value, VariableId};

pub fn declarations(setup: &Setup) -> Vec<Declaration> {
    let rules = &setup.rules;
    let mut all = Vec::new();
    for (id, variable) in rules.variables.iter_enumerated() {
        all.extend(game_variable(&variable.name.name, id));
    }
    for (id, name) in rules.kinds.variables.iter_enumerated() {
        all.extend(entity_variable(name, id));
    }
    for (id, variable) in rules.cell_variables.iter_enumerated() {
        all.extend(cell_variable(&variable.name.name, id));
    }
    for (name, value) in setup.named_settings() {
        all.extend(setting(name, value.into_script()));
    }
    for (field, name) in rules.map.data.names().enumerate() {
        all.extend(level_datum(name, field));
    }
    let keys: BTreeSet<&String> = rules.kinds.iter().flat_map(|(_, kind)| kind.data.keys()).collect();
    all.extend(keys.into_iter().flat_map(|key| data(key, rules)));
    all
}

fn game_variable(name: &str, id: VariableId) -> Vec<Declaration> {
    declare!(
        #[api(Getter, name)]
        fn get(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<ScriptValue> {
            get_variable(context, VariableRef::Game(id))
        }

        #[api(Setter, name)]
        fn set(context: &mut ScriptContext, game: GameHandle, value: Anything) -> ScriptResult<()> {
            set_variable(context, VariableRef::Game(id), value)
        }
    )
}

fn entity_variable(name: &str, id: EntityVariableId) -> Vec<Declaration> {
    declare!(
        #[api(Getter, name)]
        fn get(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<ScriptValue> {
            check_declares(context, me, id)?;
            get_variable(context, VariableRef::Entity(me, id))
        }

        #[api(Setter, name)]
        fn set(context: &mut ScriptContext, me: EntityRef, value: Anything) -> ScriptResult<()> {
            check_declares(context, me, id)?;
            set_variable(context, VariableRef::Entity(me, id), value)
        }
    )
}

fn cell_variable(name: &str, id: CellVariableId) -> Vec<Declaration> {
    declare!(
        #[api(Getter, name)]
        fn get(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<Value> {
            let number = stored_number(context, cell, id)?;
            Ok(context.rules().cell_variables[id].decode(number))
        }

        #[api(Setter, name)]
        fn set(context: &mut ScriptContext, cell: CellRef, value: Anything) -> ScriptResult<()> {
            let number = cell_variable_number(context, id, value)?;
            // Rhai writes a property back even after a method that only reads, such as `to_string()`.
            if context.write_backs.site.is_some() && number == stored_number(context, cell, id)? {
                return Ok(());
            }
            let cell = context.cell(cell)?;
            let index =
                context.grid_size().index_of(cell).ok_or_else(|| format!("the cell {cell} is off the board"))?;
            context.world_mut()?.cell_values_mut(id)[index] = number;
            Ok(())
        }
    )
}

fn stored_number(context: &mut ScriptContext, cell: CellRef, id: CellVariableId) -> ScriptResult<i32> {
    match context.read(Query::CellVariable(cell, id))? {
        Value::Int(number) => Ok(number as i32),
        _ => Ok(0),
    }
}

fn setting(name: &str, value: ScriptValue) -> Vec<Declaration> {
    declare!(
        #[api(Getter, name)]
        fn get(context: &mut ScriptContext, settings: SettingsHandle) -> ScriptResult<ScriptValue> {
            Ok(value.clone())
        }
    )
}

fn level_datum(name: &str, field: usize) -> Vec<Declaration> {
    declare!(
        #[api(Getter, name)]
        fn get(context: &mut ScriptContext, data: LevelDataHandle) -> ScriptResult<Value> {
            let value = context.read_level_datum(field);
            context.charge(value.weight())?;
            Ok(value)
        }
    )
}

fn data(name: &str, rules: &Rules) -> Vec<Declaration> {
    let key = name.to_owned();
    let by_kind = vec![ConvertedOnce::default(); 1 + rules.kinds.iter().count()];
    declare!(
        #[api(Getter, name)]
        fn get(context: &mut ScriptContext, kind: KindId) -> ScriptResult<ScriptValue> {
            Ok(by_kind[kind.index()].get(|| context.rules().kinds[kind].data.get(&key)).into_script())
        }
    )
}

fn check_declares(context: &ScriptContext, entity: EntityRef, variable: EntityVariableId) -> ScriptResult<()> {
    let kinds = &context.rules().kinds;
    let kind = &kinds[entity.kind()];
    if kind.declares(variable) {
        return Ok(());
    }
    Err(format!("the kind `{}` does not declare the variable `{}`", kind.name, kinds.variables[variable]).into())
}
