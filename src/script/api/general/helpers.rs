//! Helpers for arrays, text and numbers. Those that replace Rhai's own have their bodies in `interop/built_ins.rs`.

use std::cmp::Ordering;

use crate::pack::escape_braces;
use crate::script::api::declare::{
    Anything, Array, Declaration, Function, HelperContext, InPlace, Section, Text, declare,
};
use crate::script::context::{ScriptContext, float};
use crate::script::interop::built_ins;
use crate::script::value::{RhaiResult, ScriptResult, ScriptValue};

pub fn all() -> Section {
    let mut declarations = for_arrays_and_text();
    declarations.extend(for_numbers());
    let introduction = "These functions add to Rhai's standard functions, or replace them.";
    Section { title: "Helpers", introduction, declarations }
}

fn for_arrays_and_text() -> Vec<Declaration> {
    declare!(
        /// Returns the item for which `key(item)` is lowest or highest, as in `cells.min_by(|cell| cell.x)`. A tie goes
        /// to the first such item, and an empty array gives `()`.
        #[api(Method)]
        fn min_by(context: &mut HelperContext, items: Array, key: Function) -> RhaiResult<ScriptValue> {
            best_by(context, items, key, Ordering::Less)
        }

        #[api(Method)]
        fn max_by(context: &mut HelperContext, items: Array, key: Function) -> RhaiResult<ScriptValue> {
            best_by(context, items, key, Ordering::Greater)
        }

        /// Sorts the array in place, and keeps equal items in their order. `compare(a, b)` returns a number, where
        /// above 0 puts `b` first, or else `true` if `a` may come first. For example, `items.sort(|a, b| a - b)` puts
        /// the lowest number first.
        #[api(Method)]
        fn sort(context: &mut HelperContext, items: InPlace<Array>, compare: Function) -> RhaiResult<()> {
            built_ins::sort(items, compare, context.call)
        }

        #[api(Method)]
        fn sort_by(context: &mut HelperContext, items: InPlace<Array>, compare: Function) -> RhaiResult<()> {
            built_ins::sort(items, compare, context.call)
        }

        /// Returns a sorted copy of the array. `compare` works as in `sort`.
        #[api(Method)]
        fn order(context: &mut HelperContext, items: Array, compare: Function) -> RhaiResult<Vec<ScriptValue>> {
            built_ins::sorted(items, compare, context.call)
        }

        #[api(Method)]
        fn order_by(context: &mut HelperContext, items: Array, compare: Function) -> RhaiResult<Vec<ScriptValue>> {
            built_ins::sorted(items, compare, context.call)
        }

        /// Removes repeats that stand next to each other: each item for which `same(previous, item)` is `true`.
        #[api(Method)]
        fn dedup(context: &mut HelperContext, items: InPlace<Array>, same: Function) -> RhaiResult<()> {
            built_ins::dedup(items, same, context.call)
        }

        /// Adds copies of `item` to the end of the array until it has `length` items.
        #[api(Method)]
        fn pad(context: &mut HelperContext, items: InPlace<Array>, length: i64, item: Anything) -> RhaiResult<()> {
            built_ins::pad_array(items, length, item, context.meter)
        }

        /// Repeats `padding` at the end of the text until it has `length` characters.
        #[api(Method)]
        fn pad(context: &mut HelperContext, text: InPlace<Text>, length: i64, padding: Text) -> RhaiResult<()> {
            built_ins::pad_text(text, length, padding)
        }

        /// Replaces every `old` in the text with `with_text`. It changes the text in place, and returns nothing.
        #[api(Method)]
        fn replace(context: &mut HelperContext, text: InPlace<Text>, old: Text, with_text: Text) -> RhaiResult<()> {
            built_ins::replace(text, old, with_text)
        }

        #[api(Method)]
        fn replace(context: &mut HelperContext, text: InPlace<Text>, old: char, with_text: Text) -> RhaiResult<()> {
            built_ins::replace(text, &old.to_string(), with_text)
        }

        /// Returns the value unchanged. It tells the engine that you [mean to change only a copy](#lists-and-tables),
        /// as in `let deck = copy(game.deck);`.
        #[api(Function)]
        fn copy(context: &mut ScriptContext, value: Anything) -> ScriptResult<ScriptValue> {
            Ok(value.clone())
        }

        /// Doubles each `{` and `}`, so that the HUD shows the text as it is, and does not look for placeholders.
        #[api(Function)]
        fn escape_braces(context: &mut ScriptContext, text: Text) -> ScriptResult<String> {
            Ok(escape_braces(text))
        }
    )
}

/// These replace Rhai's maths package, which is left out because its sines and logarithms differ between platforms.
fn for_numbers() -> Vec<Declaration> {
    declare!(
        /// Converts text such as `"42"` to a whole number. Any other text is an error.
        #[api(Function)]
        fn parse_int(context: &mut ScriptContext, text: Text) -> ScriptResult<i64> {
            Ok(text.trim().parse().map_err(|_| format!("`{text}` is not a whole number"))?)
        }

        /// Converts a number with a fraction to a whole number. `to_int` rounds towards 0, `floor` down, `ceiling` up,
        /// and `round` to the nearest.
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

        /// The character's Unicode number, such as 65 for `'A'`.
        #[api(Method)]
        fn to_int(context: &mut ScriptContext, character: char) -> ScriptResult<i64> {
            Ok(u32::from(character).into())
        }

        /// Converts a whole number to a number with a fraction, such as 3 to 3.0.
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

/// The first item with the best key, or `()` if there are no items.
fn best_by(
    context: &mut HelperContext,
    items: &[ScriptValue],
    key: &ScriptValue,
    better: Ordering,
) -> RhaiResult<ScriptValue> {
    let mut best: Option<(f64, &ScriptValue)> = None;
    for item in items {
        let score = float(&(context.call)(key, std::slice::from_ref(item))?)?;
        if best.is_none_or(|(best_score, _)| score.partial_cmp(&best_score) == Some(better)) {
            best = Some((score, item));
        }
    }
    Ok(best.map(|(_, item)| item.clone()).unwrap_or_default())
}
