//! Going on from one board to another.

use crate::script::api::declare::{Anything, Form, MapName, Section, declare};
use crate::script::context::ScriptContext;
use crate::script::value::{BoardChange, BoardHandle, GameHandle, ScriptError, ScriptResult, ScriptValue, mismatch};
use crate::source::Diagnostic;
use crate::world::{BoardOrigin, GridSize};

pub fn all() -> Section {
    let declarations = declare!(
        /// The number of the latest level that was loaded, from 1, and how many there are.
        #[api(Getter)]
        fn level(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<usize> {
            Ok(context.setup.level_of(context.world.state()))
        }

        #[api(Getter)]
        fn levels(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<usize> {
            Ok(context.setup.levels())
        }

        /// 1 on the game's first board, and one more after each change.
        #[api(Getter)]
        fn number(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<i64> {
            Ok(context.world.state().board_number().into())
        }

        /// Goes on to that level. `game.load_level(game.level)` lays this one out afresh.
        #[api(Method)]
        fn load_level(context: &mut ScriptContext, game: GameHandle, level: i64) -> ScriptResult<()> {
            load_level(context, level, &ScriptValue::Nothing)
        }

        #[api(Method)]
        fn load_level(context: &mut ScriptContext, game: GameHandle, level: i64, keep: Anything) -> ScriptResult<()> {
            load_level(context, level, keep)
        }

        /// Goes on to one of the ruleset's `maps`.
        #[api(Method)]
        fn load_map(context: &mut ScriptContext, game: GameHandle, name: MapName) -> ScriptResult<()> {
            load_map(context, name, &ScriptValue::Nothing)
        }

        #[api(Method)]
        fn load_map(context: &mut ScriptContext, game: GameHandle, name: MapName, keep: Anything) -> ScriptResult<()> {
            load_map(context, name, keep)
        }

        /// Goes on to an empty board of that size.
        #[api(Method)]
        fn new_board(context: &mut ScriptContext, game: GameHandle, width: i64, height: i64) -> ScriptResult<()> {
            new_board(context, width, height, &ScriptValue::Nothing)
        }

        #[api(Method)]
        fn new_board(
            context: &mut ScriptContext,
            game: GameHandle,
            width: i64,
            height: i64,
            keep: Anything,
        ) -> ScriptResult<()> {
            new_board(context, width, height, keep)
        }
    );
    let introduction = "Only a hook can [change the board](maps.md#from-board-to-board). It runs on, and the change \
        then takes the place of the rest of the tick. `keep` is an entity or an array of them.";
    Section { title: "Levels and boards", introduction, declarations }
}

/// The names of the methods above.
pub fn board_changers() -> impl Iterator<Item = String> {
    all().declarations.into_iter().filter(|it| it.form == Form::Method).map(|method| method.name)
}

fn load_level(context: &mut ScriptContext, level: i64, keep: &ScriptValue) -> ScriptResult<()> {
    let level = usize::try_from(level).map_err(|_| format!("there is no level {level}"))?;
    context.charge(context.setup.map.as_ref().map_or(0, |map| map.file.text.len() / 64))?;
    let map = context.setup.level_map(level).map_err(cannot_load)?;
    ask_for(context, BoardChange::to_level(level, map), keep)
}

fn load_map(context: &mut ScriptContext, name: &str, keep: &ScriptValue) -> ScriptResult<()> {
    let map = context.setup.named_map(name).map_err(cannot_load)?;
    let origin = BoardOrigin::Named(name.into());
    ask_for(
        context,
        BoardChange { origin, level: None, grid_size: map.grid_size, map: Some(map), keep: Vec::new() },
        keep,
    )
}

fn new_board(context: &mut ScriptContext, width: i64, height: i64, keep: &ScriptValue) -> ScriptResult<()> {
    let grid_size = GridSize::new(width, height, context.rules().board.wraps)?;
    context.rules().check_room_for_cell_variables(grid_size).map_err(cannot_load)?;
    ask_for(
        context,
        BoardChange { origin: BoardOrigin::Blank, level: None, grid_size, map: None, keep: Vec::new() },
        keep,
    )
}

fn ask_for(context: &mut ScriptContext, mut change: BoardChange, keep: &ScriptValue) -> ScriptResult<()> {
    context.expect_hook()?;
    let items = keep.one_or_many();
    context.charge(items.len())?;
    for item in items.iter().filter(|item| !item.is_nothing()) {
        let ScriptValue::Entity(entity) = *item else {
            return Err(mismatch("an entity to keep, or an array of them", item));
        };
        change.keep.push(context.key(entity.get())?);
    }
    context.board_change = Some(Box::new(change));
    context.is_tick_stopped = true;
    Ok(())
}

/// The error's own place will be the script's, so the cause names the map's.
fn cannot_load(cause: Diagnostic) -> ScriptError {
    match cause.span {
        Some(span) => format!("{} (at {span})", cause.message).into(),
        None => cause.message.into(),
    }
}
