//! Timers, which the game and every entity can have. A timer is named after the hook that it calls.

use rhai::ImmutableString;

use super::Registry;
use crate::limits;
use crate::script::convert::GameHandle;
use crate::script::hooks::{OF_ENTITY, OF_GAME};
use crate::script::reads::{Read, Who};
use crate::script::stage::{Api, Stage};
use crate::world::{EntityKey, TICKS_PER_SECOND, Timer, World};

/// Registers the timer functions for one type of owner.
macro_rules! timers_of {
    ($api:expr, $type:ty, $owner:expr) => {
        function!($api, "start_timer", |stage, owner: $type, hook: ImmutableString, ticks: i64| {
            let left = u64::try_from(ticks).ok().filter(|&ticks| ticks <= limits::TICKS);
            let left = left.ok_or_else(|| format!("a timer runs for 0 to {} ticks, not {ticks}", limits::TICKS))?;
            let (world, owner) = timer_of(stage, $owner(owner), &hook)?;
            world.start_timer(Timer { owner, hook: hook.as_str().into(), left, paused: false })
        });
        function!($api, "stop_timer", |stage, owner: $type, hook: ImmutableString| {
            timer_of(stage, $owner(owner), &hook).map(|(world, owner)| world.stop_timer(owner, &hook))
        });
        for (name, paused) in [("pause_timer", true), ("resume_timer", false)] {
            function!($api, name, |stage, owner: $type, hook: ImmutableString| {
                timer_of(stage, $owner(owner), &hook).map(|(world, owner)| world.pause_timer(owner, &hook, paused))
            });
        }
        function!($api, "time_left", |stage, owner: $type, hook: ImmutableString| {
            check_hook(stage, $owner(owner), &hook)?;
            stage.read(Read::TimeLeft($owner(owner), hook.as_str().into()))
        });
    };
}

pub fn register(api: &mut Registry) {
    let nobody = |_: GameHandle| None;
    timers_of!(api, GameHandle, nobody);
    timers_of!(api, Who, Some);
    function!(api, "seconds", |_, seconds: i64| {
        seconds.checked_mul(TICKS_PER_SECOND.into()).ok_or_else(|| format!("{seconds} seconds are too many to count"))
    });
    function!(api, "seconds", |_, seconds: f64| Ok((seconds * f64::from(TICKS_PER_SECOND)).round() as i64));
}

fn check_hook(stage: &Stage, owner: Option<Who>, hook: &str) -> Api<()> {
    stage.functions.expect(hook, if owner.is_some() { OF_ENTITY } else { OF_GAME })
}

fn timer_of<'a>(stage: &'a mut Stage, owner: Option<Who>, hook: &str) -> Api<(&'a mut World, Option<EntityKey>)> {
    check_hook(stage, owner, hook)?;
    let Some(who) = owner else { return Ok((stage.world_mut()?, None)) };
    let (world, slot) = stage.entity_mut(who)?;
    let key = world.entity(slot).key;
    Ok((world, Some(key)))
}
