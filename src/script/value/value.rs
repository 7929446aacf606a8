//! `ScriptValue`, and its conversion to and from Rhai's `Dynamic`.

#![cfg_attr(
    target_pointer_width = "32",
    expect(
        clippy::unnecessary_cast,
        clippy::useless_conversion,
        reason = "Rhai's tags have 16 bits here, and 32 elsewhere"
    )
)]

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use super::collections::{ScriptArray, ScriptMap, ScriptText, ValueSize};
use super::error::ScriptError;
use super::into_script::IntoScript;
use super::packed::Packed;
use super::queries::{CellRef, EntityRef};
use super::requests::{Act, BotPress, Intent};
use super::types::{AreaHandle, BoardHandle, GameHandle, LevelDataHandle, ScriptType, SettingsHandle, describe_type};
use crate::world::{KindId, Value, Way};

/// A script's value, as the API and compiled code hold it. Unlike a `Dynamic`, it does not allocate for a handle, and
/// copies share their text, arrays and maps until one changes.
#[derive(Clone, Debug, Default)]
pub enum ScriptValue {
    #[default]
    Nothing,
    Bool(Packed<bool>),
    Int(i64),
    Float(Packed<f64>),
    Game,
    Board,
    Settings,
    LevelData,
    Entity(Packed<EntityRef>),
    Cell(Packed<CellRef>),
    Way(Packed<Way>),
    Kind(Packed<KindId>),
    Text(Rc<ScriptText>),
    Array(Rc<ScriptArray>),
    Map(Rc<ScriptMap>),
    Area(AreaHandle),
    Act(Rc<Act>),
    Press(Rc<BotPress>),
    /// A character, a range, a function or anything else that only Rhai knows.
    Other(Rc<Dynamic>),
}

