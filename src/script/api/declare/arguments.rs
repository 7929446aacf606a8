//! The types that a declaration's parameters can have.

use std::marker::PhantomData;
use std::rc::Rc;

use super::numbers::Numbers;
use super::roles::NameRole;
use crate::pack::{BoardLayerId, Colour, EventId, Rules, SettingId};
use crate::script::context::{CellArgument, convert};
use crate::script::value::{
    Act, AreaHandle, BoardHandle, BotPress, CellRef, EntityRef, GameHandle, List, ScriptResult, ScriptType,
    ScriptValue, SettingsHandle, look_up, mismatch,
};
use crate::world::{ActionId, CellVariableId, KindId, KindSet, Way};

/// One value for each parameter, of the type that it declares.
pub struct Arguments<'a> {
    first: Option<&'a mut ScriptValue>,
    rest: &'a [ScriptValue],
}

impl<'a> Arguments<'a> {
    /// Only the first can be changed in place.
    #[inline]
    pub fn new(first: &'a mut ScriptValue, rest: &'a [ScriptValue]) -> Arguments<'a> {
        Arguments { first: Some(first), rest }
    }

    #[inline(always)]
    fn next(&mut self) -> ScriptResult<&'a ScriptValue> {
        match self.first.take() {
            Some(first) => Ok(first),
            None => Ok(self.rest.split_off_first().ok_or("an argument is missing")?),
        }
    }
}

/// Says what a script may pass, and turns that into what the body gets. It never reads the world.
pub trait Argument {
    type Value<'a>;

    const TYPE: ScriptType;
    const ROLE: Option<NameRole> = None;
    /// See `Declaration::needs_caller`.
    const NEEDS_CALLER: bool = matches!(Self::ROLE, Some(NameRole::Hook | NameRole::Event));
    const IS_CHANGED_IN_PLACE: bool = false;

    fn take<'a>(arguments: &mut Arguments<'a>, rules: &Rules) -> ScriptResult<Self::Value<'a>>;
}

/// Any value, as it is.
pub struct Anything;
pub struct Text;
pub struct Array;
/// A closure, or a pointer to a script's function.
pub struct Function;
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

            #[inline(always)]
            fn take<'a>(arguments: &mut Arguments<'a>, rules: &Rules) -> ScriptResult<$value> {
                let convert: fn(&'a ScriptValue, &Rules) -> ScriptResult<$value> = $convert;
                convert(arguments.next()?, rules)
            }
        }
    )*};
}

/// The conversion for a type that the choice among overloads has already made sure of.
macro_rules! held {
    ($pattern:pat => $inner:expr) => {
        |value, _| if let $pattern = value { Ok($inner) } else { Err(mismatch("another type", value)) }
    };
}

