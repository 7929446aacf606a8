//! Helpers that scripts expect, and stand-ins for the Rhai built-ins that can hang, overrun a limit or hide an error.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, NativeCallContext};

use super::arguments::InPlace;
use super::declaration::{Declaration, HelperContext, Section, declare};
use crate::script::context::ScriptContext;
use crate::script::convert::decimal;
use crate::script::error::{RhaiResult, ScriptError, ScriptResult, too_large};
use crate::script::types::mismatch;
use crate::{limits, pack};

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
        fn min_by(context: &mut HelperContext, items: Array, key: FnPtr) -> RhaiResult<Dynamic> {
            best_by(context.call, items, &key, Ordering::Less)
        }

        #[api(Method)]
        fn max_by(context: &mut HelperContext, items: Array, key: FnPtr) -> RhaiResult<Dynamic> {
            best_by(context.call, items, &key, Ordering::Greater)
        }

        /// Sorts in place, keeping equal items in order. `compare(a, b)` gives a number (above 0 puts `b` first), or
        /// whether `a` may come first.
        #[api(Method)]
        fn sort(context: &mut HelperContext, items: InPlace<Array>, compare: FnPtr) -> RhaiResult<()> {
            sort(context.call, &mut items, &compare)
        }

        #[api(Method)]
        fn sort_by(context: &mut HelperContext, items: InPlace<Array>, compare: FnPtr) -> RhaiResult<()> {
            sort(context.call, &mut items, &compare)
        }

        /// A sorted copy.
        #[api(Method)]
        fn order(context: &mut HelperContext, items: Array, compare: FnPtr) -> RhaiResult<Array> {
            merge_sort(context.call, items, &compare)
        }

        #[api(Method)]
        fn order_by(context: &mut HelperContext, items: Array, compare: FnPtr) -> RhaiResult<Array> {
            merge_sort(context.call, items, &compare)
        }

        /// Drops each item that is the same as the one before.
        #[api(Method)]
        fn dedup(context: &mut HelperContext, items: InPlace<Array>, same: FnPtr) -> RhaiResult<()> {
            for item in std::mem::take(&mut *items) {
                let is_repeat = match items.last() {
                    Some(last) => same.call_within_context(context.call, (last.clone(), item.clone()))?,
                    None => false,
                };
                if !is_repeat {
                    items.push(item);
                }
            }
            Ok(())
        }

        /// Lengthens an array.
        #[api(Method)]
        fn pad(context: &mut HelperContext, items: InPlace<Array>, length: i64, item: Dynamic) -> RhaiResult<()> {
            if length > limits::ARRAY_ITEMS as i64 {
                return Err(too_large("Size of array"));
            }
            while (items.len() as i64) < length {
                context.meter.charge(1).map_err(ScriptError::from)?;
                items.push(item.clone());
            }
            Ok(())
        }

        /// Lengthens text.
        #[api(Method)]
        fn pad(
            context: &mut HelperContext,
            text: InPlace<ImmutableString>,
            length: i64,
            padding: ImmutableString,
        ) -> RhaiResult<()> {
            if length > limits::STRING_BYTES as i64 {
                return Err(too_large("Length of string"));
            }
            let missing = (length.max(0) as usize).saturating_sub(text.chars().count());
            text.make_mut().extend(padding.chars().cycle().take(missing));
            Ok(())
        }

        /// Replaces every `old` in place.
        #[api(Method)]
        fn replace(
            context: &mut HelperContext,
            text: InPlace<ImmutableString>,
            old: ImmutableString,
            with_text: ImmutableString,
        ) -> RhaiResult<()> {
            replace(&mut text, &old, &with_text)
        }

        #[api(Method)]
        fn replace(
            context: &mut HelperContext,
            text: InPlace<ImmutableString>,
            old: char,
            with_text: ImmutableString,
        ) -> RhaiResult<()> {
            replace(&mut text, &old.to_string(), &with_text)
        }

        /// The text with its braces doubled, so that a HUD function can return it and have it shown as it is.
        #[api(Function)]
        fn escape_braces(context: &mut ScriptContext, text: ImmutableString) -> ScriptResult<String> {
            Ok(pack::escape_braces(&text))
        }
    )
}

/// Rhai's maths package is left out: its sines and logarithms differ between platforms.
fn for_numbers() -> Vec<Declaration> {
    declare!(
        /// The whole number that the text spells.
        #[api(Function)]
        fn parse_int(context: &mut ScriptContext, text: ImmutableString) -> ScriptResult<i64> {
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

fn sort(call: &NativeCallContext, items: &mut Array, order: &FnPtr) -> RhaiResult<()> {
    *items = merge_sort(call, std::mem::take(items), order)?;
    Ok(())
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> RhaiResult<()> {
    let growth = text.matches(old).count().saturating_mul(new.len().saturating_sub(old.len()));
    if text.len().saturating_add(growth) > limits::STRING_BYTES {
        return Err(too_large("Length of string"));
    }
    *text = text.replace(old, new).into();
    Ok(())
}

/// The first item whose key no other beats, or `()` for no items.
fn best_by(call: &NativeCallContext, items: Array, key: &FnPtr, better: Ordering) -> RhaiResult<Dynamic> {
    let mut best: Option<(f64, Dynamic)> = None;
    for item in items {
        let score = decimal(&key.call_within_context(call, (item.clone(),))?)?;
        if best.as_ref().is_none_or(|(record, _)| score.partial_cmp(record) == Some(better)) {
            best = Some((score, item));
        }
    }
    Ok(best.map(|(_, item)| item).unwrap_or_default())
}

/// The standard sort cannot stop at an error, and may panic on an order that contradicts itself.
fn merge_sort(call: &NativeCallContext, mut items: Array, order: &FnPtr) -> RhaiResult<Array> {
    if items.len() < 2 {
        return Ok(items);
    }
    let mut right = merge_sort(call, items.split_off(items.len() / 2), order)?.into_iter().peekable();
    let mut sorted = Array::new();
    for item in merge_sort(call, items, order)? {
        while let Some(other) = right.peek() {
            let verdict: Dynamic = order.call_within_context(call, (item.clone(), other.clone()))?;
            let in_order = verdict.as_bool().or_else(|_| decimal(&verdict).map(|number| number <= 0.0));
            if in_order.map_err(|_| mismatch("a comparison to give a number, true or false", &verdict))? {
                break;
            }
            sorted.extend(right.next());
        }
        sorted.push(item);
    }
    sorted.extend(right);
    Ok(sorted)
}
