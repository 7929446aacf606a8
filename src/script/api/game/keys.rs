//! The keys of the player who steers an entity, or of all players.

use crate::script::api::declare::{Declaration, Owner, Section, declare};
use crate::script::context::ScriptContext;
use crate::script::value::{EntityRef, GameHandle, Query, ScriptResult};
use crate::world::{ActionId, ActionSet, Player, Value, Way};

pub fn reading() -> Section {
    let mut declarations = keys_of::<EntityRef>();
    declarations.extend(keys_of::<GameHandle>());
    let introduction = "An entity of a kind with a `player` has that player's keys, and the game has every player's. \
        A key that is pressed is also held.";
    Section { title: "Keys", introduction, declarations }
}

fn keys_of<T: Owner>() -> Vec<Declaration> {
    declare!(
        /// Whether the key went down in this tick.
        #[api(Method)]
        fn pressed(context: &mut ScriptContext, owner: T, action: ActionId) -> ScriptResult<bool> {
            Ok(actions(context, owner.entity(), Query::Pressed)?.contains(action))
        }

        /// Whether the key is down.
        #[api(Method)]
        fn holds(context: &mut ScriptContext, owner: T, action: ActionId) -> ScriptResult<bool> {
            Ok(actions(context, owner.entity(), Query::Held)?.contains(action))
        }

        /// The direction pressed in this tick, or `()`.
        #[api(Getter)]
        fn pressed_way(context: &mut ScriptContext, owner: T) -> ScriptResult<Option<Way>> {
            Ok(ways(context, owner.entity(), Query::Pressed)?.first().copied())
        }

        /// The directions held, in the order of the ruleset's `actions`.
        #[api(Getter)]
        fn held_ways(context: &mut ScriptContext, owner: T) -> ScriptResult<Vec<Way>> {
            ways(context, owner.entity(), Query::Held)
        }
    )
}

fn actions(
    context: &mut ScriptContext,
    entity: Option<EntityRef>,
    question: fn(Player) -> Query,
) -> ScriptResult<ActionSet> {
    let players = match entity.map(|entity| &context.rules().kinds[entity.kind()]) {
        Some(kind) => {
            let no_keys = || format!("the kind `{}` has no `player`, so it gets no keys", kind.name);
            let Player(number) = kind.player.ok_or_else(no_keys)?;
            number..number + 1
        }
        None => 0..context.rules().players as u8,
    };
    let mut down = ActionSet::default();
    for player in players.map(Player) {
        if let Value::Int(bits) = context.read(question(player))? {
            down.0 |= bits as u32;
        }
    }
    Ok(down)
}

fn ways(
    context: &mut ScriptContext,
    entity: Option<EntityRef>,
    question: fn(Player) -> Query,
) -> ScriptResult<Vec<Way>> {
    let down = actions(context, entity, question)?;
    Ok(down.iter().filter_map(|action| context.rules().actions[action].way).collect())
}
