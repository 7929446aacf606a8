//! Values on their way to and from Rhai's interpreter.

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

use super::intent::Intent;
use super::into_script::IntoScript;
use super::queries::{CellRef, EntityRef};
use super::types::{BoardHandle, GameHandle, SettingsHandle};
use super::value::{List, ScriptValue, Table};
use crate::world::{KindId, Way};

/// A copy of the handle inside, if that is what it holds.
pub fn handle<T: Clone + 'static>(value: &Dynamic) -> Option<T> {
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
        } else if let Ok(switch) = value.as_bool() {
            ScriptValue::Bool(switch.into())
        } else if let Ok(number) = value.as_float() {
            ScriptValue::Float(number.into())
        } else if let Ok(text) = value.as_immutable_string_ref() {
            text.as_str().into()
        } else if let Ok(items) = value.as_array_ref() {
            let mut list = List::new(items.iter().map(ScriptValue::from).collect());
            list.tag = tag;
            list.is_of_a_constant = value.is_read_only();
            ScriptValue::Array(Rc::new(list))
        } else if let Ok(entries) = value.as_map_ref() {
            let mut table = Table::new(entries.iter().map(|(key, item)| (key.as_str().into(), item.into())).collect());
            table.tag = tag;
            ScriptValue::Map(Rc::new(table))
        } else {
            ScriptValue::Other(Rc::new(value.clone()))
        }
    }
}

fn from_handle(value: &Dynamic) -> Option<ScriptValue> {
    let act = |intent| if let Intent::Act(act) = intent { Some(ScriptValue::Act(act)) } else { None };
    handle(value)
        .map(CellRef::into_script)
        .or_else(|| handle(value).map(EntityRef::into_script))
        .or_else(|| handle(value).map(|GameHandle| ScriptValue::Game))
        .or_else(|| handle(value).map(Way::into_script))
        .or_else(|| handle(value).map(KindId::into_script))
        .or_else(|| handle(value).map(ScriptValue::Area))
        .or_else(|| handle(value).map(|BoardHandle| ScriptValue::Board))
        .or_else(|| handle(value).map(|SettingsHandle| ScriptValue::Settings))
        .or_else(|| handle(value).and_then(act))
        .or_else(|| handle(value).map(|press| ScriptValue::Press(Rc::new(press))))
}

impl ScriptValue {
    pub fn to_dynamic(&self) -> Dynamic {
        let tagged = |mut collection: Dynamic, tag: i16| {
            collection.set_tag(tag.into());
            collection
        };
        match self {
            ScriptValue::Nothing => Dynamic::UNIT,
            ScriptValue::Bool(switch) => Dynamic::from_bool(switch.get()),
            ScriptValue::Int(number) => Dynamic::from_int(*number),
            ScriptValue::Float(number) => Dynamic::from_float(number.get()),
            ScriptValue::Game => Dynamic::from(GameHandle),
            ScriptValue::Board => Dynamic::from(BoardHandle),
            ScriptValue::Settings => Dynamic::from(SettingsHandle),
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
