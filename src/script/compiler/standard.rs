//! Those of Rhai's standard functions that are worth having without a conversion.
//!
//! Each gives `None` for arguments that it does not expect, and the call is then made in Rhai.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use crate::script::value::ScriptValue::{Array, Int, Map, Nothing, Text};
use crate::script::value::{IntoScript, List, ScriptValue};

#[derive(Clone, Copy)]
pub enum Standard {
    Reads(fn(&ScriptValue, &[ScriptValue]) -> Option<ScriptValue>),
    Changes(fn(&mut ScriptValue, &[ScriptValue]) -> Option<ScriptValue>),
    /// Looks for its argument in an array, and makes this of the place where it is.
    Searches(fn(Option<usize>) -> ScriptValue),
}

/// The receiver counts among the `arguments`.
pub fn find(name: &str, arguments: usize) -> Option<Standard> {
    Some(match (name, arguments) {
        ("len" | "get$len", 1) => Standard::Reads(|value, _| length(value).map(usize::into_script)),
        ("is_empty" | "get$is_empty", 1) => {
            Standard::Reads(|value, _| length(value).map(|length| (length == 0).into_script()))
        }
        ("get", 2) => Standard::Reads(get),
        ("keys", 1) => Standard::Reads(keys),
        ("values", 1) => Standard::Reads(values),
        ("abs", 1) => Standard::Reads(|value, _| whole(value)?.checked_abs().map(Int)),
        ("sign", 1) => Standard::Reads(|value, _| Some(Int(whole(value)?.signum()))),
        ("min", 2) => Standard::Reads(|value, rest| Some(Int(whole(value)?.min(whole(&rest[0])?)))),
        ("max", 2) => Standard::Reads(|value, rest| Some(Int(whole(value)?.max(whole(&rest[0])?)))),
        ("contains", 2) => Standard::Searches(|place| place.is_some().into_script()),
        ("index_of", 2) => Standard::Searches(index_or_minus_one),
        ("push", 2) => Standard::Changes(|value, rest| edit(value, |list| list.push(rest[0].clone()))),
        ("append", 2) => Standard::Changes(append),
        ("insert", 3) => Standard::Changes(insert),
        ("set", 3) => Standard::Changes(set),
        ("remove", 2) => Standard::Changes(remove),
        ("pop", 1) => Standard::Changes(|value, _| remove(value, &[Int(-1)])),
        ("shift", 1) => Standard::Changes(|value, _| remove(value, &[Int(0)])),
        ("truncate", 2) => Standard::Changes(truncate),
        ("clear", 1) => Standard::Changes(|value, _| truncate(value, &[Int(0)])),
        ("reverse", 1) => Standard::Changes(|value, _| edit(value, List::reverse)),
        _ => return None,
    })
}

pub fn index_or_minus_one(place: Option<usize>) -> ScriptValue {
    place.map_or(Int(-1), usize::into_script)
}

/// `contains`, for all but arrays.
pub fn holds(value: &ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    match (value, &rest[0]) {
        (Map(table), Text(key)) => Some(table.entries().contains_key(key.as_str()).into_script()),
        (range, Int(number)) => {
            let in_exclusive = range.as_other::<Range<i64>>().map(|range| range.contains(number));
            in_exclusive
                .or_else(|| range.as_other::<RangeInclusive<i64>>().map(|range| range.contains(number)))
                .map(bool::into_script)
        }
        _ => None,
    }
}

/// A negative index counts from the end. `None` outside the array.
#[inline]
pub fn place_in(list: &List, index: i64) -> Option<usize> {
    let length = list.items().len() as i64;
    let place = if index < 0 { length + index } else { index };
    if (0..length).contains(&place) { Some(place as usize) } else { None }
}

/// The same, but kept between the first item and the end.
fn nearest_place_in(list: &List, index: i64) -> usize {
    let length = list.items().len() as i64;
    if index < 0 { length + index } else { index }.clamp(0, length) as usize
}

fn whole(value: &ScriptValue) -> Option<i64> {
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
        (Array(list), Int(index)) => list.items().get(nearest_place_in(list, *index)),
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

fn edit<T: IntoScript>(value: &mut ScriptValue, change: impl FnOnce(&mut List) -> T) -> Option<ScriptValue> {
    if let Array(list) = value { Some(change(Rc::make_mut(list)).into_script()) } else { None }
}

fn append(value: &mut ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    let Array(more) = &rest[0] else { return None };
    edit(value, |list| list.append(more))
}

fn insert(value: &mut ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    let index = whole(&rest[0])?;
    edit(value, |list| list.insert(nearest_place_in(list, index), rest[1].clone()))
}

fn set(value: &mut ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    match (value, &rest[0]) {
        (Array(list), Int(index)) => {
            let place = nearest_place_in(list, *index);
            if place < list.items().len() {
                Rc::make_mut(list).replace(place, rest[1].clone());
            }
        }
        (Map(table), Text(key)) => _ = Rc::make_mut(table).insert(key.as_str(), rest[1].clone()),
        _ => return None,
    }
    Some(Nothing)
}

fn remove(value: &mut ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    let removed = match (value, &rest[0]) {
        (Array(list), Int(index)) => place_in(list, *index).map(|place| Rc::make_mut(list).remove(place)),
        (Map(table), Text(key)) => Rc::make_mut(table).remove(key.as_str()),
        _ => return None,
    };
    Some(removed.unwrap_or_default())
}

fn truncate(value: &mut ScriptValue, rest: &[ScriptValue]) -> Option<ScriptValue> {
    let length = whole(&rest[0])?;
    edit(value, |list| {
        while list.items().len() as i64 > length.max(0) {
            list.remove(list.items().len() - 1);
        }
    })
}
