//! Areas: sets of cells, for questions about the whole board.

use rhai::{Dynamic, Module};

use super::arguments::Cells;
use super::declaration::{Section, declare};
use crate::script::context::ScriptContext;
use crate::script::convert::Place;
use crate::script::error::ScriptResult;
use crate::script::into_script::IntoScript;
use crate::script::types::{AreaHandle, ScriptType};
use crate::world::{Area, Cell, Shape};

/// Counting or combining areas works on whole words of bits, so it is charged one operation for this many cells.
const CELLS_PER_OPERATION: usize = 4096;

pub fn reading() -> Section {
    let declarations = declare!(
        /// The cells in both.
        #[api(Operator, "&")]
        fn intersection(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, &area, &cells, Area::intersect_with)
        }

        /// The cells in either.
        #[api(Operator, "|")]
        fn union(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, &area, &cells, Area::union_with)
        }

        /// The area without those cells.
        #[api(Operator, "-")]
        fn difference(context: &mut ScriptContext, area: AreaHandle, cells: Cells) -> ScriptResult<Area> {
            combine(context, &area, &cells, Area::difference_with)
        }

        /// Whether it has that cell; also written `place in area`.
        #[api(Method)]
        fn contains(context: &mut ScriptContext, area: AreaHandle, place: Place) -> ScriptResult<bool> {
            let cell = context.cell_of(place)?;
            Ok(context.shape().number(cell).is_some_and(|number| area[number]))
        }

        /// How many cells it has.
        #[api(Getter)]
        fn len(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<usize> {
            context.charge(area.len() / CELLS_PER_OPERATION)?;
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
            Ok(area.minimum().map(|number| context.shape().cell(number)))
        }

        /// Its cells in reading order, which is also how `for cell in area` goes.
        #[api(Getter)]
        fn cells(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<Vec<Cell>> {
            context.array(area.ones().map(|number| context.shape().cell(number)))
        }

        /// The area with all its cells' neighbours.
        #[api(Getter)]
        fn grown(context: &mut ScriptContext, area: AreaHandle) -> ScriptResult<Area> {
            context.charge_for_board()?;
            Ok(context.shape().grown(&area))
        }

        /// The part of the area that steps inside it can reach from there: a flood fill.
        #[api(Method)]
        fn connected_to(context: &mut ScriptContext, area: AreaHandle, place: Place) -> ScriptResult<Area> {
            let start = context.cell_of(place)?;
            context.charge_for_board()?;
            if !context.shape().number(start).is_some_and(|number| area[number]) {
                return Ok(Area::with_capacity(area.len()));
            }
            let (_, reached) = context.shape().explore(start, |number| area[number], None);
            Ok(reached)
        }
    );
    let introduction = "An area is a set of the board's cells, as they were when it was made.";
    Section { title: "Areas", introduction, declarations }
}

/// For `for cell in area`.
pub fn register_iterator(module: &mut Module, shape: Shape) {
    module.set_iter(ScriptType::Area.rust_type(), move |area| {
        let numbers = Area::clone(&area.cast::<AreaHandle>()).into_ones();
        Box::new(numbers.map(move |number| shape.cell(number).into_script()))
    });
}

fn combine(
    context: &mut ScriptContext,
    area: &Area,
    cells: &Dynamic,
    operation: fn(&mut Area, &Area),
) -> ScriptResult<Area> {
    context.charge(area.len() / CELLS_PER_OPERATION)?;
    let mut result = area.clone();
    operation(&mut result, &*context.area(cells)?);
    Ok(result)
}
