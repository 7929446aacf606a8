//! The world's values as Rhai's.

use std::marker::PhantomData;
use std::sync::Arc;

use rhai::Dynamic;

use super::intent::{Intent, Press};
use super::reads::{CellRef, EntityRef};
use super::types::{AreaHandle, BoardHandle, ScriptType, SettingsHandle};
use crate::pack::SettingValue;
use crate::source::{Data, Node};
use crate::world::{Area, Cell, EntityKey, KindId, Value, Way};

pub trait IntoScript {
    /// What scripts get, unless it is `()`.
    const TYPE: ScriptType;
    const MAY_BE_NOTHING: bool = false;

    fn into_script(self) -> Dynamic;
}

macro_rules! into_script {
    ($($type:ty as $script_type:ident => $convert:expr,)*) => {$(
        impl IntoScript for $type {
            const TYPE: ScriptType = ScriptType::$script_type;

            fn into_script(self) -> Dynamic {
                $convert(self)
            }
        }
    )*};
}

into_script! {
    Dynamic as Any => std::convert::identity,
    () as Nothing => Dynamic::from,
    bool as Bool => Dynamic::from,
    i64 as Int => Dynamic::from,
    f64 as Float => Dynamic::from,
    String as Text => Dynamic::from,
    Way as Way => Dynamic::from,
    KindId as Kind => Dynamic::from,
    CellRef as Cell => Dynamic::from,
    Intent as Act => Dynamic::from,
    Press as Press => Dynamic::from,
    BoardHandle as Board => Dynamic::from,
    SettingsHandle as Settings => Dynamic::from,
    AreaHandle as Area => Dynamic::from,
    i32 as Int => |number| Dynamic::from(i64::from(number)),
    usize as Int => |number| Dynamic::from(number as i64),
    Cell as Cell => |cell| Dynamic::from(CellRef::At(cell)),
    EntityKey as Entity => |key| Dynamic::from(EntityRef::Other(key)),
    Area as Area => |area| Dynamic::from(Arc::new(area)),
}

/// The answer to a `Question` that is known to give a `T`.
pub struct Answer<T>(Value, PhantomData<T>);

impl<T> From<Value> for Answer<T> {
    fn from(value: Value) -> Answer<T> {
        Answer(value, PhantomData)
    }
}

impl<T: IntoScript> IntoScript for Answer<T> {
    const TYPE: ScriptType = T::TYPE;
    const MAY_BE_NOTHING: bool = T::MAY_BE_NOTHING;

    fn into_script(self) -> Dynamic {
        self.0.into_script()
    }
}

impl<T: IntoScript> IntoScript for Option<T> {
    const TYPE: ScriptType = T::TYPE;
    const MAY_BE_NOTHING: bool = true;

    fn into_script(self) -> Dynamic {
        self.map_or(Dynamic::UNIT, T::into_script)
    }
}

impl<T: IntoScript> IntoScript for Vec<T> {
    const TYPE: ScriptType = ScriptType::Array;

    fn into_script(self) -> Dynamic {
        Dynamic::from_array(self.into_iter().map(T::into_script).collect())
    }
}

impl IntoScript for Value {
    const TYPE: ScriptType = ScriptType::Any;

    fn into_script(self) -> Dynamic {
        match self {
            Value::Nothing => Dynamic::UNIT,
            Value::Bool(value) => value.into(),
            Value::Int(number) => number.into(),
            Value::Text(text) => text.as_str().into(),
            Value::Way(way) => way.into_script(),
            Value::Cell(cell) => cell.into_script(),
            Value::Kind(kind) => kind.into_script(),
            Value::Entity(key) => key.into_script(),
            Value::List(list) => Dynamic::from_array(list.items.iter().cloned().map(Value::into_script).collect()),
            Value::Table(table) => {
                let entries = table.items.iter().map(|(key, item)| (key.as_str().into(), item.clone().into_script()));
                Dynamic::from_map(entries.collect())
            }
            Value::Area(area) => area.into_script(),
        }
    }
}

impl IntoScript for &SettingValue {
    const TYPE: ScriptType = ScriptType::Any;

    fn into_script(self) -> Dynamic {
        match self {
            SettingValue::Number(number) => (*number).into(),
            SettingValue::Fraction(number) => (*number).into(),
            SettingValue::Numbers(numbers) => numbers.clone().into_script(),
            SettingValue::Switch(switch) => (*switch).into(),
            SettingValue::Text(text) => text.into(),
        }
    }
}

impl IntoScript for &Node {
    const TYPE: ScriptType = ScriptType::Any;

    fn into_script(self) -> Dynamic {
        match &self.data {
            Data::None => Dynamic::UNIT,
            Data::Bool(value) => (*value).into(),
            Data::Int(number) => (*number).into(),
            Data::Float(number) => (*number).into(),
            Data::Text(text) => text.into(),
            Data::List(items) => items.iter().collect::<Vec<_>>().into_script(),
            Data::Table(entries) => {
                Dynamic::from_map(entries.iter().map(|(key, node)| (key.into(), node.into_script())).collect())
            }
        }
    }
}
