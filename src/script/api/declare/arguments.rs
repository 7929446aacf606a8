//! The types that a declaration's parameters can have, and the names that text arguments can stand for.

use std::marker::PhantomData;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use crate::pack::{BoardLayerId, Colour, EventId, Rules, SettingId};
use crate::script::context::{CellArgument, convert};
use crate::script::value::{
    Act, AreaHandle, BoardHandle, BotPress, CellRef, EntityRef, GameHandle, LevelDataHandle, ScriptArray, ScriptResult,
    ScriptType, ScriptValue, SettingsHandle, look_up, type_mismatch,
};
use crate::world::{ActionId, CellVariableId, KindId, KindSet, Way};

/// The arguments of one call of the API. Their number and types already match the declaration.
pub struct Arguments<'a> {
    first: Option<&'a mut ScriptValue>,
    rest: &'a [ScriptValue],
}

impl<'a> Arguments<'a> {
    /// Only the `first` argument can be changed in place.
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

pub struct Parameter {
    pub name: &'static str,
    /// The type by which Rhai chooses among functions of the same name.
    pub script_type: ScriptType,
    /// What the argument names if it is text, such as a kind. `gridling check` uses this to find misspelt names.
    pub role: Option<NameRole>,
    pub is_changed_in_place: bool,
    pub is_optional: bool,
}

impl Parameter {
    const fn new(script_type: ScriptType, role: Option<NameRole>) -> Parameter {
        Parameter { name: "", script_type, role, is_changed_in_place: false, is_optional: false }
    }
}

/// A parameter type of the API. It says what a script may pass, and converts that to the `Value` that the body gets.
/// The conversion never reads the world.
pub trait Argument {
    type Value<'a>;

    /// Describes a parameter of this type, except for its name, which `declare!` fills in.
    const PARAMETER: Parameter;

    fn take<'a>(arguments: &mut Arguments<'a>, rules: &Rules) -> ScriptResult<Self::Value<'a>>;
}

/// Any value, not converted.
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
/// A `KindSet` in which to look for entities. Naming only tiles is an error.
pub struct EntityKinds;
/// Anything that `ScriptContext::area` accepts. The body converts it, because making the area reads the world.
pub struct Cells;
/// The name of a script's function, as text.
pub struct HookName;
/// The name of one of the ruleset's `maps`, as text.
pub struct MapName;
/// A variable that the function changes, such as the array of `items.sort(..)`.
pub struct InPlace<T>(PhantomData<T>);

/// Implements `Argument`. Each line is `parameter type => value for the body, script type, name role, conversion;`.
macro_rules! arguments {
    ($($type:ty => $value:ty, $script_type:ident, $role:expr, $convert:expr;)*) => {$(
        impl Argument for $type {
            type Value<'a> = $value;

            const PARAMETER: Parameter = Parameter::new(ScriptType::$script_type, $role);

            #[inline(always)]
            fn take<'a>(arguments: &mut Arguments<'a>, rules: &Rules) -> ScriptResult<$value> {
                let convert: fn(&'a ScriptValue, &Rules) -> ScriptResult<$value> = $convert;
                convert(arguments.next()?, rules)
            }
        }
    )*};
}

/// Makes a closure that extracts one variant of `ScriptValue`. Its error can be vague, because choosing the overload
/// has already checked the type.
macro_rules! variant {
    ($pattern:pat => $inner:expr) => {
        |value, _| if let $pattern = value { Ok($inner) } else { Err(type_mismatch("another type", value)) }
    };
}

arguments! {
    Anything => &'a ScriptValue, Any, None, |value, _| Ok(value);
    Function => &'a ScriptValue, Function, None, |value, _| Ok(value);
    () => (), Nothing, None, |_, _| Ok(());
    i64 => i64, Int, None, variant!(ScriptValue::Int(number) => *number);
    f64 => f64, Float, None, variant!(ScriptValue::Float(number) => number.get());
    char => char, Character, None, |value, _| value.as_other().ok_or_else(|| type_mismatch("a character", value));
    Text => &'a str, Text, None, |value, _| text(value);
    Array => &'a [ScriptValue], Array, None, variant!(ScriptValue::Array(list) => list.items());
    GameHandle => GameHandle, Game, None, |_, _| Ok(GameHandle);
    BoardHandle => BoardHandle, Board, None, |_, _| Ok(BoardHandle);
    SettingsHandle => SettingsHandle, Settings, None, |_, _| Ok(SettingsHandle);
    LevelDataHandle => LevelDataHandle, LevelData, None, |_, _| Ok(LevelDataHandle);
    EntityRef => EntityRef, Entity, None, variant!(ScriptValue::Entity(entity) => entity.get());
    CellRef => CellRef, Cell, None, variant!(ScriptValue::Cell(cell) => cell.get());
    Way => Way, Way, None, variant!(ScriptValue::Way(way) => way.get());
    KindId => KindId, Kind, None, variant!(ScriptValue::Kind(kind) => kind.get());
    AreaHandle => &'a AreaHandle, Area, None, variant!(ScriptValue::Area(area) => area);
    Act => &'a Act, Act, None, variant!(ScriptValue::Act(act) => act);
    BotPress => BotPress, Press, None, variant!(ScriptValue::Press(press) => **press);

    CellArgument => CellArgument, Any, None, |value, _| convert::cell_argument(value);
    Cells => &'a ScriptValue, Any, Some(NameRole::Kinds), |value, _| Ok(value);
    NumberSet => NumberSet, Any, None, |value, _| NumberSet::of(value);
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

/// A parameter at the end that a script may leave out.
impl<T: Argument> Argument for Option<T> {
    type Value<'a> = Option<T::Value<'a>>;

    const PARAMETER: Parameter = Parameter { is_optional: true, ..T::PARAMETER };

    #[inline(always)]
    fn take<'a>(arguments: &mut Arguments<'a>, rules: &Rules) -> ScriptResult<Self::Value<'a>> {
        if arguments.rest.is_empty() { Ok(None) } else { T::take(arguments, rules).map(Some) }
    }
}

