//! The API of areas, which are sets of cells.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Module;

use crate::script::api::declare::{Cells, Section, WayOrName, declare};
use crate::script::context::{CellArgument, ScriptContext};
use crate::script::value::{AreaHandle, CellRef, IntoScript, ScriptResult, ScriptType, ScriptValue};
use crate::world::{AROUND, Area, BESIDE, Cell};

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
            Ok(context.grid_size().number(cell).is_some_and(|index| area[index]))
        }

        /// The number of cells in the area.
        #[api(Getter)]
        fn len(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<usize> {
            context.charge_for_words()?;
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
            Ok(area.minimum().map(|index| context.grid_size().cell(index)))
        }

        /// An array of the area's cells, row by row from the top left. `for cell in area` goes in the same order.
        #[api(Getter)]
        fn cells(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<Vec<Cell>> {
            context.array(area.ones().map(|index| context.grid_size().cell(index)))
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
            let offset = context.offset(CellRef::At(Cell::default()), dx, dy)?;
            let Cell { x, y } = context.cell(offset)?;
            context.charge_for_board()?;
            Ok(context.grid_size().shifted(area, (x, y)))
        }
    );
    let introduction = "An area is a set of the board's cells. It does not change when the board does. `seen |= cell` \
        adds a cell, and `cell in seen` tests for one. A variable can hold an area.";
    Section { title: "Areas", introduction, declarations }
}

/// Lets Rhai's interpreter run `for cell in area`.
pub fn register_iterator(module: &mut Module, context: Rc<RefCell<ScriptContext>>) {
    module.set_iter(ScriptType::Area.rust_type(), move |area| {
        let grid_size = context.borrow().grid_size();
        let indexes = Area::clone(&area.cast::<AreaHandle>()).into_ones();
        Box::new(indexes.map(move |index| grid_size.cell(index).into_script().to_dynamic()))
    });
}

fn combine(
    context: &mut ScriptContext,
    area: &Area,
    cells: &ScriptValue,
    apply: fn(&mut Area, &Area),
) -> ScriptResult<Area> {
    context.charge_for_words()?;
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
