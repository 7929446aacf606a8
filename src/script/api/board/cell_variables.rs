//! A cell variable over a whole area.

use crate::script::api::declare::{Anything, Numbers, Section, declare};
use crate::script::context::{ScriptContext, cells_in};
use crate::script::value::{AreaHandle, ScriptResult, ScriptValue};
use crate::world::{Area, CellVariableId};

pub fn all() -> Section {
    let declarations = declare!(
        /// The cells of the area whose variable is among `values`: true, false, a number, an array or a range.
        #[api(Method)]
        fn having(
            context: &mut ScriptContext,
            area: AreaHandle,
            name: CellVariableId,
            values: Numbers,
        ) -> ScriptResult<Area> {
            context.charge_for_board()?;
            let numbers = context.world.state().cell_values[name].numbers();
            let mut found = Area::with_capacity(area.len());
            found.extend(area.ones().filter(|&cell| values.contains(numbers[cell].into())));
            context.read_unrepeatable("`having`", |context| {
                (format!("area by {}", context.rules().cell_variables[name].name.name), cells_in(&found))
            });
            Ok(found)
        }

        /// The variable added up over the area, with true as 1.
        #[api(Method)]
        fn sum(context: &mut ScriptContext, area: AreaHandle, name: CellVariableId) -> ScriptResult<i64> {
            context.charge_for_board()?;
            let numbers = context.world.state().cell_values[name].numbers();
            let sum: i64 = area.ones().map(|cell| i64::from(numbers[cell])).sum();
            context.read_unrepeatable("`sum`", |context| {
                (format!("sum of {}", context.rules().cell_variables[name].name.name), sum.to_string())
            });
            Ok(sum)
        }

        /// Sets the variable in every cell of the area, or adds to it. Hooks only.
        #[api(Method)]
        fn assign(
            context: &mut ScriptContext,
            area: AreaHandle,
            name: CellVariableId,
            value: Anything,
        ) -> ScriptResult<()> {
            let number = number_for(context, name, value)?;
            change(context, area, name, |_| Some(number))
        }

        #[api(Method)]
        fn add(context: &mut ScriptContext, area: AreaHandle, name: CellVariableId, amount: i64) -> ScriptResult<()> {
            let amount = number_for(context, name, &ScriptValue::Int(amount))?;
            change(context, area, name, |number| number.checked_add(amount))
        }
    );
    let introduction = "Each of the ruleset's `cell_variables` is a property of every cell: `cell.heat += 1`. To assign, the cell must be in a variable or a property, such as `game.pointer`, and not the result of a call. Off the \
        board it reads as 0 or false, and cannot be written. These work on many cells at once, by the variable's name.";
    Section { title: "Cell variables", introduction, declarations }
}

/// The number that stands for the value in that variable.
pub fn number_for(context: &mut ScriptContext, id: CellVariableId, value: &ScriptValue) -> ScriptResult<i32> {
    // A value that no variable could hold is refused in the same words as any other.
    let value = context.value(value).unwrap_or_default();
    Ok(context.rules().cell_variables[id].number_of(&value)?)
}

/// `changed` gives `None` for a number that would be too large.
fn change(
    context: &mut ScriptContext,
    area: &Area,
    id: CellVariableId,
    changed: impl Fn(i32) -> Option<i32>,
) -> ScriptResult<()> {
    context.charge_for_board()?;
    let numbers = context.world_mut()?.cell_values_mut(id);
    for cell in area.ones() {
        let Some(number) = changed(numbers[cell]) else {
            return Err(context.rules().cell_variables[id].what_it_holds().into());
        };
        numbers[cell] = number;
    }
    Ok(())
}
