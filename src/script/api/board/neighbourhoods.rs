//! Counting what lies near a cell, for one cell or a whole area at once.

use crate::script::api::declare::{Cells, Numbers, Section, declare};
use crate::script::context::{ScriptContext, convert};
use crate::script::value::{AreaHandle, CellRef, Predicate, ScriptResult, ScriptValue};
use crate::world::{AROUND, Area, BESIDE};

pub fn reading() -> Section {
    let declarations = declare!(
        /// How many of the eight cells around it, or of its four neighbours, are among `cells`.
        #[api(Method)]
        fn count_around(context: &mut ScriptContext, cell: CellRef, cells: Cells) -> ScriptResult<usize> {
            count(context, cell, cells, AROUND)
        }

        #[api(Method)]
        fn count_neighbours(context: &mut ScriptContext, cell: CellRef, cells: Cells) -> ScriptResult<usize> {
            count(context, cell, cells, BESIDE)
        }

        /// The cells of the area for which that count is among `counts`: a number, an array or a range.
        #[api(Method)]
        fn with_around(
            context: &mut ScriptContext,
            area: AreaHandle,
            cells: Cells,
            counts: Numbers,
        ) -> ScriptResult<Area> {
            select(context, area, cells, &counts, AROUND)
        }

        #[api(Method)]
        fn with_neighbours(
            context: &mut ScriptContext,
            area: AreaHandle,
            cells: Cells,
            counts: Numbers,
        ) -> ScriptResult<Area> {
            select(context, area, cells, &counts, BESIDE)
        }
    );
    let introduction = "`game.board.area.with_around(\"wall\", 5..=8)` is one step of a cellular automaton.";
    Section { title: "Counting neighbours", introduction, declarations }
}

fn count(
    context: &mut ScriptContext,
    cell: CellRef,
    cells: &ScriptValue,
    offsets: &[(i32, i32)],
) -> ScriptResult<usize> {
    // Kinds are looked for in those few cells alone, which is quick and lets a decision be reused.
    let Ok(kinds) = convert::kinds(cells, context.rules()) else {
        let area = context.area(cells)?;
        let cell = context.cell(cell)?;
        return Ok(context.grid_size().numbers_near(cell, offsets).filter(|&number| area[number]).count());
    };
    let mut count = 0;
    for &(dx, dy) in offsets {
        let near = context.offset(cell, dx.into(), dy.into())?;
        count += usize::from(context.test(Predicate::Has(near, kinds)));
    }
    Ok(count)
}

fn select(
    context: &mut ScriptContext,
    area: &Area,
    cells: &ScriptValue,
    wanted: &Numbers,
    offsets: &[(i32, i32)],
) -> ScriptResult<Area> {
    let counted = context.area(cells)?;
    context.charge_for_board()?;
    let mut selected = context.grid_size().with_count_near(&counted, offsets, |count| wanted.contains(count as i64));
    selected.intersect_with(area);
    Ok(selected)
}
