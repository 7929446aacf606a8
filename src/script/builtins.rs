//! Helpers that scripts expect, and stand-ins for the Rhai built-ins that can hang, overrun a limit or hide an error.

use std::cmp::Ordering;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, FuncRegistration, ImmutableString, NativeCallContext};

use super::convert::{decimal, mismatch};
use super::meter::{Limit, Meter};
use crate::limits;

type Run<T> = Result<T, Box<EvalAltResult>>;

pub fn register(engine: &mut Engine, meter: &Rc<Meter>) {
    let changing = |name: &str| FuncRegistration::new(name).with_purity(false);
    for (name, better) in [("min_by", Ordering::Less), ("max_by", Ordering::Greater)] {
        engine.register_fn(name, move |call: NativeCallContext, items: Array, key: FnPtr| {
            best_by(&call, items, &key, better)
        });
    }
    for name in ["sort", "sort_by"] {
        changing(name).register_into_engine(
            engine,
            |call: NativeCallContext, items: &mut Array, order: FnPtr| -> Run<()> {
                *items = merge_sort(&call, std::mem::take(items), &order)?;
                Ok(())
            },
        );
    }
    for name in ["order", "order_by"] {
        engine
            .register_fn(name, |call: NativeCallContext, items: Array, order: FnPtr| merge_sort(&call, items, &order));
    }
    changing("dedup").register_into_engine(
        engine,
        |call: NativeCallContext, items: &mut Array, same: FnPtr| -> Run<()> {
            for item in std::mem::take(items) {
                let repeats =
                    items.last().map(|last| same.call_within_context::<bool>(&call, (last.clone(), item.clone())));
                items.extend((repeats.transpose()? != Some(true)).then_some(item));
            }
            Ok(())
        },
    );
    let meter = meter.clone();
    changing("pad").register_into_engine(engine, move |items: &mut Array, length: i64, item: Dynamic| -> Run<()> {
        if length > limits::ARRAY_ITEMS as i64 {
            return Err(too_large("Size of array"));
        }
        while (items.len() as i64) < length {
            meter.charge(1).map_err(Limit::message)?;
            items.push(item.clone());
        }
        Ok(())
    });
    changing("pad").register_into_engine(engine, |text: &mut ImmutableString, length: i64, padding: &str| -> Run<()> {
        if length > limits::STRING_BYTES as i64 {
            return Err(too_large("Length of string"));
        }
        let missing = (length.max(0) as usize).saturating_sub(text.chars().count());
        text.make_mut().extend(padding.chars().cycle().take(missing));
        Ok(())
    });
    changing("replace")
        .register_into_engine(engine, |text: &mut ImmutableString, old: &str, new: &str| replace(text, old, new));
    changing("replace").register_into_engine(engine, |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });

    // Rhai's maths package is left out: its sines and logarithms differ between platforms.
    engine.register_fn("to_float", |number: i64| number as f64);
    engine.register_fn("sqrt", |number: f64| number.sqrt());
    engine.register_fn("to_int", |character: char| i64::from(u32::from(character)));
    let roundings = [
        ("to_int", f64::trunc as fn(f64) -> f64),
        ("floor", f64::floor),
        ("ceiling", f64::ceil),
        ("round", f64::round),
    ];
    for (name, round) in roundings {
        engine.register_fn(name, move |number: f64| round(number) as i64);
    }
    engine.register_fn("parse_int", |text: &str| -> Run<i64> {
        text.trim().parse().map_err(|_| format!("`{text}` is not a whole number").into())
    });
}

pub fn too_large(what: &str) -> Box<EvalAltResult> {
    EvalAltResult::ErrorDataTooLarge(what.to_owned(), rhai::Position::NONE).into()
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Run<()> {
    if text.len() + text.matches(old).count() * new.len().saturating_sub(old.len()) > limits::STRING_BYTES {
        return Err(too_large("Length of string"));
    }
    *text = text.replace(old, new).into();
    Ok(())
}

/// The first item whose key no other beats, or `()` for no items.
fn best_by(call: &NativeCallContext, items: Array, key: &FnPtr, better: Ordering) -> Run<Dynamic> {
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
fn merge_sort(call: &NativeCallContext, mut items: Array, order: &FnPtr) -> Run<Array> {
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
