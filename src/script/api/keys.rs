//! The keys of the player who steers an entity.

use super::declaration::{Section, declare};
use crate::script::context::ScriptContext;
use crate::script::error::ScriptResult;
use crate::script::reads::{EntityRef, Question};
use crate::world::{ActionId, ActionSet, Player, Value, Way};

pub fn reading() -> Section {
    let declarations = declare!(
        /// Whether the key went down in this tick.
        #[api(Method)]
        fn pressed(context: &mut ScriptContext, me: EntityRef, action: ActionId) -> ScriptResult<bool> {
            Ok(actions(context, me, Question::Pressed)?.contains(action))
        }

        /// Whether the key is down.
        #[api(Method)]
        fn holds(context: &mut ScriptContext, me: EntityRef, action: ActionId) -> ScriptResult<bool> {
            Ok(actions(context, me, Question::Held)?.contains(action))
        }

        /// The direction pressed in this tick, or `()`.
        #[api(Getter)]
        fn pressed_way(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Option<Way>> {
            Ok(ways(context, me, Question::Pressed)?.first().copied())
        }

        /// The directions held, in the order of the ruleset's `actions`.
        #[api(Getter)]
        fn held_ways(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Vec<Way>> {
            ways(context, me, Question::Held)
        }
    );
    let introduction = "For entities of a kind with a `player`. A key that is pressed is also held.";
    Section { title: "Keys", introduction, declarations }
}

fn actions(
    context: &mut ScriptContext,
    entity: EntityRef,
    question: fn(Player) -> Question,
) -> ScriptResult<ActionSet> {
    let kind = &context.rules().kinds[entity.kind()];
    let player = kind.player.ok_or_else(|| format!("the kind `{}` has no `player`, so it gets no keys", kind.name))?;
    match context.read(question(player))? {
        Value::Int(bits) => Ok(ActionSet(bits as u32)),
        _ => Ok(ActionSet::default()),
    }
}

fn ways(context: &mut ScriptContext, entity: EntityRef, question: fn(Player) -> Question) -> ScriptResult<Vec<Way>> {
    let down = actions(context, entity, question)?;
    Ok(down.iter().filter_map(|action| context.rules().actions[action].way).collect())
}
