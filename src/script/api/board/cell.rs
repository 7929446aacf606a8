//! The API of a single cell: its coordinates, its neighbours, distances and what it holds.

use crate::pack::BoardLayerId;
use crate::script::api::declare::{Array, EntityKinds, Section, WayOrName, WayOrNothing, declare};
use crate::script::context::{CellArgument, ScriptContext, convert};
use crate::script::value::{CellRef, Predicate, Query, ScriptResult, ScriptValue, Typed};
use crate::world::{AROUND, Cell, EntityKey, KindId, KindSet, Way};

pub fn section() -> Section {
    let declarations = declare!(
        /// The cell's column (`x`) or row (`y`), counted from 0 at the top left.
        #[api(Getter)]
        fn x(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<i32> {
            Ok(context.cell(cell)?.x)
        }

        #[api(Getter)]
        fn y(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<i32> {
            Ok(context.cell(cell)?.y)
        }

        /// Whether the cell is on the board.
        #[api(Getter)]
        fn on_board(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<bool> {
            Ok(context.test(Predicate::Open(cell, KindSet::EMPTY)))
        }

        /// The neighbouring cell in the direction `way`: `me.cell.next(UP)`.
        #[api(Method)]
        fn next(context: &mut ScriptContext, cell: CellRef, way: WayOrName) -> ScriptResult<CellRef> {
            context.next(cell, way)
        }

        /// An array of the cell's four neighbours, in the order of `WAYS`.
        #[api(Getter)]
        fn neighbours(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<Vec<CellRef>> {
            Way::STRAIGHT.into_iter().map(|way| context.next(cell, way)).collect()
        }

        /// An array of the eight cells around the cell, row by row from the top left.
        #[api(Getter)]
        fn around(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<Vec<CellRef>> {
            AROUND.iter().map(|&(dx, dy)| context.offset(cell, dx.into(), dy.into())).collect()
        }

        /// The cell that is `steps` steps away in the direction `way`. If `way` is `()`, it is the cell itself.
        #[api(Method)]
        fn ahead(context: &mut ScriptContext, cell: CellRef, way: WayOrNothing, steps: i64) -> ScriptResult<CellRef> {
            let (dx, dy) = way.map_or((0, 0), Way::delta);
            context.offset(cell, steps.saturating_mul(dx.into()), steps.saturating_mul(dy.into()))
        }

        /// The cell that is `dx` columns to the right and `dy` rows down. Negative numbers go left and up.
        #[api(Method)]
        fn offset(context: &mut ScriptContext, cell: CellRef, dx: i64, dy: i64) -> ScriptResult<CellRef> {
            context.offset(cell, dx, dy)
        }

        /// An array of the cells beyond this one in the direction `way`, nearest first. It ends at the edge, after one
        /// lap of a board that wraps, or before the first cell that holds one of `kinds`: `cell.ray(UP, "wall")`.
        #[api(Method)]
        fn ray(
            context: &mut ScriptContext,
            cell: CellRef,
            way: WayOrName,
            kinds: Option<KindSet>,
        ) -> ScriptResult<Vec<CellRef>> {
            ray(context, cell, way, kinds.unwrap_or(KindSet::EMPTY))
        }

        /// The main direction from the cell to `place`, across a wrapping edge if that is shorter, or `()` for the same
        /// cell. A tie gives left or right. With `diagonals`, it is diagonal unless they share a row or column.
        #[api(Method)]
        fn way_towards(context: &mut ScriptContext, cell: CellRef, place: CellArgument) -> ScriptResult<Option<Way>> {
            let (dx, dy) = context.grid_size().delta(context.cell(cell)?, context.cell_of(place)?);
            let step = if context.rules().board.has_diagonals {
                (dx.signum(), dy.signum())
            } else if dx.abs() >= dy.abs() {
                (dx.signum(), 0)
            } else {
                (0, dy.signum())
            };
            Ok(Way::ALL.into_iter().find(|way| way.delta() == step))
        }

        /// The straight-line distance from the cell to `place`, in cells. It ignores wrapping.
        #[api(Method)]
        fn distance(context: &mut ScriptContext, cell: CellRef, place: CellArgument) -> ScriptResult<f64> {
            Ok((context.cell(cell)?.distance_squared(context.cell_of(place)?) as f64).sqrt())
        }

        /// The number of steps from the cell to `place`, ignoring obstacles, and across a wrapping edge if that is
        /// shorter. It is the columns plus the rows between them or, with `diagonals`, the larger of the two.
        #[api(Method)]
        fn steps_to(context: &mut ScriptContext, cell: CellRef, place: CellArgument) -> ScriptResult<i32> {
            let (dx, dy) = context.grid_size().delta(context.cell(cell)?, context.cell_of(place)?);
            Ok(if context.rules().board.has_diagonals { dx.abs().max(dy.abs()) } else { dx.abs() + dy.abs() })
        }

        /// The cell or entity in `places` that is nearest by `distance` (the first on a tie), or `()` if there is none.
        #[api(Method)]
        fn nearest(context: &mut ScriptContext, cell: CellRef, places: Array) -> ScriptResult<Option<ScriptValue>> {
            let from = context.cell(cell)?;
            context.charge(places.len())?;
            let mut distances = Vec::with_capacity(places.len());
            for place in places {
                distances.push(from.distance_squared(context.cell_of(convert::cell_argument(place)?)?));
            }
            Ok(places.iter().zip(distances).min_by_key(|&(_, distance)| distance).map(|(place, _)| place.clone()))
        }

        /// Whether the cell holds a tile or entity of one of `kinds`: `cell.has("wall")`.
        #[api(Method)]
        fn has(context: &mut ScriptContext, cell: CellRef, kinds: KindSet) -> ScriptResult<bool> {
            Ok(context.test(Predicate::Has(cell, kinds)))
        }

        /// Whether one of the cell's four neighbours holds a tile or entity of one of `kinds`.
        #[api(Method)]
        fn is_next_to(context: &mut ScriptContext, cell: CellRef, kinds: KindSet) -> ScriptResult<bool> {
            Ok(context.test(Predicate::NextTo(cell, kinds)))
        }

        /// The kind that the cell holds on this layer of the board, or the kind `nothing`.
        #[api(Method)]
        fn kind_on(context: &mut ScriptContext, cell: CellRef, layer: BoardLayerId) -> ScriptResult<KindId> {
            Ok(context.kind_in(cell, context.rules().kinds.layers[layer].kinds))
        }

        /// The first entity of one of `kinds` in the cell, or `()`. Naming only tiles is an error.
        #[api(Method)]
        fn entity(
            context: &mut ScriptContext,
            cell: CellRef,
            kinds: EntityKinds,
        ) -> ScriptResult<Typed<Option<EntityKey>>> {
            context.read_typed(Query::EntityIn(cell, kinds))
        }

        /// An array of the entities of `kinds` in the cell, in the order in which they act.
        #[api(Method)]
        fn entities(context: &mut ScriptContext, cell: CellRef, kinds: EntityKinds) -> ScriptResult<Vec<EntityKey>> {
            let cell = context.cell(cell)?;
            let keys = entities_at(context, cell, kinds)?;
            context.read_uncacheable("`entities`", |context| {
                let kinds = context.rules().kinds.describe(kinds);
                (format!("{cell} holds which {kinds}"), format!("{} found", keys.len()))
            });
            Ok(keys)
        }
    );
    let introduction = "A cell may lie off the board. If the board wraps, a cell past one edge becomes a cell at the \
        other.";
    Section { title: "Cells", introduction, declarations }
}

fn ray(context: &mut ScriptContext, start: CellRef, way: Way, blockers: KindSet) -> ScriptResult<Vec<CellRef>> {
    let grid_size = context.grid_size();
    let (dx, dy) = way.delta();
    let axes = [(dx, grid_size.width, grid_size.wrap_x), (dy, grid_size.height, grid_size.wrap_y)];
    let crossed = axes.into_iter().filter(|&(step, ..)| step != 0);
    let max_length = crossed.map(|(_, side, wraps)| if wraps { side - 1 } else { side }).max().unwrap_or(0);
    let mut cells = Vec::new();
    let mut next = context.next(start, way)?;
    while cells.len() < max_length as usize && context.test(Predicate::Open(next, blockers)) {
        cells.push(next);
        next = context.next(next, way)?;
    }
    context.charge(cells.len())?;
    Ok(cells)
}

/// The entities of `kinds` in a cell, in the order in which they act.
pub fn entities_at(context: &ScriptContext, cell: Cell, kinds: KindSet) -> ScriptResult<Vec<EntityKey>> {
    let mut keys = context.array(context.world.entities_at(cell, kinds).map(|entity| entity.key))?;
    keys.sort_unstable();
    Ok(keys)
}
