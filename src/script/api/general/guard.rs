//! A workaround for Rhai: a hidden property that only entities, cells and the game have, which returns its owner.
//!
//! `item.hp -= 1` takes effect if `item` is an entity, but Rhai silently loses it if `item` is a copy of a table. Where
//! a script does not show which it is, `script/writes` inserts this property before `hp`, so that a table fails.

use crate::script::api::declare::{Declaration, declare};
use crate::script::context::ScriptContext;
use crate::script::value::{CellRef, EntityRef, GameHandle, ScriptResult};

pub const GUARD: &str = "not_a_copy__gridling_guard";

pub fn declarations() -> Vec<Declaration> {
    declare!(
        #[api(Getter, GUARD)]
        fn of_entity(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<EntityRef> {
            Ok(me)
        }

        #[api(Getter, GUARD)]
        fn of_cell(context: &mut ScriptContext, cell: CellRef) -> ScriptResult<CellRef> {
            Ok(cell)
        }

        #[api(Getter, GUARD)]
        fn of_game(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<GameHandle> {
            Ok(game)
        }
    )
}