impl ScriptValue {
    pub fn other<T: Clone + 'static>(value: T) -> ScriptValue {
        ScriptValue::Other(Rc::new(Dynamic::from(value)))
    }

    /// A `clone` that needs no function call for the most common values.
    #[inline(always)]
    pub fn copy(&self) -> ScriptValue {
        match *self {
            ScriptValue::Int(number) => ScriptValue::Int(number),
            ScriptValue::Entity(entity) => ScriptValue::Entity(entity),
            ScriptValue::Cell(cell) => ScriptValue::Cell(cell),
            ScriptValue::Way(way) => ScriptValue::Way(way),
            ScriptValue::Game => ScriptValue::Game,
            _ => self.clone(),
        }
    }

    /// A `drop` that needs no function call for a value that owns no memory.
    #[inline(always)]
    pub fn discard(self) {
        use ScriptValue::{Board, Bool, Cell, Entity, Float, Game, Int, Kind, Nothing, Settings, Way};
        if matches!(
            self,
            Nothing | Bool(_) | Int(_) | Float(_) | Game | Board | Settings | Entity(_) | Cell(_) | Way(_) | Kind(_)
        ) {
            std::mem::forget(self);
        }
    }

    /// The value's type, which is `Any` for the types that only Rhai knows.
    #[inline]
    pub fn script_type(&self) -> ScriptType {
        match self {
            ScriptValue::Nothing => ScriptType::Nothing,
            ScriptValue::Bool(_) => ScriptType::Bool,
            ScriptValue::Int(_) => ScriptType::Int,
            ScriptValue::Float(_) => ScriptType::Float,
            ScriptValue::Game => ScriptType::Game,
            ScriptValue::Board => ScriptType::Board,
            ScriptValue::Settings => ScriptType::Settings,
            ScriptValue::LevelData => ScriptType::LevelData,
            ScriptValue::Entity(_) => ScriptType::Entity,
            ScriptValue::Cell(_) => ScriptType::Cell,
            ScriptValue::Way(_) => ScriptType::Way,
            ScriptValue::Kind(_) => ScriptType::Kind,
            ScriptValue::Text(_) => ScriptType::Text,
            ScriptValue::Array(_) => ScriptType::Array,
            ScriptValue::Map(_) => ScriptType::Map,
            ScriptValue::Area(_) => ScriptType::Area,
            ScriptValue::Act(_) => ScriptType::Act,
            ScriptValue::Press(_) => ScriptType::Press,
            ScriptValue::Other(_) => ScriptType::Any,
        }
    }

    /// One of the names that Rhai's errors use for the value's type.
    pub fn type_name(&self) -> &'static str {
        match self {
            ScriptValue::Other(other) => other.type_name(),
            known => known.script_type().name(),
        }
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self, ScriptValue::Nothing)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, ScriptValue::Bool(answer) if answer.get())
    }

    pub fn as_text(&self) -> Option<&str> {
        if let ScriptValue::Text(text) = self { Some(text.as_str()) } else { None }
    }

    /// The number in an `Int` or a `Float`.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match self {
            ScriptValue::Float(number) => Some(number.get()),
            ScriptValue::Int(number) => Some(*number as f64),
            _ => None,
        }
    }

    /// A copy of the content, if the value is `Other` and holds a `T`.
    pub fn as_other<T: Clone + 'static>(&self) -> Option<T> {
        if let ScriptValue::Other(other) = self { downcast(other) } else { None }
    }

    /// An array's items, or else the value itself as the only one.
    pub fn one_or_many(&self) -> &[ScriptValue] {
        if let ScriptValue::Array(list) = self { list.items() } else { std::slice::from_ref(self) }
    }

    /// The tag of an array or map (see `VariableRef::tag`), or 0 for any other value.
    pub fn tag(&self) -> i16 {
        match self {
            ScriptValue::Array(list) => list.tag,
            ScriptValue::Map(table) => table.tag,
            _ => 0,
        }
    }

    /// The variable's value that an array or map was converted from, if it has not changed since.
    pub fn stored(&self) -> Option<&Value> {
        match self {
            ScriptValue::Array(list) => list.stored.as_ref(),
            ScriptValue::Map(table) => table.stored.as_ref(),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn has_size(&self) -> bool {
        matches!(self, ScriptValue::Text(_) | ScriptValue::Array(_) | ScriptValue::Map(_))
    }

    #[inline]
    pub fn size(&self) -> ValueSize {
        match self {
            ScriptValue::Text(text) => ValueSize { bytes: text.as_str().len(), ..ValueSize::default() },
            ScriptValue::Array(list) => list.size(),
            ScriptValue::Map(table) => table.size(),
            _ => ValueSize::default(),
        }
    }

    /// Returns false only if it is certain that this value is not part of a constant.
    pub fn may_belong_to_constant(&self) -> bool {
        match self {
            ScriptValue::Text(text) => Rc::strong_count(text) > 1,
            ScriptValue::Array(list) => list.belongs_to_constant,
            ScriptValue::Map(table) => Rc::strong_count(table) > 1,
            _ => true,
        }
    }

    #[inline(always)]
    pub fn may_hold_constants(&self) -> bool {
        matches!(self, ScriptValue::Array(list) if list.may_hold_constants)
    }

    /// Whether this is a map that may have a function under `key`, which Rhai would call as the map's method.
    #[inline(always)]
    pub fn holds_function(&self, key: &str) -> bool {
        matches!(self, ScriptValue::Map(table) if matches!(table.entries().get(key), Some(ScriptValue::Other(_))))
    }

    /// Whether both values have the same type and content. Floats are compared bit for bit.
    pub fn is_identical(&self, other: &ScriptValue) -> bool {
        match (self, other) {
            (
                ScriptValue::Nothing
                | ScriptValue::Game
                | ScriptValue::Board
                | ScriptValue::Settings
                | ScriptValue::LevelData,
                _,
            ) => self.script_type() == other.script_type(),
            (ScriptValue::Bool(a), ScriptValue::Bool(b)) => a == b,
            (ScriptValue::Int(a), ScriptValue::Int(b)) => a == b,
            (ScriptValue::Float(a), ScriptValue::Float(b)) => a == b,
            (ScriptValue::Entity(a), ScriptValue::Entity(b)) => a == b,
            (ScriptValue::Cell(a), ScriptValue::Cell(b)) => a == b,
            (ScriptValue::Way(a), ScriptValue::Way(b)) => a == b,
            (ScriptValue::Kind(a), ScriptValue::Kind(b)) => a == b,
            (ScriptValue::Area(a), ScriptValue::Area(b)) => a == b,
            (ScriptValue::Text(a), ScriptValue::Text(b)) => a.as_str() == b.as_str(),
            (ScriptValue::Other(a), ScriptValue::Other(b)) => Rc::ptr_eq(a, b),
            (ScriptValue::Array(a), ScriptValue::Array(b)) if Rc::ptr_eq(a, b) => true,
            (ScriptValue::Map(a), ScriptValue::Map(b)) if Rc::ptr_eq(a, b) => true,
            (ScriptValue::Array(a), ScriptValue::Array(b)) => {
                a.items().len() == b.items().len() && a.items().iter().zip(b.items()).all(|(a, b)| a.is_identical(b))
            }
            (ScriptValue::Map(a), ScriptValue::Map(b)) => {
                a.entries().keys().eq(b.entries().keys())
                    && a.entries().values().zip(b.entries().values()).all(|(a, b)| a.is_identical(b))
            }
            _ => false,
        }
    }

    pub fn to_dynamic(&self) -> Dynamic {
        let tagged = |mut collection: Dynamic, tag: i16| {
            collection.set_tag(tag.into());
            collection
        };
        match self {
            ScriptValue::Nothing => Dynamic::UNIT,
            ScriptValue::Bool(flag) => Dynamic::from_bool(flag.get()),
            ScriptValue::Int(number) => Dynamic::from_int(*number),
            ScriptValue::Float(number) => Dynamic::from_float(number.get()),
            ScriptValue::Game => Dynamic::from(GameHandle),
            ScriptValue::Board => Dynamic::from(BoardHandle),
            ScriptValue::Settings => Dynamic::from(SettingsHandle),
            ScriptValue::LevelData => Dynamic::from(LevelDataHandle),
            ScriptValue::Entity(entity) => Dynamic::from(entity.get()),
            ScriptValue::Cell(cell) => Dynamic::from(cell.get()),
            ScriptValue::Way(way) => Dynamic::from(way.get()),
            ScriptValue::Kind(kind) => Dynamic::from(kind.get()),
            ScriptValue::Text(text) => text.as_str().into(),
            ScriptValue::Array(list) => {
                let items: Array = list.items().iter().map(ScriptValue::to_dynamic).collect();
                tagged(Dynamic::from_array(items), list.tag)
            }
            ScriptValue::Map(table) => {
                let entries = table.entries().iter().map(|(key, item)| (key.as_str().into(), item.to_dynamic()));
                tagged(Dynamic::from_map(entries.collect::<Map>()), table.tag)
            }
            ScriptValue::Area(area) => Dynamic::from(area.clone()),
            ScriptValue::Act(act) => Dynamic::from(Intent::Act(act.clone())),
            ScriptValue::Press(press) => Dynamic::from(**press),
            ScriptValue::Other(other) => Dynamic::clone(other),
        }
    }
}

/// A type error, such as "expected a direction, found a whole number".
#[cold]
pub fn type_mismatch(expected: &str, found: &ScriptValue) -> ScriptError {
    format!("expected {expected}, found {}", describe_type(found.type_name())).into()
}

/// A copy of the `T` inside one of Rhai's values, or `None` if that holds another type.
pub fn downcast<T: Clone + 'static>(value: &Dynamic) -> Option<T> {
    value.read_lock::<T>().map(|inner| inner.clone())
}

