//! Directions, kinds, a decision's own actions, and comparing and printing every handle.

use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

use super::Registry;
use crate::script::convert::{self, AreaHandle, BoardHandle, GameHandle, SettingsHandle, cells_in, handle, mismatch};
use crate::script::reads::{Place, Who};
use crate::script::stage::{Api, Intent, Stage};
use crate::world::{KindId, Way};

pub const KIND_PROPERTIES: [&str; 2] = ["name", "is_empty"];

/// Registers `==` and `!=`, both ways round. Nothing equals `()`, and any other type is an error.
macro_rules! comparable {
    ($api:expr, $type:ty, $equal:expr) => {
        for (operator, wanted) in [("==", true), ("!=", false)] {
            let equal: fn(&mut Stage, $type, &Dynamic) -> Api<bool> = $equal;
            let compare = move |stage: &mut Stage, a, b: &Dynamic| Ok((!b.is_unit() && equal(stage, a, b)?) == wanted);
            function!($api, operator, |stage, a: $type, b: Dynamic| compare(stage, a, &b));
            function!($api, operator, |stage, b: ImmutableString, a: $type| compare(stage, a, &b.into()));
            function!($api, operator, |_, _: (), _: $type| Ok(!wanted));
        }
    };
}

macro_rules! printable {
    ($api:expr, $type:ty, $show:expr) => {
        for name in ["to_string", "to_debug", "print", "debug"] {
            let show: fn(&mut Stage, $type) -> Api<String> = $show;
            function!($api, name, |stage, value: $type| show(stage, value));
        }
    };
}

pub fn register(api: &mut Registry) {
    getter!(api, "name", |_, way: Way| Ok(way.name().to_owned()));
    getter!(api, "dx", |_, way: Way| Ok(way.delta().0));
    getter!(api, "dy", |_, way: Way| Ok(way.delta().1));
    for (name, quarters) in [("clockwise", 1), ("opposite", 2), ("anticlockwise", 3)] {
        getter!(api, name, |_, way: Way| Ok(way.turned(quarters)));
    }
    function!(api, "to_way", |_, way: Dynamic| convert::way(&way));

    getter!(api, "name", |stage, kind: KindId| Ok(stage.rules().kinds[kind].name.clone()));
    getter!(api, "is_empty", |_, kind: KindId| Ok(kind == KindId::NOTHING));
    function!(api, "is_a", |stage, kind: KindId, kinds: Dynamic| Ok(stage.kinds(&kinds)?.contains(kind)));

    function!(api, "act", |stage, hook: ImmutableString| act(stage, &hook, &[]));
    function!(api, "act", |stage, hook: ImmutableString, a: Dynamic| act(stage, &hook, &[a]));
    function!(api, "act", |stage, hook: ImmutableString, a: Dynamic, b: Dynamic| act(stage, &hook, &[a, b]));

    comparable!(api, Way, |_, way, other| Ok(way == convert::way(other)?));
    comparable!(api, KindId, |stage, kind, other| Ok(kind == stage.kind(other)?));
    comparable!(api, Place, |stage, place, other| {
        let other = handle(other).ok_or_else(|| mismatch("another cell to compare with", other))?;
        Ok(stage.cell(place)? == stage.cell(other)?)
    });
    comparable!(api, Who, |stage, who, other| {
        let other =
            handle(other).ok_or_else(|| mismatch("another entity to compare with (`is_a` tests a kind)", other))?;
        Ok(stage.key(who)? == stage.key(other)?)
    });

    printable!(api, Way, show);
    printable!(api, KindId, show);
    printable!(api, Place, show);
    printable!(api, Who, show);
    printable!(api, AreaHandle, |_, area| Ok(format!("an area of {}", cells_in(&area))));
    printable!(api, Intent, |_, _| Ok("an action".to_owned()));
    printable!(api, GameHandle, |stage, _| Ok(format!("the game {}", stage.rules().name)));
    printable!(api, BoardHandle, |stage, _| Ok(format!(
        "a board of {} by {}",
        stage.shape().width,
        stage.shape().height
    )));
    printable!(api, SettingsHandle, |stage, _| {
        Ok(stage.setup.named_settings().map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join(", "))
    });
}

fn show<T: Clone + 'static>(stage: &mut Stage, handle: T) -> Api<String> {
    let value = stage.value(&Dynamic::from(handle))?;
    Ok(stage.rules().show(&value))
}

fn act(stage: &mut Stage, hook: &str, arguments: &[Dynamic]) -> Api<Intent> {
    stage.functions.expect(hook, &["me", "game", "a", "b"][..2 + arguments.len()])?;
    let values = arguments.iter().map(|argument| stage.value(argument)).collect::<Api<_>>()?;
    Ok(Intent::Act(Rc::new((hook.into(), values))))
}
