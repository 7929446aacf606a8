//! Helpers that scripts expect, and stand-ins for the Rhai built-ins that can hang, overrun a limit or hide an error.

use std::cmp::Ordering;

use rhai::{EvalAltResult, Position};

use crate::limits;
use crate::pack::escape_braces;
use crate::script::api::declare::{
    Anything, Array, Declaration, Function, HelperContext, InPlace, Section, Text, declare,
};
use crate::script::context::{ScriptContext, decimal};
use crate::script::value::{List, RhaiResult, ScriptError, ScriptResult, ScriptValue, mismatch, too_large};

pub fn all() -> Section {
    let mut declarations = for_arrays_and_text();
    declarations.extend(for_numbers());
    Section {
        title: "Helpers",
        introduction: "These add to Rhai's standard functions, or stand in for them.",
        declarations,
    }
}

fn for_arrays_and_text() -> Vec<Declaration> {
    declare!(
        /// The first item with the lowest or highest `key(item)`, or `()` from an empty array.
        #[api(Method)]
        fn min_by(context: &mut HelperContext, items: Array, key: Function) -> RhaiResult<ScriptValue> {
            best_by(context, items, key, Ordering::Less)
        }

        #[api(Method)]
        fn max_by(context: &mut HelperContext, items: Array, key: Function) -> RhaiResult<ScriptValue> {
            best_by(context, items, key, Ordering::Greater)
        }

        /// Sorts in place, keeping equal items in order. `compare(a, b)` gives a number (above 0 puts `b` first), or
        /// whether `a` may come first.
        #[api(Method)]
        fn sort(context: &mut HelperContext, items: InPlace<Array>, compare: Function) -> RhaiResult<()> {
            sort(context, items, compare)
        }

        #[api(Method)]
        fn sort_by(context: &mut HelperContext, items: InPlace<Array>, compare: Function) -> RhaiResult<()> {
            sort(context, items, compare)
        }

        /// A sorted copy.
        #[api(Method)]
        fn order(context: &mut HelperContext, items: Array, compare: Function) -> RhaiResult<Vec<ScriptValue>> {
            merge_sort(context, items, compare)
        }

        #[api(Method)]
        fn order_by(context: &mut HelperContext, items: Array, compare: Function) -> RhaiResult<Vec<ScriptValue>> {
            merge_sort(context, items, compare)
        }

        /// Drops each item that is the same as the one before.
        #[api(Method)]
        fn dedup(context: &mut HelperContext, items: InPlace<Array>, same: Function) -> RhaiResult<()> {
            let mut kept: Vec<ScriptValue> = Vec::new();
            for item in items.items() {
                let is_repeat = match kept.last() {
                    Some(last) => yes_or_no(&(context.call)(same, &[last.clone(), item.clone()])?)?,
                    None => false,
                };
                if !is_repeat {
                    kept.push(item.clone());
                }
            }
            items.set_items(kept);
            Ok(())
        }

        /// Lengthens an array.
        #[api(Method)]
        fn pad(context: &mut HelperContext, items: InPlace<Array>, length: i64, item: Anything) -> RhaiResult<()> {
            if length > limits::ARRAY_ITEMS as i64 {
                return Err(too_large("Size of array"));
            }
            let missing = (length.max(0) as usize).saturating_sub(items.items().len());
            context.meter.charge(missing as u64).map_err(ScriptError::from)?;
            for _ in 0..missing {
                items.push(item.copy());
            }
            // The copies share their content here, but would not in Rhai.
            items.size().excess().map_or(Ok(()), |what| Err(too_large(what)))
        }

        /// Lengthens text.
        #[api(Method)]
        fn pad(context: &mut HelperContext, text: InPlace<Text>, length: i64, padding: Text) -> RhaiResult<()> {
            if length > limits::STRING_BYTES as i64 {
                return Err(too_large("Length of string"));
            }
            let mut padded = text.as_text().unwrap_or_default().to_owned();
            let missing = (length.max(0) as usize).saturating_sub(padded.chars().count());
            padded.extend(padding.chars().cycle().take(missing));
            *text = padded.into();
            Ok(())
        }

        /// Replaces every `old` in place.
        #[api(Method)]
        fn replace(context: &mut HelperContext, text: InPlace<Text>, old: Text, with_text: Text) -> RhaiResult<()> {
            replace(text, old, with_text)
        }

        #[api(Method)]
        fn replace(context: &mut HelperContext, text: InPlace<Text>, old: char, with_text: Text) -> RhaiResult<()> {
            replace(text, &old.to_string(), with_text)
        }

        /// The value itself, marked as a copy that you [mean to change and then drop](#lists-and-tables).
        #[api(Function)]
        fn copy(context: &mut ScriptContext, value: Anything) -> ScriptResult<ScriptValue> {
            Ok(value.clone())
        }

        /// The text with its braces doubled, so that a HUD function can return it and have it shown as it is.
        #[api(Function)]
        fn escape_braces(context: &mut ScriptContext, text: Text) -> ScriptResult<String> {
            Ok(escape_braces(text))
        }
    )
}

