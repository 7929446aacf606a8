//! The cell that comes with an action.

use crate::script::api::declare::{Section, declare};
use crate::script::context::{CellArgument, ScriptContext};
use crate::script::value::{BotPress, GameHandle, Made, Query, ScriptResult};
use crate::world::{ActionId, Area, Cell, Pointer, Value, cells_between};

pub fn all() -> Section {
    let declarations = declare!(
        /// The cell at which an action is pressed or held, or `()` when none is.
        #[api(Getter)]
        fn pointer(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Made<Option<Cell>>> {
            context.answer(Query::Pointer)
        }

        /// Where a `"drag"` began, which is another cell. For any other gesture, where the pointer was a tick ago, or `game.pointer` at first.
        #[api(Getter)]
        fn dragged_from(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Made<Option<Cell>>> {
            context.answer(Query::DraggedFrom)
        }

        /// The straight line from there to the pointer, so that a quick stroke has no gaps.
        #[api(Getter)]
        fn stroke(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Area> {
            let grid_size = context.grid_size();
            let mut area = Area::with_capacity(grid_size.area());
            context.charge_for_board()?;
            let ends = (context.read(Query::DraggedFrom)?, context.read(Query::Pointer)?);
            if let (Value::Cell(from), Value::Cell(to)) = ends {
                area.extend(cells_between(from, to).filter_map(|cell| grid_size.number(cell)));
            }
            Ok(area)
        }

        /// Whether any of the ruleset's actions points.
        #[api(Getter)]
        fn has_pointer(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<bool> {
            Ok(context.rules().has_pointer())
        }

        /// `"click"`, `"paint"` or `"drag"`, or `()` for an action that comes with no cell.
        #[api(Method)]
        fn gesture_of(context: &mut ScriptContext, game: GameHandle, action: ActionId) -> ScriptResult<Option<String>> {
            Ok(context.rules().actions[action].gesture.map(|gesture| gesture.name().to_owned()))
        }

        /// For a bot to return: the action at a cell, or dragged from one cell to another.
        #[api(Function)]
        fn press_at(context: &mut ScriptContext, action: ActionId, place: CellArgument) -> ScriptResult<BotPress> {
            press(context, action, place, place)
        }

        #[api(Function)]
        fn press_at(
            context: &mut ScriptContext,
            action: ActionId,
            from: CellArgument,
            to: CellArgument,
        ) -> ScriptResult<BotPress> {
            press(context, action, from, to)
        }
    );
    let introduction = "For [actions that point](rulesets.md#the-pointer). Their cells are always on the board.";
    Section { title: "The pointer", introduction, declarations }
}

fn press(
    context: &mut ScriptContext,
    action: ActionId,
    from: CellArgument,
    to: CellArgument,
) -> ScriptResult<BotPress> {
    let declared = &context.rules().actions[action];
    if declared.gesture.is_none() {
        return Err(format!("the action `{}` takes no cell; return its name alone", declared.name).into());
    }
    let pointer = Pointer { from: context.cell_on_board(from)?, cell: context.cell_on_board(to)? };
    context.rules().actions[action].check_press(pointer)?;
    Ok(BotPress::Action(action, Some(pointer)))
}
