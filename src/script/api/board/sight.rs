//! The field of view.

use crate::limits;
use crate::script::api::declare::{Section, declare};
use crate::script::context::{CellArgument, ScriptContext, cells_in};
use crate::script::value::{CellRef, EntityRef, ScriptResult};
use crate::world::{Area, KindSet};

pub fn reading() -> Section {
    let declarations = declare!(
        /// The cells within that distance that it can see. A cell with one of `kinds` is seen, and hides what is behind
        /// it. Of two other cells, each sees the other or neither does.
        #[api(Method)]
        fn visible(context: &mut ScriptContext, me: EntityRef, radius: i64, kinds: KindSet) -> ScriptResult<Area> {
            visible(context, CellArgument::Entity(me), radius, kinds)
        }

        #[api(Method)]
        fn visible(context: &mut ScriptContext, cell: CellRef, radius: i64, kinds: KindSet) -> ScriptResult<Area> {
            visible(context, CellArgument::Cell(cell), radius, kinds)
        }
    );
    let introduction = "The window can [hide what is not seen](window.md#sight).";
    Section { title: "Sight", introduction, declarations }
}

fn visible(context: &mut ScriptContext, place: CellArgument, radius: i64, blockers: KindSet) -> ScriptResult<Area> {
    if radius < 0 {
        return Err(format!("a radius is 0 or more, not {radius}").into());
    }
    let radius = radius.min(limits::COORDINATE) as i32;
    let eye = context.cell_on_board(place)?;
    let grid_size = context.grid_size();
    let side = 2 * grid_size.depth_of_sight(radius) as usize + 1;
    context.charge_for_words()?;
    context.charge(side * side / 64)?;
    let seen = grid_size.visible_from(eye, radius, |cell| context.world.is_open(cell, blockers));
    context.read_unrepeatable("`visible`", |_| (format!("visible within {radius} of {eye}"), cells_in(&seen)));
    Ok(seen)
}