/// Rhai's maths package is left out: its sines and logarithms differ between platforms.
fn for_numbers() -> Vec<Declaration> {
    declare!(
        /// The whole number that the text spells.
        #[api(Function)]
        fn parse_int(context: &mut ScriptContext, text: Text) -> ScriptResult<i64> {
            Ok(text.trim().parse().map_err(|_| format!("`{text}` is not a whole number"))?)
        }

        /// Makes a number with a fraction whole: towards 0, down, up or to the nearest.
        #[api(Method)]
        fn to_int(context: &mut ScriptContext, number: f64) -> ScriptResult<i64> {
            Ok(number.trunc() as i64)
        }

        #[api(Method)]
        fn floor(context: &mut ScriptContext, number: f64) -> ScriptResult<i64> {
            Ok(number.floor() as i64)
        }

        #[api(Method)]
        fn ceiling(context: &mut ScriptContext, number: f64) -> ScriptResult<i64> {
            Ok(number.ceil() as i64)
        }

        #[api(Method)]
        fn round(context: &mut ScriptContext, number: f64) -> ScriptResult<i64> {
            Ok(number.round() as i64)
        }

        /// The character's code.
        #[api(Method)]
        fn to_int(context: &mut ScriptContext, character: char) -> ScriptResult<i64> {
            Ok(u32::from(character).into())
        }

        /// A whole number as one that can have a fraction.
        #[api(Method)]
        fn to_float(context: &mut ScriptContext, number: i64) -> ScriptResult<f64> {
            Ok(number as f64)
        }

        /// The square root of a number with a fraction.
        #[api(Method)]
        fn sqrt(context: &mut ScriptContext, number: f64) -> ScriptResult<f64> {
            Ok(number.sqrt())
        }
    )
}

fn yes_or_no(result: &ScriptValue) -> RhaiResult<bool> {
    match result {
        ScriptValue::Bool(answer) => Ok(answer.get()),
        other => {
            Err(EvalAltResult::ErrorMismatchOutputType("bool".into(), other.type_name().into(), Position::NONE).into())
        }
    }
}

fn sort(context: &mut HelperContext, list: &mut List, order: &ScriptValue) -> RhaiResult<()> {
    list.set_items(merge_sort(context, list.items(), order)?);
    Ok(())
}

fn replace(variable: &mut ScriptValue, old: &str, new: &str) -> RhaiResult<()> {
    let text = variable.as_text().unwrap_or_default();
    let growth = text.matches(old).count().saturating_mul(new.len().saturating_sub(old.len()));
    if text.len().saturating_add(growth) > limits::STRING_BYTES {
        return Err(too_large("Length of string"));
    }
    *variable = text.replace(old, new).into();
    Ok(())
}

/// The first item whose key no other beats, or `()` for no items.
fn best_by(
    context: &mut HelperContext,
    items: &[ScriptValue],
    key: &ScriptValue,
    better: Ordering,
) -> RhaiResult<ScriptValue> {
    let mut best: Option<(f64, &ScriptValue)> = None;
    for item in items {
        let score = decimal(&(context.call)(key, std::slice::from_ref(item))?)?;
        if best.is_none_or(|(record, _)| score.partial_cmp(&record) == Some(better)) {
            best = Some((score, item));
        }
    }
    Ok(best.map(|(_, item)| item.clone()).unwrap_or_default())
}

/// The standard sort cannot stop at an error, and may panic on an order that contradicts itself.
fn merge_sort(context: &mut HelperContext, items: &[ScriptValue], order: &ScriptValue) -> RhaiResult<Vec<ScriptValue>> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let mut right = merge_sort(context, right, order)?.into_iter().peekable();
    let mut sorted = Vec::with_capacity(items.len());
    for item in merge_sort(context, left, order)? {
        while let Some(other) = right.peek() {
            let is_in_order = match (context.call)(order, &[item.clone(), other.clone()])? {
                ScriptValue::Bool(answer) => answer.get(),
                ScriptValue::Int(number) => number <= 0,
                ScriptValue::Float(number) => number.get() <= 0.0,
                other => return Err(mismatch("a comparison to give a number, true or false", &other).into()),
            };
            if is_in_order {
                break;
            }
            sorted.extend(right.next());
        }
        sorted.push(item);
    }
    sorted.extend(right);
    Ok(sorted)
}