arguments! {
    Anything => &'a ScriptValue, Any, None, |value, _| Ok(value);
    Function => &'a ScriptValue, Function, None, |value, _| Ok(value);
    () => (), Nothing, None, |_, _| Ok(());
    i64 => i64, Int, None, held!(ScriptValue::Int(number) => *number);
    f64 => f64, Float, None, held!(ScriptValue::Float(number) => number.get());
    char => char, Character, None, |value, _| value.as_other().ok_or_else(|| mismatch("a character", value));
    Text => &'a str, Text, None, |value, _| text(value);
    Array => &'a [ScriptValue], Array, None, held!(ScriptValue::Array(list) => list.items());
    GameHandle => GameHandle, Game, None, |_, _| Ok(GameHandle);
    BoardHandle => BoardHandle, Board, None, |_, _| Ok(BoardHandle);
    SettingsHandle => SettingsHandle, Settings, None, |_, _| Ok(SettingsHandle);
    EntityRef => EntityRef, Entity, None, held!(ScriptValue::Entity(entity) => entity.get());
    CellRef => CellRef, Cell, None, held!(ScriptValue::Cell(cell) => cell.get());
    Way => Way, Way, None, held!(ScriptValue::Way(way) => way.get());
    KindId => KindId, Kind, None, held!(ScriptValue::Kind(kind) => kind.get());
    AreaHandle => &'a AreaHandle, Area, None, held!(ScriptValue::Area(area) => area);
    Act => &'a Act, Act, None, held!(ScriptValue::Act(act) => act);
    BotPress => BotPress, Press, None, held!(ScriptValue::Press(press) => **press);

    CellArgument => CellArgument, Any, None, |value, _| convert::place(value);
    Cells => &'a ScriptValue, Any, Some(NameRole::Kinds), |value, _| Ok(value);
    Numbers => Numbers, Any, None, |value, _| Numbers::of(value);
    WayOrName => Way, Any, Some(NameRole::Way), |value, _| convert::way(value);
    WayOrNothing => Option<Way>, Any, Some(NameRole::Way), |value, _| way_or_nothing(value);
    KindOrName => KindId, Any, Some(NameRole::Kind), convert::kind;
    KindSet => KindSet, Any, Some(NameRole::Kinds), convert::kinds;
    EntityKinds => KindSet, Any, Some(NameRole::Kinds), entity_kinds;

    HookName => &'a str, Text, Some(NameRole::Hook), |value, _| text(value);
    MapName => &'a str, Text, Some(NameRole::Map), |value, _| text(value);
    ActionId => ActionId, Text, Some(NameRole::Action), |value, rules| named(value, |name| rules.action(name));
    SettingId => SettingId, Text, Some(NameRole::Setting), |value, rules| named(value, |name| rules.setting(name));
    CellVariableId => CellVariableId, Text, Some(NameRole::CellVariable), |value, rules| named(value, |name| rules.cell_variable(name));
    Colour => Colour, Text, Some(NameRole::Colour), |value, _| named(value, Colour::parse);
    EventId => EventId, Text, Some(NameRole::Event), |value, rules| named(value, |name| rules.presentation.event(name));
    BoardLayerId => BoardLayerId, Text, Some(NameRole::Layer), |value, rules| named(value, |name| rules.kinds.layer(name));
}

impl Argument for InPlace<Array> {
    type Value<'a> = &'a mut List;

    const TYPE: ScriptType = ScriptType::Array;
    const IS_CHANGED_IN_PLACE: bool = true;

    fn take<'a>(arguments: &mut Arguments<'a>, _: &Rules) -> ScriptResult<&'a mut List> {
        match arguments.first.take() {
            Some(ScriptValue::Array(list)) => Ok(Rc::make_mut(list)),
            _ => Err(NOT_IN_PLACE.into()),
        }
    }
}

impl Argument for InPlace<Text> {
    type Value<'a> = &'a mut ScriptValue;

    const TYPE: ScriptType = ScriptType::Text;
    const IS_CHANGED_IN_PLACE: bool = true;

    fn take<'a>(arguments: &mut Arguments<'a>, _: &Rules) -> ScriptResult<&'a mut ScriptValue> {
        Ok(arguments.first.take().ok_or(NOT_IN_PLACE)?)
    }
}

const NOT_IN_PLACE: &str = "this value cannot be changed here";

fn text(value: &ScriptValue) -> ScriptResult<&str> {
    value.as_text().ok_or_else(|| mismatch("text", value))
}

fn named<T>(value: &ScriptValue, find: impl FnOnce(&str) -> Result<T, String>) -> ScriptResult<T> {
    look_up(text(value)?, find)
}

fn way_or_nothing(value: &ScriptValue) -> ScriptResult<Option<Way>> {
    if value.is_nothing() { Ok(None) } else { convert::way(value).map(Some) }
}

fn entity_kinds(value: &ScriptValue, rules: &Rules) -> ScriptResult<KindSet> {
    let kinds = convert::kinds(value, rules)?;
    if kinds != KindSet::EMPTY && kinds.iter().all(|kind| rules.kinds[kind].is_tile()) {
        let tiles = rules.kinds.describe(kinds);
        return Err(format!("`{tiles}` is a tile, not an entity; use `game.area` or `cell.has` for tiles").into());
    }
    Ok(kinds)
}
