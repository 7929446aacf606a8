//! The API of areas, which are sets of cells, and of the cell variables over an area.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Module;

use super::board::cell_at;
use crate::script::api::declare::{Anything, Cells, NumberSet, Section, WayOrName, declare};
use crate::script::context::{CellArgument, ScriptContext, describe_area, stored_value};
use crate::script::value::{AreaHandle, IntoScript, ScriptResult, ScriptType, ScriptValue};
use crate::world::{AROUND, Area, BESIDE, Cell, CellVariableId};

pub fn section() -> Section {
    let declarations = declare!(
        /// An area with the cells that are in both `area` and `cells`: `me.reach & "coin"`.
        #[api(Operator, "&")]
        fn intersection(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, area, cells, Area::intersect_with)
        }

        /// An area with the cells that are in `area`, in `cells` or in both.
        #[api(Operator, "|")]
        fn union(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, area, cells, Area::union_with)
        }

        /// An area with the cells of `area` that are not in `cells`: `game.board.area - "wall"`.
        #[api(Operator, "-")]
        fn difference(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, area, cells, Area::difference_with)
        }

        /// An area with the cells that are in `area` or in `cells`, but not in both.
        #[api(Operator, "^")]
        fn either(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, area, cells, Area::symmetric_difference_with)
        }

        /// Whether the area includes the cell of `place`. You can also write `place in area`.
        #[api(Method)]
        fn contains(context: &mut ScriptContext, area: AreaHandle, place: CellArgument) -> ScriptResult<bool> {
            let cell = context.cell_of(place)?;
            Ok(context.grid_size().index_of(cell).is_some_and(|index| area[index]))
        }

        /// The number of cells in the area.
        #[api(Getter)]
        fn len(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<usize> {
            context.charge_for_area_operation()?;
            Ok(area.count_ones(..))
        }

        /// Whether the area has no cells.
        #[api(Getter)]
        fn is_empty(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<bool> {
            Ok(area.is_clear())
        }

        /// The leftmost cell of the area's top row, or `()` if the area is empty.
        #[api(Getter)]
        fn first(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<Option<Cell>> {
            Ok(area.minimum().map(|index| context.grid_size().cell_at(index)))
        }

        /// An array of the area's cells, row by row from the top left. `for cell in area` goes in the same order.
        #[api(Getter)]
        fn cells(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<Vec<Cell>> {
            context.array(area.ones().map(|index| context.grid_size().cell_at(index)))
        }

        /// The area, enlarged by each cell's four neighbours (`grown`) or the eight cells around it (`grown_around`).
        #[api(Getter)]
        fn grown(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<Area> {
            context.charge_for_board()?;
            Ok(context.grid_size().grown(area))
        }

        #[api(Getter)]
        fn grown_around(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<Area> {
            context.charge_for_board()?;
            Ok(context.grid_size().grown_around(area))
        }

        /// A flood fill: the part of the area that can be reached from any of `cells` without leaving the area.
        /// `connected_to` steps in four directions, and `connected_around` also diagonally.
        #[api(Method)]
        fn connected_to(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            flood(context, area, cells, BESIDE)
        }

        #[api(Method)]
        fn connected_around(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            flood(context, area, cells, AROUND)
        }

        /// The area, moved one step in the direction `way`, or `dx` columns right and `dy` rows down. Cells that leave
        /// the board are dropped, unless the board wraps.
        #[api(Method)]
        fn shifted(context: &mut ScriptContext, area: AreaHandle, way: WayOrName) -> ScriptResult<Area> {
            context.charge_for_board()?;
            Ok(context.grid_size().shifted(area, way.delta()))
        }

        #[api(Method)]
        fn shifted(context: &mut ScriptContext, area: AreaHandle, dx: i64, dy: i64) -> ScriptResult<Area> {
            let Cell { x, y } = cell_at(context, dx, dy)?;
            context.charge_for_board()?;
            Ok(context.grid_size().shifted(area, (x, y)))
        }
    );
    let introduction = "An area is a set of the board's cells. It is a snapshot, so `game.area(\"wall\")` does not \
        include a wall that is built later. `seen |= cell` adds a cell, and `cell in seen` tests for one. A variable \
        can hold an area.";
    Section { title: "Areas", introduction, declarations }
}

/// Lets Rhai's interpreter run `for cell in area`.
pub fn register_iterator(module: &mut Module, context: Rc<RefCell<ScriptContext>>) {
    module.set_iter(ScriptType::Area.rust_type(), move |area| {
        let grid_size = context.borrow().grid_size();
        let indexes = Area::clone(&area.cast::<AreaHandle>()).into_ones();
        Box::new(indexes.map(move |index| grid_size.cell_at(index).into_script().to_dynamic()))
    });
}

fn combine(
    context: &mut ScriptContext,
    area: &Area,
    cells: &ScriptValue,
    apply: fn(&mut Area, &Area),
) -> ScriptResult<Area> {
    context.charge_for_area_operation()?;
    let mut result = area.clone();
    match cells {
        ScriptValue::Area(other) => apply(&mut result, other),
        cells => apply(&mut result, &*context.area(cells)?),
    }
    Ok(result)
}

fn flood(context: &mut ScriptContext, area: &Area, starts: &ScriptValue, offsets: &[(i32, i32)]) -> ScriptResult<Area> {
    let grid_size = context.grid_size();
    // For a single cell, `context.area` would add a second charge for the whole board.
    let starts = match CellArgument::of(starts) {
        Some(place) => {
            let cell = context.cell_of(place)?;
            grid_size.rectangle(cell, cell).into()
        }
        None => context.area(starts)?,
    };
    context.charge_for_board()?;
    Ok(grid_size.flood(area, &starts, offsets))
}

pub fn cell_variables() -> Section {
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
            context.read_uncacheable("`having`", |context| {
                (format!("area by {}", context.rules().cell_variables[name].name.name), describe_area(&found))
            });
            Ok(found)
        }

        /// The total of the cell variable over the area. `true` counts as 1.
        #[api(Method)]
        fn sum(context: &mut ScriptContext, area: AreaHandle, name: CellVariableId) -> ScriptResult<i64> {
            context.charge_for_board()?;
            let numbers = context.world.state().cell_values[name].numbers();
            let sum: i64 = area.ones().map(|cell| i64::from(numbers[cell])).sum();
            context.read_uncacheable("`sum`", |context| {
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
    let value = stored_value(context, value).unwrap_or_default();
    Ok(context.rules().cell_variables[id].encode(&value)?)
}

/// Applies `change`, which returns `None` for an overflow, to the cell variable in each cell of the area.
fn update_cells(
    context: &mut ScriptContext,
    area: &Area,
    id: CellVariableId,
    change: impl Fn(i32) -> Option<i32>,
) -> ScriptResult<()> {
    context.charge_for_board()?;
    let numbers = context.world_mut()?.cell_values_mut(id);
    for cell in area.ones() {
        let Some(number) = change(numbers[cell]) else {
            return Err(context.rules().cell_variables[id].type_error().into());
        };
        numbers[cell] = number;
    }
    Ok(())
}
