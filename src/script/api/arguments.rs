//! The types that a declaration's parameters can have.

use std::marker::PhantomData;

use rhai::{Array, Dynamic, DynamicWriteLock, FnPtr, ImmutableString};

use super::numbers::Numbers;
use super::roles::NameRole;
use crate::pack::{BoardLayerId, Colour, EventId, Rules, SettingId};
use crate::script::convert::{self, Place};
use crate::script::error::{ScriptResult, look_up};
use crate::script::intent::{Intent, Press};
use crate::script::reads::{CellRef, EntityRef};
use crate::script::types::{AreaHandle, BoardHandle, GameHandle, ScriptType, SettingsHandle, mismatch};
use crate::world::{ActionId, CellVariableId, KindId, KindSet, Way};

/// Says what a script may pass, and turns that into what the body gets. It never reads the world.
pub trait Argument {
    type Value<'a>;

    const TYPE: ScriptType;
    const ROLE: Option<NameRole> = None;
    const IS_CHANGED_IN_PLACE: bool = false;

    fn convert<'a>(value: &'a mut Dynamic, rules: &Rules) -> ScriptResult<Self::Value<'a>>;
}

pub fn next_argument<'a, T: Argument>(
    arguments: &mut std::slice::IterMut<'a, &mut Dynamic>,
    rules: &Rules,
) -> ScriptResult<T::Value<'a>> {
    T::convert(arguments.next().ok_or("an argument is missing")?, rules)
}

/// A direction or its name, as a `Way`.
pub struct WayOrName;
/// A direction, its name or `()`, as an `Option<Way>`.
pub struct WayOrNothing;
/// A kind or its name, as a `KindId`.
pub struct KindOrName;
/// A `KindSet` in which to look for entities, so that tiles alone are an error.
pub struct EntityKinds;
/// What `ScriptContext::area` takes. It stays as it is, since making the area reads the world.
pub struct Cells;
/// The name of a script's function, as text.
pub struct HookName;
/// The name of one of the ruleset's `maps`, as text.
pub struct MapName;
/// A variable that the function changes, such as the array of `items.sort(..)`.
pub struct InPlace<T>(PhantomData<T>);

/// Each line is a parameter's type, what the body gets, the type and role for scripts, and the conversion.
macro_rules! arguments {
    ($($type:ty => $value:ty, $script_type:ident, $role:expr, $convert:expr;)*) => {$(
        impl Argument for $type {
            type Value<'a> = $value;

            const TYPE: ScriptType = ScriptType::$script_type;
            const ROLE: Option<NameRole> = $role;

            #[inline]
            fn convert(value: &mut Dynamic, rules: &Rules) -> ScriptResult<$value> {
                let convert: fn(&mut Dynamic, &Rules) -> ScriptResult<$value> = $convert;
                convert(value, rules)
            }
        }
    )*};
}

arguments! {
    Dynamic => Dynamic, Any, None, as_it_is;
    () => (), Nothing, None, as_it_is;
    i64 => i64, Int, None, as_it_is;
    f64 => f64, Float, None, as_it_is;
    char => char, Character, None, as_it_is;
    ImmutableString => ImmutableString, Text, None, as_it_is;
    Array => Array, Array, None, as_it_is;
    FnPtr => FnPtr, Function, None, as_it_is;
    GameHandle => GameHandle, Game, None, as_it_is;
    BoardHandle => BoardHandle, Board, None, as_it_is;
    SettingsHandle => SettingsHandle, Settings, None, as_it_is;
    EntityRef => EntityRef, Entity, None, as_it_is;
    CellRef => CellRef, Cell, None, as_it_is;
    Way => Way, Way, None, as_it_is;
    KindId => KindId, Kind, None, as_it_is;
    AreaHandle => AreaHandle, Area, None, as_it_is;
    Intent => Intent, Act, None, as_it_is;
    Press => Press, Press, None, as_it_is;

    Place => Place, Any, None, |value, _| convert::place(value);
    Cells => Dynamic, Any, Some(NameRole::Kinds), as_it_is;
    Numbers => Numbers, Any, None, |value, _| Numbers::of(value);
    WayOrName => Way, Any, Some(NameRole::Way), |value, _| convert::way(value);
    WayOrNothing => Option<Way>, Any, Some(NameRole::Way), way_or_nothing;
    KindOrName => KindId, Any, Some(NameRole::Kind), |value, rules| convert::kind(value, rules);
    KindSet => KindSet, Any, Some(NameRole::Kinds), |value, rules| convert::kinds(value, rules);
    EntityKinds => KindSet, Any, Some(NameRole::Kinds), entity_kinds;

    HookName => ImmutableString, Text, Some(NameRole::Hook), as_it_is;
    MapName => ImmutableString, Text, Some(NameRole::Map), as_it_is;
    ActionId => ActionId, Text, Some(NameRole::Action), |value, rules| named(value, |name| rules.action(name));
    SettingId => SettingId, Text, Some(NameRole::Setting), |value, rules| named(value, |name| rules.setting(name));
    CellVariableId => CellVariableId, Text, Some(NameRole::CellVariable), |value, rules| named(value, |name| rules.cell_variable(name));
    Colour => Colour, Text, Some(NameRole::Colour), |value, _| named(value, Colour::parse);
    EventId => EventId, Text, Some(NameRole::Event), |value, rules| named(value, |name| rules.presentation.event(name));
    BoardLayerId => BoardLayerId, Text, Some(NameRole::Layer), |value, rules| named(value, |name| rules.kinds.layer(name));
}

impl<T: Argument + Clone + 'static> Argument for InPlace<T> {
    type Value<'a> = DynamicWriteLock<'a, T>;

    const TYPE: ScriptType = T::TYPE;
    const IS_CHANGED_IN_PLACE: bool = true;

    fn convert<'a>(value: &'a mut Dynamic, _: &Rules) -> ScriptResult<DynamicWriteLock<'a, T>> {
        Ok(value.write_lock().ok_or("this value cannot be changed here")?)
    }
}

#[inline]
fn as_it_is<T: 'static>(value: &mut Dynamic, _: &Rules) -> ScriptResult<T> {
    value.take().try_cast_result().map_err(|found| mismatch("another type", &found))
}

fn named<T>(value: &Dynamic, find: impl FnOnce(&str) -> Result<T, String>) -> ScriptResult<T> {
    look_up(&convert::text(value).ok_or_else(|| mismatch("text", value))?, find)
}

fn way_or_nothing(value: &mut Dynamic, _: &Rules) -> ScriptResult<Option<Way>> {
    if value.is_unit() { Ok(None) } else { convert::way(value).map(Some) }
}

fn entity_kinds(value: &mut Dynamic, rules: &Rules) -> ScriptResult<KindSet> {
    let kinds = convert::kinds(value, rules)?;
    if kinds != KindSet::EMPTY && kinds.iter().all(|kind| rules.kinds[kind].is_tile()) {
        let tiles = rules.kinds.describe(kinds);
        return Err(format!("`{tiles}` is a tile, not an entity; use `game.area` or `cell.has` for tiles").into());
    }
    Ok(kinds)
}
