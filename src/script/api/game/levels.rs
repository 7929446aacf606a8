//! The API for changing from one board to another: levels, named maps and empty boards.

use crate::script::api::declare::{Anything, Form, MapName, Section, declare};
use crate::script::context::ScriptContext;
use crate::script::value::{
    BoardChange, BoardHandle, GameHandle, LevelDataHandle, ScriptError, ScriptResult, ScriptValue, type_mismatch,
};
use crate::source::Diagnostic;
use crate::world::{BoardOrigin, GridSize};

pub fn section() -> Section {
    let declarations = declare!(
        /// The number of the level that was loaded last, counted from 1 (`level`), or the number of levels (`levels`).
        #[api(Getter)]
        fn level(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<usize> {
            Ok(context.setup.level_of(context.world.state()))
        }

        #[api(Getter)]
        fn levels(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<usize> {
            Ok(context.setup.level_count())
        }

        /// The [level data](maps.md#level-data) of the current board's map, each as a property: `game.level_data.par`.
        #[api(Getter)]
        fn level_data(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<LevelDataHandle> {
            Ok(LevelDataHandle)
        }

        /// An array of the names that `load_map` takes: those in the ruleset's `maps` that are not lists.
        #[api(Getter)]
        fn maps(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Vec<String>> {
            let single_maps = context.rules().maps.iter().filter(|map| map.paths.len() == 1);
            Ok(single_maps.map(|map| map.name.clone()).collect())
        }

        /// How many boards the game has had: 1 on the first board, and one more after each change of board.
        #[api(Getter)]
        fn number(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<i64> {
            Ok(context.world.state().board_number().into())
        }

        /// Changes to the level with this number. `game.load_level(game.level)` lays out the current level again.
        #[api(Method)]
        fn load_level(
            context: &mut ScriptContext,
            game: GameHandle,
            level: i64,
            keep: Option<Anything>,
        ) -> ScriptResult<()> {
            let level = usize::try_from(level).map_err(|_| format!("there is no level {level}"))?;
            context.charge(context.setup.map.as_ref().map_or(0, |map| map.file.text.len() / 64))?;
            let map = context.setup.level_map(level).map_err(cannot_load)?;
            change_board(context, BoardChange::to_level(level, map), keep)
        }

        /// Gives the variables in `carry` the values that they had when this board began, at once, and lays the board
        /// out again. A change after the call is kept: `game.restart_level(); game.lives -= 1;`.
        #[api(Method)]
        fn restart_level(context: &mut ScriptContext, game: GameHandle, keep: Option<Anything>) -> ScriptResult<()> {
            let (setup, state) = (context.setup.clone(), context.world.state());
            let origin = state.level_and_origin().map_or(BoardOrigin::Level, |(_, origin)| origin.clone());
            let (grid_size, values) = (state.grid_size, state.carried_at_start.clone().unwrap_or_default());
            context.charge(setup.map.as_ref().map_or(0, |map| map.file.text.len() / 64))?;
            let map = setup.map_of(state).map_err(cannot_load)?;
            let origin = if map.is_some() { origin } else { BoardOrigin::Blank };
            change_board(context, BoardChange { origin, level: None, grid_size, map, keep: vec![] }, keep)?;
            for (&variable, value) in setup.rules.carry.variables.iter().zip(&*values) {
                context.world_mut()?.set_value(variable, value.clone())?;
            }
            Ok(())
        }

        /// Changes to the map that has this name in the ruleset's `maps`: `game.load_map("shop", me)`.
        #[api(Method)]
        fn load_map(
            context: &mut ScriptContext,
            game: GameHandle,
            name: MapName,
            keep: Option<Anything>,
        ) -> ScriptResult<()> {
            let map = context.setup.named_map(name).map_err(cannot_load)?;
            let (origin, grid_size) = (BoardOrigin::Named(name.into()), map.grid_size);
            change_board(context, BoardChange { origin, level: None, grid_size, map: Some(map), keep: vec![] }, keep)
        }

        /// Changes to an empty board of `width` by `height` cells.
        #[api(Method)]
        fn new_board(
            context: &mut ScriptContext,
            game: GameHandle,
            width: i64,
            height: i64,
            keep: Option<Anything>,
        ) -> ScriptResult<()> {
            let grid_size = GridSize::new(width, height, context.rules().board.wraps)?;
            context.rules().check_cell_value_limit(grid_size).map_err(cannot_load)?;
            let change = BoardChange { origin: BoardOrigin::Blank, level: None, grid_size, map: None, keep: vec![] };
            change_board(context, change, keep)
        }
    );
    let introduction = "Only a hook can [change the board](maps.md#from-board-to-board). The hook runs to its end, and \
        then the change happens in place of the rest of the tick. `keep` is an entity to take along, or an array of \
        them.";
    Section { title: "Levels and boards", introduction, declarations }
}

/// The names of the methods that change the board, such as `load_level`.
pub fn board_changing_methods() -> impl Iterator<Item = String> {
    section().declarations.into_iter().filter(|entry| entry.form == Form::Method).map(|method| method.name)
}

fn change_board(context: &mut ScriptContext, mut change: BoardChange, keep: Option<&ScriptValue>) -> ScriptResult<()> {
    context.expect_hook()?;
    let items = keep.unwrap_or(&ScriptValue::Nothing).one_or_many();
    context.charge(items.len())?;
    for item in items.iter().filter(|item| !item.is_nothing()) {
        let ScriptValue::Entity(entity) = *item else {
            return Err(type_mismatch("an entity to keep, or an array of them", item));
        };
        change.keep.push(context.key(entity.get())?);
    }
    context.board_change = Some(Box::new(change));
    context.is_tick_stopped = true;
    Ok(())
}

/// Turns an error in a map into a script error. That will point at the script, so the map's location goes in the text.
fn cannot_load(cause: Diagnostic) -> ScriptError {
    match cause.span {
        Some(span) => format!("{} (at {span})", cause.message).into(),
        None => cause.message.into(),
    }
}
