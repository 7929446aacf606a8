//! The API for what surrounds a cell: counts of its neighbours, and its field of view.

use crate::limits;
use crate::script::api::declare::{Cells, NumberSet, Section, declare};
use crate::script::context::{CellArgument, ScriptContext, convert, describe_area};
use crate::script::value::{AreaHandle, CellRef, EntityRef, Predicate, ScriptResult, ScriptValue};
use crate::world::{AROUND, Area, BESIDE, KindSet};

/// The offsets from a cell to the cells that count as near it.
type Offsets = &'static [(i32, i32)];

pub fn neighbours() -> Section {
    let declarations = declare!(
        /// How many of the eight cells around the cell (`count_around`), or of its four neighbours, are among `cells`.
        #[api(Method)]
        fn count_around(context: &mut ScriptContext, cell: CellRef, cells: Cells) -> ScriptResult<usize> {
            count(context, cell, cells, AROUND)
        }

        #[api(Method)]
        fn count_neighbours(context: &mut ScriptContext, cell: CellRef, cells: Cells) -> ScriptResult<usize> {
            count(context, cell, cells, BESIDE)
        }

        /// The part of the area where `count_around(cells)`, or `count_neighbours(cells)`, is one of `counts`, which is
        /// a number, an array or a range.
        #[api(Method)]
        fn with_around(
            context: &mut ScriptContext,
            area: AreaHandle,
            cells: Cells,
            counts: NumberSet,
        ) -> ScriptResult<Area> {
            select(context, area, cells, &counts, AROUND)
        }

        #[api(Method)]
        fn with_neighbours(
            context: &mut ScriptContext,
            area: AreaHandle,
            cells: Cells,
            counts: NumberSet,
        ) -> ScriptResult<Area> {
            select(context, area, cells, &counts, BESIDE)
        }
    );
    let introduction = "These suit cellular automata: `game.board.area.with_around(\"wall\", 5..=8)` gives the cells \
        that have at least five walls around them.";
    Section { title: "Counting neighbours", introduction, declarations }
}

fn count(context: &mut ScriptContext, cell: CellRef, cells: &ScriptValue, offsets: Offsets) -> ScriptResult<usize> {
    // For kinds, only the nearby cells are tested. That is quick, and lets the decision be cached.
    let Ok(kinds) = convert::kinds(cells, context.rules()) else {
        let area = context.area(cells)?;
        let cell = context.cell(cell)?;
        return Ok(context.grid_size().indices_near(cell, offsets).filter(|&index| area[index]).count());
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
    wanted: &NumberSet,
    offsets: Offsets,
) -> ScriptResult<Area> {
    let counted = context.area(cells)?;
    context.charge_for_board()?;
    let mut selected = context.grid_size().with_count_near(&counted, offsets, |count| wanted.contains(count as i64));
    selected.intersect_with(area);
    Ok(selected)
}

pub fn sight() -> Section {
    let declarations = declare!(
        /// An area with the cells that can be seen from here, up to `radius` cells away. A cell with one of `kinds` is
        /// visible, but hides what is behind it. Between two cells without `kinds`, sight is always mutual.
        #[api(Method)]
        fn visible(context: &mut ScriptContext, me: EntityRef, radius: i64, kinds: KindSet) -> ScriptResult<Area> {
            visible(context, CellArgument::Entity(me), radius, kinds)
        }

        #[api(Method)]
        fn visible(context: &mut ScriptContext, cell: CellRef, radius: i64, kinds: KindSet) -> ScriptResult<Area> {
            visible(context, CellArgument::Cell(cell), radius, kinds)
        }
    );
    let introduction = "The window can [hide what the player cannot see](window.md#sight).";
    Section { title: "Sight", introduction, declarations }
}

fn visible(context: &mut ScriptContext, place: CellArgument, radius: i64, blockers: KindSet) -> ScriptResult<Area> {
    if radius < 0 {
        return Err(format!("a radius is 0 or more, not {radius}").into());
    }
    let radius = radius.min(limits::MAX_COORDINATE) as i32;
    let eye = context.cell_on_board(place)?;
    let grid_size = context.grid_size();
    let side = 2 * grid_size.depth_of_sight(radius) as usize + 1;
    context.charge_for_area_operation()?;
    context.charge(side * side / 64)?;
    let seen = grid_size.visible_from(eye, radius, |cell| context.world.is_open(cell, blockers));
    context.read_uncacheable("`visible`", |_| (format!("visible within {radius} of {eye}"), describe_area(&seen)));
    Ok(seen)
}