impl From<&Dynamic> for ScriptValue {
    fn from(value: &Dynamic) -> ScriptValue {
        let tag = value.tag() as i16;
        if value.is_shared() {
            value.read_lock::<Dynamic>().map_or(ScriptValue::Nothing, |inner| ScriptValue::from(&*inner))
        } else if value.is_variant() {
            from_handle(value).unwrap_or_else(|| ScriptValue::Other(Rc::new(value.clone())))
        } else if value.is_unit() {
            ScriptValue::Nothing
        } else if let Ok(number) = value.as_int() {
            ScriptValue::Int(number)
        } else if let Ok(flag) = value.as_bool() {
            ScriptValue::Bool(flag.into())
        } else if let Ok(number) = value.as_float() {
            ScriptValue::Float(number.into())
        } else if let Ok(text) = value.as_immutable_string_ref() {
            text.as_str().into()
        } else if let Ok(items) = value.as_array_ref() {
            let mut list = ScriptArray::new(items.iter().map(ScriptValue::from).collect());
            list.tag = tag;
            list.belongs_to_constant = value.is_read_only();
            ScriptValue::Array(Rc::new(list))
        } else if let Ok(entries) = value.as_map_ref() {
            let mut table =
                ScriptMap::new(entries.iter().map(|(key, item)| (key.as_str().into(), item.into())).collect());
            table.tag = tag;
            ScriptValue::Map(Rc::new(table))
        } else {
            ScriptValue::Other(Rc::new(value.clone()))
        }
    }
}

fn from_handle(value: &Dynamic) -> Option<ScriptValue> {
    let act = |intent| if let Intent::Act(act) = intent { Some(ScriptValue::Act(act)) } else { None };
    downcast(value)
        .map(CellRef::into_script)
        .or_else(|| downcast(value).map(EntityRef::into_script))
        .or_else(|| downcast(value).map(|GameHandle| ScriptValue::Game))
        .or_else(|| downcast(value).map(Way::into_script))
        .or_else(|| downcast(value).map(KindId::into_script))
        .or_else(|| downcast(value).map(ScriptValue::Area))
        .or_else(|| downcast(value).map(|BoardHandle| ScriptValue::Board))
        .or_else(|| downcast(value).map(|SettingsHandle| ScriptValue::Settings))
        .or_else(|| downcast(value).map(|LevelDataHandle| ScriptValue::LevelData))
        .or_else(|| downcast(value).and_then(act))
        .or_else(|| downcast(value).map(|press| ScriptValue::Press(Rc::new(press))))
}
