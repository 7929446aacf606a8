//! Converts the engine's values to `ScriptValue`s.

use std::cell::OnceCell;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use super::collections::Entries;
use super::packed::Packed;
use super::queries::{CellRef, EntityRef};
use super::requests::{Act, BotPress};
use super::types::{AreaHandle, BoardHandle, GameHandle, LevelDataHandle, ScriptType, SettingsHandle};
use super::value::ScriptValue;
use crate::pack::SettingValue;
use crate::source::{Node, NodeData};
use crate::world::{Area, Cell, EntityKey, KindId, Value, Way};

/// A type that an API function can return. The constants describe it for type inference and the manual.
pub trait IntoScript {
    /// The type that scripts get, unless they get `()`.
    const TYPE: ScriptType;
    /// The type of an array's items.
    const ITEM: Option<ScriptType> = None;
    const MAY_BE_NOTHING: bool = false;

    fn into_script(self) -> ScriptValue;
}

macro_rules! into_script {
    ($($type:ty as $script_type:ident => $convert:expr,)*) => {$(
        impl IntoScript for $type {
            const TYPE: ScriptType = ScriptType::$script_type;

            #[inline]
            fn into_script(self) -> ScriptValue {
                $convert(self)
            }
        }
    )*};
}

into_script! {
    ScriptValue as Any => std::convert::identity,
    () as Nothing => |()| ScriptValue::Nothing,
    bool as Bool => |value| ScriptValue::Bool(Packed::from(value)),
    i64 as Int => ScriptValue::Int,
    f64 as Float => |value| ScriptValue::Float(Packed::from(value)),
    String as Text => ScriptValue::from,
    Way as Way => |value| ScriptValue::Way(Packed::from(value)),
    KindId as Kind => |value| ScriptValue::Kind(Packed::from(value)),
    CellRef as Cell => |value| ScriptValue::Cell(Packed::from(value)),
    EntityRef as Entity => |value| ScriptValue::Entity(Packed::from(value)),
    AreaHandle as Area => ScriptValue::Area,
    Act as Act => |act| ScriptValue::Act(Rc::new(act)),
    BotPress as Press => |press| ScriptValue::Press(Rc::new(press)),
    GameHandle as Game => |_| ScriptValue::Game,
    BoardHandle as Board => |_| ScriptValue::Board,
    SettingsHandle as Settings => |_| ScriptValue::Settings,
    LevelDataHandle as LevelData => |_| ScriptValue::LevelData,
    i32 as Int => |number| ScriptValue::Int(i64::from(number)),
    usize as Int => |number| ScriptValue::Int(number as i64),
    Cell as Cell => |cell| CellRef::At(cell).into_script(),
    EntityKey as Entity => |key| EntityRef::Other(key).into_script(),
    Area as Area => |area| ScriptValue::Area(Arc::new(area)),
}

/// An already converted value that is known to stand for a `T`, such as the answer to a `Query`.
pub struct Typed<T>(ScriptValue, PhantomData<T>);

impl<T> From<Value> for Typed<T> {
    #[inline(always)]
    fn from(value: Value) -> Typed<T> {
        Typed(value.into_script(), PhantomData)
    }
}

impl<T: IntoScript> IntoScript for Typed<T> {
    const TYPE: ScriptType = T::TYPE;
    const ITEM: Option<ScriptType> = T::ITEM;
    const MAY_BE_NOTHING: bool = T::MAY_BE_NOTHING;

    #[inline]
    fn into_script(self) -> ScriptValue {
        self.0
    }
}

/// Caches the converted form of a result that depends only on the rules.
#[derive(Clone, Default)]
pub struct ConvertedOnce(OnceCell<ScriptValue>);

impl ConvertedOnce {
    pub fn get<T: IntoScript>(&self, make: impl FnOnce() -> T) -> Typed<T> {
        Typed(self.0.get_or_init(|| make().into_script()).clone(), PhantomData)
    }
}

impl<T: IntoScript> IntoScript for Option<T> {
    const TYPE: ScriptType = T::TYPE;
    const ITEM: Option<ScriptType> = T::ITEM;
    const MAY_BE_NOTHING: bool = true;

    fn into_script(self) -> ScriptValue {
        self.map_or(ScriptValue::Nothing, T::into_script)
    }
}

impl<T: IntoScript> IntoScript for Vec<T> {
    const TYPE: ScriptType = ScriptType::Array;
    const ITEM: Option<ScriptType> = Some(T::TYPE);

    fn into_script(self) -> ScriptValue {
        self.into_iter().map(T::into_script).collect::<Vec<_>>().into()
    }
}

impl IntoScript for Value {
    const TYPE: ScriptType = ScriptType::Any;

    #[inline]
    fn into_script(self) -> ScriptValue {
        match self {
            Value::Nothing => ScriptValue::Nothing,
            Value::Bool(value) => value.into_script(),
            Value::Int(number) => number.into_script(),
            Value::Text(text) => text.as_str().into(),
            Value::Way(way) => way.into_script(),
            Value::Cell(cell) => cell.into_script(),
            Value::Kind(kind) => kind.into_script(),
            Value::Entity(key) => key.into_script(),
            Value::List(list) => list.items.clone().into_script(),
            Value::Table(table) => {
                let entries = table.items.iter().map(|(key, item)| (key.clone(), item.clone().into_script()));
                entries.collect::<Entries>().into()
            }
            Value::Area(area) => area.into_script(),
        }
    }
}

impl IntoScript for &SettingValue {
    const TYPE: ScriptType = ScriptType::Any;

    fn into_script(self) -> ScriptValue {
        match self {
            SettingValue::Number(number) => number.into_script(),
            SettingValue::Fraction(number) => number.into_script(),
            SettingValue::Numbers(numbers) => numbers.clone().into_script(),
            SettingValue::Switch(flag) => flag.into_script(),
            SettingValue::Text(text) => text.as_str().into(),
        }
    }
}

impl IntoScript for &Node {
    const TYPE: ScriptType = ScriptType::Any;

    fn into_script(self) -> ScriptValue {
        match &self.data {
            NodeData::None => ScriptValue::Nothing,
            NodeData::Bool(value) => value.into_script(),
            NodeData::Int(number) => number.into_script(),
            NodeData::Float(number) => number.into_script(),
            NodeData::Text(text) => text.as_str().into(),
            NodeData::List(items) => items.iter().collect::<Vec<_>>().into_script(),
            NodeData::Table(entries) => {
                entries.iter().map(|(key, node)| (key.into(), node.into_script())).collect::<Entries>().into()
            }
        }
    }
}
