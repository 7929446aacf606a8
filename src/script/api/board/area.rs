//! Areas: sets of cells, for questions about the whole board.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Module;

use crate::script::api::declare::{Cells, Section, WayOrName, declare};
use crate::script::context::{CellArgument, ScriptContext};
use crate::script::value::{AreaHandle, CellRef, IntoScript, ScriptResult, ScriptType, ScriptValue};
use crate::world::{AROUND, Area, BESIDE, Cell};

pub fn reading() -> Section {
    let declarations = declare!(
        /// The cells in both.
        #[api(Operator, "&")]
        fn intersection(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, area, cells, Area::intersect_with)
        }

        /// The cells in either.
        #[api(Operator, "|")]
        fn union(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, area, cells, Area::union_with)
        }

        /// The area without those cells.
        #[api(Operator, "-")]
        fn difference(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, area, cells, Area::difference_with)
        }

        /// The cells in just one of them.
        #[api(Operator, "^")]
        fn either(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, area, cells, Area::symmetric_difference_with)
        }

        /// Whether it has that cell; also written `place in area`.
        #[api(Method)]
        fn contains(context: &mut ScriptContext, area: AreaHandle, place: CellArgument) -> ScriptResult<bool> {
            let cell = context.cell_of(place)?;
            Ok(context.grid_size().number(cell).is_some_and(|number| area[number]))
        }

        /// How many cells it has.
        #[api(Getter)]
        fn len(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<usize> {
            context.charge_for_words()?;
            Ok(area.count_ones(..))
        }

        /// Whether it has no cells.
        #[api(Getter)]
        fn is_empty(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<bool> {
            Ok(area.is_clear())
        }

        /// Its first cell in reading order, or `()`.
        #[api(Getter)]
        fn first(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<Option<Cell>> {
            Ok(area.minimum().map(|number| context.grid_size().cell(number)))
        }

        /// Its cells in reading order, which is also how `for cell in area` goes.
        #[api(Getter)]
        fn cells(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<Vec<Cell>> {
            context.array(area.ones().map(|number| context.grid_size().cell(number)))
        }

        /// The area with all its cells' neighbours, or with the eight cells around each.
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

        /// The part of the area that steps inside it can reach from any of `cells`: a flood fill. The second also steps
        /// diagonally.
        #[api(Method)]
        fn connected_to(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            flood(context, area, cells, BESIDE)
        }

        #[api(Method)]
        fn connected_around(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            flood(context, area, cells, AROUND)
        }

        /// The area moved one step, or so many columns right and rows down. Cells that leave the board are dropped,
        /// unless it wraps.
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
    let introduction = "An area is a set of the board's cells, as they were when it was made. `seen |= cell` adds one, \
        `cell in seen` tests for one, and a variable can hold an area.";
    Section { title: "Areas", introduction, declarations }
}

/// For `for cell in area`.
pub fn register_iterator(module: &mut Module, context: Rc<RefCell<ScriptContext>>) {
    module.set_iter(ScriptType::Area.rust_type(), move |area| {
        let grid_size = context.borrow().grid_size();
        let numbers = Area::clone(&area.cast::<AreaHandle>()).into_ones();
        Box::new(numbers.map(move |number| grid_size.cell(number).into_script().to_dynamic()))
    });
}

fn combine(
    context: &mut ScriptContext,
    area: &Area,
    cells: &ScriptValue,
    operation: fn(&mut Area, &Area),
) -> ScriptResult<Area> {
    context.charge_for_words()?;
    let mut result = area.clone();
    match cells {
        ScriptValue::Area(other) => operation(&mut result, other),
        cells => operation(&mut result, &*context.area(cells)?),
    }
    Ok(result)
}

fn flood(context: &mut ScriptContext, area: &Area, starts: &ScriptValue, offsets: &[(i32, i32)]) -> ScriptResult<Area> {
    let grid_size = context.grid_size();
    // `context.area` would charge a single cell for the whole board once more.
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
