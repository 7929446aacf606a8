//! Rhai's most used standard functions, written again for `ScriptValue` so that a call needs no conversion.
//!
//! Each returns `None` for arguments that it does not expect, and the call is then made in Rhai.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use crate::script::value::ScriptValue::{Array, Int, Map, Nothing, Text};
use crate::script::value::{IntoScript, ScriptArray, ScriptValue};

#[derive(Clone, Copy)]
pub enum StandardFunction {
    Reads(fn(&ScriptValue, &[ScriptValue]) -> Option<ScriptValue>),
    Changes(fn(&mut ScriptValue, &[ScriptValue]) -> Option<ScriptValue>),
    /// Searches an array for the argument. The function turns the index that was found into the result.
    Searches(fn(Option<usize>) -> ScriptValue),
}

/// Finds a function by its name in Rhai. `arity` includes the receiver.
pub fn find(name: &str, arity: usize) -> Option<StandardFunction> {
    use StandardFunction::{Changes, Reads, Searches};
    Some(match (name, arity) {
        ("len" | "get$len", 1) => Reads(|value, _| length(value).map(usize::into_script)),
        ("is_empty" | "get$is_empty", 1) => Reads(|value, _| Some((length(value)? == 0).into_script())),
        ("get", 2) => Reads(get),
        ("keys", 1) => Reads(keys),
        ("values", 1) => Reads(values),
        ("abs", 1) => Reads(|value, _| as_int(value)?.checked_abs().map(Int)),
        ("sign", 1) => Reads(|value, _| Some(Int(as_int(value)?.signum()))),
        ("min", 2) => Reads(|value, rest| Some(Int(as_int(value)?.min(as_int(&rest[0])?)))),
        ("max", 2) => Reads(|value, rest| Some(Int(as_int(value)?.max(as_int(&rest[0])?)))),
        ("contains", 2) => Searches(|index| index.is_some().into_script()),
        ("index_of", 2) => Searches(index_or_minus_one),
        ("push", 2) => Changes(|value, rest| edit(value, |list| list.push(rest[0].clone()))),
        ("append", 2) => Changes(append),
        ("insert", 3) => Changes(insert),
        ("set", 3) => Changes(set),
        ("remove", 2) => Changes(remove),
        ("pop", 1) => Changes(|value, _| remove(value, &[Int(-1)])),
        ("shift", 1) => Changes(|value, _| remove(value, &[Int(0)])),
        ("truncate", 2) => Changes(truncate),
        ("clear", 1) => Changes(|value, _| truncate(value, &[Int(0)])),
        ("reverse", 1) => Changes(|value, _| edit(value, ScriptArray::reverse)),
        _ => return None,
    })
}

pub fn index_or_minus_one(index: Option<usize>) -> ScriptValue {
    index.map_or(Int(-1), usize::into_script)
}

/// Runs `contains` on a map or a range.
pub fn contains(value: &ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    match (value, &rest[0]) {
        (Map(table), Text(key)) => Some(table.entries().contains_key(key.as_str()).into_script()),
        (_, Int(n)) if let Some(range) = value.as_other::<Range<i64>>() => Some(range.contains(n).into_script()),
        (_, Int(n)) => Some(value.as_other::<RangeInclusive<i64>>()?.contains(n).into_script()),
        _ => None,
    }
}

/// Resolves a script's index, which counts from the end if it is negative. Returns `None` outside the array.
#[inline]
pub fn resolve_index(list: &ScriptArray, index: i64) -> Option<usize> {
    let length = list.items().len() as i64;
    let index = if index < 0 { length + index } else { index };
    if (0..length).contains(&index) { Some(index as usize) } else { None }
}

/// Resolves a script's index as `resolve_index` does, but clamps it to `0..=length`.
fn clamp_index(list: &ScriptArray, index: i64) -> usize {
    let length = list.items().len() as i64;
    if index < 0 { length + index } else { index }.clamp(0, length) as usize
}

fn as_int(value: &ScriptValue) -> Option<i64> {
    if let Int(number) = value { Some(*number) } else { None }
}

fn length(value: &ScriptValue) -> Option<usize> {
    match value {
        Array(list) => Some(list.items().len()),
        Map(table) => Some(table.entries().len()),
        Text(text) => Some(text.as_str().chars().count()),
        _ => None,
    }
}

fn get(value: &ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    let item = match (value, &rest[0]) {
        (Array(list), Int(index)) => list.items().get(clamp_index(list, *index)),
        (Map(table), Text(key)) => table.entries().get(key.as_str()),
        _ => return None,
    };
    Some(item.cloned().unwrap_or_default())
}

fn keys(value: &ScriptValue, _: &[ScriptValue]) -> Option<ScriptValue> {
    let Map(table) = value else { return None };
    Some(table.entries().keys().map(|key| key.as_str().into()).collect::<Vec<_>>().into())
}

fn values(value: &ScriptValue, _: &[ScriptValue]) -> Option<ScriptValue> {
    let Map(table) = value else { return None };
    Some(table.entries().values().cloned().collect::<Vec<_>>().into())
}

fn edit<T: IntoScript>(value: &mut ScriptValue, change: impl FnOnce(&mut ScriptArray) -> T) -> Option<ScriptValue> {
    if let Array(list) = value { Some(change(Rc::make_mut(list)).into_script()) } else { None }
}

fn append(value: &mut ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    let Array(more) = &rest[0] else { return None };
    edit(value, |list| list.append(more))
}

fn insert(value: &mut ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    let index = as_int(&rest[0])?;
    edit(value, |list| list.insert(clamp_index(list, index), rest[1].clone()))
}

fn set(value: &mut ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    match (value, &rest[0]) {
        (Array(list), Int(index)) => {
            let index = clamp_index(list, *index);
            if index < list.items().len() {
                Rc::make_mut(list).replace(index, rest[1].clone());
            }
        }
        (Map(table), Text(key)) => _ = Rc::make_mut(table).insert(key.as_str(), rest[1].clone()),
        _ => return None,
    }
    Some(Nothing)
}

fn remove(value: &mut ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    let removed = match (value, &rest[0]) {
        (Array(list), Int(index)) => resolve_index(list, *index).map(|index| Rc::make_mut(list).remove(index)),
        (Map(table), Text(key)) => Rc::make_mut(table).remove(key.as_str()),
        _ => return None,
    };
    Some(removed.unwrap_or_default())
}

fn truncate(value: &mut ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    let length = as_int(&rest[0])?;
    edit(value, |list| {
        while list.items().len() as i64 > length.max(0) {
            list.remove(list.items().len() - 1);
        }
    })
}
