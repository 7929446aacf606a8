//! A hidden property that only entities, cells and the game have, and that gives the value itself.
//!
//! `item.hp -= 1` is kept if `item` is an entity, and lost if it is a copy of a table. Where a script does not show
//! which it is, `script/writes` inserts this property before `hp`, so that a table fails and an entity does not.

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
