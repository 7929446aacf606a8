//! Replacements for the built-in functions that are not safe in a sandbox. The API declares most of them as helpers.
//!
//! - `sort`, `order` and `dedup` swallow their callback's errors, and `sort` fails on an inconsistent order.
//! - `pad` never ends if the padding is empty text, and its size check can overflow for an array.
//! - `replace` builds its result before the size limit is checked.
//! - `to_json` follows captured variables, which can form cycles, or double in size at each level.
//! - A closure's name is a hash that depends on the build, so a script that read it would play differently in each.

use rhai::{Engine, EvalAltResult, FnPtr, FuncRegistration, Module, Position};

use super::name_tags::without_tags;
use crate::limits;
use crate::script::meter::Meter;
use crate::script::value::{RhaiResult, ScriptArray, ScriptError, ScriptValue, too_large, type_mismatch};

/// Calls a script's function or closure with the given arguments.
pub type CallScript<'a> = dyn FnMut(&ScriptValue, &[ScriptValue]) -> RhaiResult<ScriptValue> + 'a;

pub fn disable_to_json(engine: &mut Engine) {
    engine.register_fn("to_json", |_: rhai::Map| -> RhaiResult<()> { Err("`to_json` is not available".into()) });
}

/// Replaces the functions that show a function's name, so that every closure is "closure". `print` calls `to_string`.
pub fn hide_closure_names(module: &mut Module) {
    let function = |name: &str| FuncRegistration::new(name).in_global_namespace().with_purity(true);
    for registration in [function("name"), FuncRegistration::new_getter("name")] {
        registration.set_into_module(module, |pointer: &mut FnPtr| name_of(pointer));
    }
    for name in ["to_string", "to_debug", "debug"] {
        function(name).set_into_module(module, |pointer: &mut FnPtr| format!("Fn({})", name_of(pointer)));
    }
}

fn name_of(pointer: &FnPtr) -> String {
    if pointer.is_anonymous() { "closure".to_owned() } else { without_tags(pointer.fn_name()) }
}

pub fn sort(list: &mut ScriptArray, compare: &ScriptValue, call: &mut CallScript) -> RhaiResult<()> {
    list.set_items(sorted(list.items(), compare, call)?);
    Ok(())
}

/// A merge sort, because Rust's own sort cannot stop at an error, and may panic on an inconsistent order.
pub fn sorted(items: &[ScriptValue], compare: &ScriptValue, call: &mut CallScript) -> RhaiResult<Vec<ScriptValue>> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let mut right = sorted(right, compare, call)?.into_iter().peekable();
    let mut merged = Vec::with_capacity(items.len());
    for item in sorted(left, compare, call)? {
        while let Some(other) = right.peek() {
            let is_in_order = match call(compare, &[item.clone(), other.clone()])? {
                ScriptValue::Bool(answer) => answer.get(),
                ScriptValue::Int(number) => number <= 0,
                ScriptValue::Float(number) => number.get() <= 0.0,
                other => return Err(type_mismatch("a comparison to give a number, true or false", &other).into()),
            };
            if is_in_order {
                break;
            }
            merged.extend(right.next());
        }
        merged.push(item);
    }
    merged.extend(right);
    Ok(merged)
}

pub fn dedup(list: &mut ScriptArray, same: &ScriptValue, call: &mut CallScript) -> RhaiResult<()> {
    let mut kept: Vec<ScriptValue> = Vec::new();
    for item in list.items() {
        let is_repeat = match kept.last() {
            Some(last) => expect_bool(&call(same, &[last.clone(), item.clone()])?)?,
            None => false,
        };
        if !is_repeat {
            kept.push(item.clone());
        }
    }
    list.set_items(kept);
    Ok(())
}

fn expect_bool(result: &ScriptValue) -> RhaiResult<bool> {
    if let ScriptValue::Bool(answer) = result {
        return Ok(answer.get());
    }
    Err(EvalAltResult::ErrorMismatchOutputType("bool".into(), result.type_name().into(), Position::NONE).into())
}

pub fn pad_array(items: &mut ScriptArray, length: i64, item: &ScriptValue, meter: &Meter) -> RhaiResult<()> {
    if length > limits::MAX_ARRAY_ITEMS as i64 {
        return Err(too_large("Size of array"));
    }
    let missing = (length.max(0) as usize).saturating_sub(items.items().len());
    meter.charge(missing as u64).map_err(ScriptError::from)?;
    for _ in 0..missing {
        items.push(item.copy());
    }
    // The copies share their content here, but the limits count each one, as Rhai would.
    items.size().exceeded_limit().map_or(Ok(()), |what| Err(too_large(what)))
}

pub fn pad_text(text: &mut ScriptValue, length: i64, padding: &str) -> RhaiResult<()> {
    if length > limits::MAX_STRING_BYTES as i64 {
        return Err(too_large("Length of string"));
    }
    let mut padded = text.as_text().unwrap_or_default().to_owned();
    let missing = (length.max(0) as usize).saturating_sub(padded.chars().count());
    padded.extend(padding.chars().cycle().take(missing));
    *text = padded.into();
    Ok(())
}

pub fn replace(variable: &mut ScriptValue, old: &str, new: &str) -> RhaiResult<()> {
    let text = variable.as_text().unwrap_or_default();
    let growth = text.matches(old).count().saturating_mul(new.len().saturating_sub(old.len()));
    if text.len().saturating_add(growth) > limits::MAX_STRING_BYTES {
        return Err(too_large("Length of string"));
    }
    *variable = text.replace(old, new).into();
    Ok(())
}
