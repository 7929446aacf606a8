//! The API for reading or changing a cell variable over a whole area.

use crate::script::api::declare::{Anything, NumberSet, Section, declare};
use crate::script::context::{ScriptContext, cells_in};
use crate::script::value::{AreaHandle, ScriptResult, ScriptValue};
use crate::world::{Area, CellVariableId};

pub fn section() -> Section {
    let declarations = declare!(
        /// The part of the area where the cell variable has one of `values`, which is `true`, `false`, a number, an
        /// array or a range: `area.having("heat", 1..5)`.
        #[api(Method)]
        fn having(
            context: &mut ScriptContext,
            area: AreaHandle,
            name: CellVariableId,
            values: NumberSet,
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

        /// The total of the cell variable over the area. `true` counts as 1.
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

        /// Sets the cell variable in every cell of the area (`assign`), or adds `amount` to it (`add`). Hooks only.
        #[api(Method)]
        fn assign(
            context: &mut ScriptContext,
            area: AreaHandle,
            name: CellVariableId,
            value: Anything,
        ) -> ScriptResult<()> {
            let number = cell_variable_number(context, name, value)?;
            update_cells(context, area, name, |_| Some(number))
        }

        #[api(Method)]
        fn add(context: &mut ScriptContext, area: AreaHandle, name: CellVariableId, amount: i64) -> ScriptResult<()> {
            let amount = cell_variable_number(context, name, &ScriptValue::Int(amount))?;
            update_cells(context, area, name, |number| number.checked_add(amount))
        }
    );
    let introduction = "Each of the ruleset's `cell_variables` is a property of every cell: `cell.heat += 1`. To \
        assign to it, the cell must be in a variable or a property, such as `game.pointer`, and not the result of a \
        call. Off the board, a cell variable reads as 0 or false, and cannot be assigned to. The methods below work on \
        a whole area at once, and take the variable's name.";
    Section { title: "Cell variables", introduction, declarations }
}

/// Converts a script's value to the number that stores it in this cell variable.
pub fn cell_variable_number(context: &mut ScriptContext, id: CellVariableId, value: &ScriptValue) -> ScriptResult<i32> {
    // A value that no variable could hold becomes `()`, so that it gets the usual error for a wrong type.
    let value = context.value(value).unwrap_or_default();
    Ok(context.rules().cell_variables[id].number_of(&value)?)
}

/// Applies `changed` to the variable in each cell of the area. It returns `None` for an overflow.
fn update_cells(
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
