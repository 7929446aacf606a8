//! Cells.

use crate::pack::BoardLayerId;
use crate::script::api::declare::{Array, EntityKinds, Section, WayOrName, WayOrNothing, declare};
use crate::script::context::{CellArgument, ScriptContext, convert};
use crate::script::value::{CellRef, Made, Predicate, Query, ScriptResult, ScriptValue};
use crate::world::{AROUND, Cell, EntityKey, KindId, KindSet, Way};

pub fn reading() -> Section {
    let declarations = declare!(
        /// Its column or row, from 0 at the top left.
        #[api(Getter)]
        fn x(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<i32> {
            Ok(context.cell(cell)?.x)
        }

        #[api(Getter)]
        fn y(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<i32> {
            Ok(context.cell(cell)?.y)
        }

        /// Whether it is on the board.
        #[api(Getter)]
        fn on_board(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<bool> {
            Ok(context.test(Predicate::Open(cell, KindSet::EMPTY)))
        }

        /// Its neighbour that way.
        #[api(Method)]
        fn next(context: &mut ScriptContext, cell: CellRef, way: WayOrName) -> ScriptResult<CellRef> {
            context.next(cell, way)
        }

        /// Its four neighbours, in the order of `WAYS`.
        #[api(Getter)]
        fn neighbours(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<Vec<CellRef>> {
            Way::STRAIGHT.into_iter().map(|way| context.next(cell, way)).collect()
        }

        /// The eight cells around it, in reading order.
        #[api(Getter)]
        fn around(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<Vec<CellRef>> {
            AROUND.iter().map(|&(dx, dy)| context.offset(cell, dx.into(), dy.into())).collect()
        }

        /// The cell so many steps that way; itself if `way` is `()`.
        #[api(Method)]
        fn ahead(context: &mut ScriptContext, cell: CellRef, way: WayOrNothing, steps: i64) -> ScriptResult<CellRef> {
            let (dx, dy) = way.map_or((0, 0), Way::delta);
            context.offset(cell, steps.saturating_mul(dx.into()), steps.saturating_mul(dy.into()))
        }

        /// The cell so many columns right and rows down.
        #[api(Method)]
        fn offset(context: &mut ScriptContext, cell: CellRef, dx: i64, dy: i64) -> ScriptResult<CellRef> {
            context.offset(cell, dx, dy)
        }

        /// The cells beyond it that way, nearest first, up to the edge or once round the board. With `kinds` it ends
        /// before the first cell that holds one.
        #[api(Method)]
        fn ray(context: &mut ScriptContext, cell: CellRef, way: WayOrName) -> ScriptResult<Vec<CellRef>> {
            ray(context, cell, way, KindSet::EMPTY)
        }

        #[api(Method)]
        fn ray(
            context: &mut ScriptContext,
            cell: CellRef,
            way: WayOrName,
            kinds: KindSet,
        ) -> ScriptResult<Vec<CellRef>> {
            ray(context, cell, way, kinds)
        }

        /// The direction in which that place mostly lies, the short way round; sideways on a tie, and `()` for itself.
        /// With `diagonals` it is a diagonal unless the place is in its row or column.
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

        /// The straight-line distance, which ignores wrapping.
        #[api(Method)]
        fn distance(context: &mut ScriptContext, cell: CellRef, place: CellArgument) -> ScriptResult<f64> {
            Ok((context.cell(cell)?.distance_squared(context.cell_of(place)?) as f64).sqrt())
        }

        /// Columns plus rows apart, the short way round, whatever is in between. With `diagonals`, the larger of the two.
        #[api(Method)]
        fn steps_to(context: &mut ScriptContext, cell: CellRef, place: CellArgument) -> ScriptResult<i32> {
            let (dx, dy) = context.grid_size().delta(context.cell(cell)?, context.cell_of(place)?);
            Ok(if context.rules().board.has_diagonals { dx.abs().max(dy.abs()) } else { dx.abs() + dy.abs() })
        }

        /// The first of the nearest by `distance`, or `()` from an empty array.
        #[api(Method)]
        fn nearest(context: &mut ScriptContext, cell: CellRef, places: Array) -> ScriptResult<Option<ScriptValue>> {
            let from = context.cell(cell)?;
            context.charge(places.len())?;
            let mut distances = Vec::with_capacity(places.len());
            for place in places {
                distances.push(from.distance_squared(context.cell_of(convert::place(place)?)?));
            }
            Ok(places.iter().zip(distances).min_by_key(|&(_, distance)| distance).map(|(place, _)| place.clone()))
        }

        /// Whether it holds such a tile or entity.
        #[api(Method)]
        fn has(context: &mut ScriptContext, cell: CellRef, kinds: KindSet) -> ScriptResult<bool> {
            Ok(context.test(Predicate::Has(cell, kinds)))
        }

        /// Whether one of its four neighbours holds such a tile or entity.
        #[api(Method)]
        fn is_next_to(context: &mut ScriptContext, cell: CellRef, kinds: KindSet) -> ScriptResult<bool> {
            Ok(context.test(Predicate::NextTo(cell, kinds)))
        }

        /// The kind on that layer.
        #[api(Method)]
        fn kind_on(context: &mut ScriptContext, cell: CellRef, layer: BoardLayerId) -> ScriptResult<KindId> {
            Ok(context.kind_in(cell, context.rules().kinds.layers[layer].kinds))
        }

        /// The first such entity in it, or `()`.
        #[api(Method)]
        fn entity(
            context: &mut ScriptContext,
            cell: CellRef,
            kinds: EntityKinds,
        ) -> ScriptResult<Made<Option<EntityKey>>> {
            context.answer(Query::EntityIn(cell, kinds))
        }

        /// All such entities in it, in acting order.
        #[api(Method)]
        fn entities(context: &mut ScriptContext, cell: CellRef, kinds: EntityKinds) -> ScriptResult<Vec<EntityKey>> {
            let cell = context.cell(cell)?;
            let keys = entities_at(context, cell, kinds)?;
            context.read_unrepeatable("`entities`", |context| {
                (
                    format!("{cell} holds which {}", context.rules().kinds.describe(kinds)),
                    format!("{} found", keys.len()),
                )
            });
            Ok(keys)
        }
    );
    let introduction = "A cell may lie off the board. On an axis that wraps, it is brought back on.";
    Section { title: "Cells", introduction, declarations }
}

fn ray(context: &mut ScriptContext, start: CellRef, way: Way, blockers: KindSet) -> ScriptResult<Vec<CellRef>> {
    let grid_size = context.grid_size();
    let (dx, dy) = way.delta();
    let axes = [(dx, grid_size.width, grid_size.wrap_x), (dy, grid_size.height, grid_size.wrap_y)];
    let crossed = axes.into_iter().filter(|&(step, ..)| step != 0);
    let most = crossed.map(|(_, side, wraps)| if wraps { side - 1 } else { side }).max().unwrap_or(0);
    let mut cells = Vec::new();
    let mut next = context.next(start, way)?;
    while cells.len() < most as usize && context.test(Predicate::Open(next, blockers)) {
        cells.push(next);
        next = context.next(next, way)?;
    }
    context.charge(cells.len())?;
    Ok(cells)
}

/// In acting order.
pub fn entities_at(context: &ScriptContext, cell: Cell, kinds: KindSet) -> ScriptResult<Vec<EntityKey>> {
    let mut keys = context.array(context.world.entities_at(cell, kinds).map(|entity| entity.key))?;
    keys.sort_unstable();
    Ok(keys)
}