impl Argument for InPlace<Array> {
    type Value<'a> = &'a mut ScriptArray;

    const PARAMETER: Parameter = Parameter { is_changed_in_place: true, ..Array::PARAMETER };

    fn take<'a>(arguments: &mut Arguments<'a>, _: &Rules) -> ScriptResult<&'a mut ScriptArray> {
        match arguments.first.take() {
            Some(ScriptValue::Array(list)) => Ok(Rc::make_mut(list)),
            _ => Err(NOT_IN_PLACE.into()),
        }
    }
}

impl Argument for InPlace<Text> {
    type Value<'a> = &'a mut ScriptValue;

    const PARAMETER: Parameter = Parameter { is_changed_in_place: true, ..Text::PARAMETER };

    fn take<'a>(arguments: &mut Arguments<'a>, _: &Rules) -> ScriptResult<&'a mut ScriptValue> {
        Ok(arguments.first.take().ok_or(NOT_IN_PLACE)?)
    }
}

const NOT_IN_PLACE: &str = "this value cannot be changed here";

fn text(value: &ScriptValue) -> ScriptResult<&str> {
    value.as_text().ok_or_else(|| type_mismatch("text", value))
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

/// The numbers that a script selects cells by: one number, a range or an array. False and true count as 0 and 1.
pub enum NumberSet {
    Between(RangeInclusive<i64>),
    /// The numbers in ascending order.
    Listed(Vec<i64>),
}

impl NumberSet {
    pub fn of(value: &ScriptValue) -> ScriptResult<NumberSet> {
        let number_of = |value: &ScriptValue| match *value {
            ScriptValue::Int(number) => Ok(number),
            ScriptValue::Bool(flag) => Ok(flag.get().into()),
            _ => Err(type_mismatch("a whole number, a range or an array of whole numbers", value)),
        };
        if let Some(range) = value.as_other::<RangeInclusive<i64>>() {
            return Ok(NumberSet::Between(range));
        }
        if let Some(range) = value.as_other::<Range<i64>>() {
            return Ok(NumberSet::Between(range.start..=range.end.saturating_sub(1)));
        }
        let mut numbers = value.one_or_many().iter().map(number_of).collect::<ScriptResult<Vec<i64>>>()?;
        numbers.sort_unstable();
        Ok(NumberSet::Listed(numbers))
    }

    pub fn contains(&self, number: i64) -> bool {
        match self {
            NumberSet::Between(range) => range.contains(&number),
            NumberSet::Listed(numbers) => numbers.binary_search(&number).is_ok(),
        }
    }
}

/// Lets one generic declaration, such as `start_timer`, serve both the game and an entity.
pub trait GameOrEntity: for<'a> Argument<Value<'a> = Self> + Copy + 'static {
    /// The entity, or `None` for the game.
    fn entity(self) -> Option<EntityRef>;
}

impl GameOrEntity for GameHandle {
    fn entity(self) -> Option<EntityRef> {
        None
    }
}

impl GameOrEntity for EntityRef {
    fn entity(self) -> Option<EntityRef> {
        Some(self)
    }
}

/// The sort of thing that a text argument names, such as the kind in `cell.has("wall")`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameRole {
    /// Kinds or tags, alone or in an array.
    Kinds,
    Kind,
    Way,
    Action,
    Layer,
    Event,
    Setting,
    CellVariable,
    Map,
    Colour,
    Hook,
}

impl NameRole {
    /// The role of the names that `==` and `switch` compare values of this type with, as in `me.heading == "left"`.
    pub fn for_comparison_with(script_type: ScriptType) -> Option<NameRole> {
        match script_type {
            ScriptType::Kind => Some(NameRole::Kind),
            ScriptType::Way => Some(NameRole::Way),
            _ => None,
        }
    }

    /// Checks that the rules have this name. Every hook name passes, because only the scripts' `Symbols` know those.
    pub fn check(self, name: &str, rules: &Rules) -> ScriptResult<()> {
        look_up(name, |name| match self {
            NameRole::Kinds => rules.kinds.group(name).map(drop),
            NameRole::Kind => rules.kinds.named(name).map(drop),
            NameRole::Way => convert::way_named(name).map(drop).map_err(|error| error.0.message),
            NameRole::Action => rules.action(name).map(drop),
            NameRole::Layer => rules.kinds.layer(name).map(drop),
            NameRole::Event => rules.presentation.event(name).map(drop),
            NameRole::Setting => rules.setting(name).map(drop),
            NameRole::CellVariable => rules.cell_variable(name).map(drop),
            NameRole::Map => rules.named_map(name).map(drop),
            NameRole::Colour => Colour::parse(name).map(drop),
            NameRole::Hook => Ok(()),
        })
    }
}
