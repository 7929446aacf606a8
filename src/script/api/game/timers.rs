//! The API of timers, which the game and every entity can have.

use smol_str::SmolStr;

use crate::limits;
use crate::script::api::declare::{Declaration, GameOrEntity, HookName, Section, declare};
use crate::script::context::ScriptContext;
use crate::script::link::{ENTITY_PARAMETERS, GAME_PARAMETERS};
use crate::script::value::{EntityRef, GameHandle, Query, ScriptResult, Typed};
use crate::world::{EntityKey, TICKS_PER_SECOND, Timer, World};

pub fn section() -> Section {
    let mut declarations = timers_of::<GameHandle>();
    declarations.extend(timers_of::<EntityRef>());
    declarations.extend(declare!(
        /// Converts seconds to ticks: `seconds(1.5)` is 90.
        #[api(Function)]
        fn seconds(context: &mut ScriptContext, count: i64) -> ScriptResult<i64> {
            let ticks = count.checked_mul(TICKS_PER_SECOND.into());
            Ok(ticks.ok_or_else(|| format!("{count} seconds are too many to count"))?)
        }

        #[api(Function)]
        fn seconds(context: &mut ScriptContext, count: f64) -> ScriptResult<i64> {
            Ok((count * f64::from(TICKS_PER_SECOND)).round() as i64)
        }
    ));
    let introduction = "A timer is named after the hook that it calls. The game and each entity have their own timers, \
        and only hooks can change them. A timer fires at the start of a tick, once `ticks` whole ticks have passed. If \
        a timer's hook starts it, the current tick counts too. So 0 then fires in the same tick, and a timer that \
        restarts itself keeps exact time.";
    Section { title: "Timers", introduction, declarations }
}

fn timers_of<T: GameOrEntity>() -> Vec<Declaration> {
    declare!(
        /// Starts or restarts the timer that calls `hook` after `ticks` ticks: `me.start_timer("wake", seconds(2))`.
        #[api(Method)]
        fn start_timer(context: &mut ScriptContext, owner: T, hook: HookName, ticks: i64) -> ScriptResult<()> {
            let left = u64::try_from(ticks).ok().filter(|&ticks| ticks <= limits::MAX_TICKS);
            let left = left.ok_or_else(|| format!("a timer runs for 0 to {} ticks, not {ticks}", limits::MAX_TICKS))?;
            let (world, owner, hook) = timer_of(context, owner.entity(), hook)?;
            Ok(world.start_timer(Timer { owner, hook, left, paused: false })?)
        }

        /// Cancels the timer that would call `hook`, if there is one.
        #[api(Method)]
        fn stop_timer(context: &mut ScriptContext, owner: T, hook: HookName) -> ScriptResult<()> {
            timer_of(context, owner.entity(), hook).map(|(world, owner, hook)| world.stop_timer(owner, &hook))
        }

        /// Pauses the timer that will call `hook`, or lets it continue.
        #[api(Method)]
        fn pause_timer(context: &mut ScriptContext, owner: T, hook: HookName) -> ScriptResult<()> {
            timer_of(context, owner.entity(), hook).map(|(world, owner, hook)| world.pause_timer(owner, &hook, true))
        }

        #[api(Method)]
        fn resume_timer(context: &mut ScriptContext, owner: T, hook: HookName) -> ScriptResult<()> {
            timer_of(context, owner.entity(), hook).map(|(world, owner, hook)| world.pause_timer(owner, &hook, false))
        }

        /// The number of ticks until the timer calls `hook`, or `()` if there is no such timer.
        #[api(Method)]
        fn time_left(context: &mut ScriptContext, owner: T, hook: HookName) -> ScriptResult<Typed<Option<i64>>> {
            let hook = hook_of(context, owner.entity(), hook)?;
            context.read_typed(Query::TimeLeft(owner.entity(), hook))
        }
    )
}

fn hook_of(context: &ScriptContext, owner: Option<EntityRef>, name: &str) -> ScriptResult<SmolStr> {
    context.resolve_hook(name, if owner.is_some() { ENTITY_PARAMETERS } else { GAME_PARAMETERS })
}

/// Returns the world to change, with the owner and the hook that identify a timer in it.
fn timer_of<'a>(
    context: &'a mut ScriptContext,
    owner: Option<EntityRef>,
    name: &str,
) -> ScriptResult<(&'a mut World, Option<EntityKey>, SmolStr)> {
    let hook = hook_of(context, owner, name)?;
    let Some(entity) = owner else { return Ok((context.world_mut()?, None, hook)) };
    let (world, slot) = context.entity_mut(entity)?;
    let key = world.entity(slot).key;
    Ok((world, Some(key), hook))
}
