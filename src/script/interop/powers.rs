//! Makes `**` give the same result on every system.
//!
//! Rhai computes a power with the system's `pow`, whose last digit varies, and calls a registered operator only if one
//! side has a custom type. So `a ** b` runs as `a ** () ** b`, where `() ** b` comes first and wraps `b` in one.

use rhai::{Dynamic, Engine, EvalAltResult, NativeCallContext, Position, Token};

use crate::script::syntax::{Insertions, ParsedFile};
use crate::script::value::{RhaiResult, ScriptValue, downcast};

#[derive(Clone)]
struct Exponent(Dynamic);

/// Turns `a ** b` into `a ** () ** b`, and `a **= b` into `a **= () ** (b)`. Neither changes how an expression groups.
pub fn rewrite_powers(file: &ParsedFile, insertions: &mut Insertions) {
    for (token, position) in &file.tokens.0 {
        match token {
            Token::PowerOf => insertions.insert_before(*position, "** () "),
            Token::PowerOfAssign if let Some(end) = file.tokens.end_of_statement(*position) => {
                insertions.insert_after(*position, "**=".len(), " () ** (");
                insertions.insert_after(end, 0, ")");
            }
            _ => {}
        }
    }
}

pub fn register(engine: &mut Engine) {
    engine.register_fn("**", |call: NativeCallContext, left: Dynamic, right: Dynamic| match downcast(&right) {
        Some(Exponent(exponent)) => {
            raise(&(&left).into(), &(&exponent).into(), call.engine()).map(|power| power.to_dynamic())
        }
        None => Ok(Dynamic::from(Exponent(right))),
    });
}

pub fn raise(base: &ScriptValue, exponent: &ScriptValue, engine: &Engine) -> RhaiResult<ScriptValue> {
    if let (&ScriptValue::Int(base), &ScriptValue::Int(exponent)) = (base, exponent) {
        let power = u32::try_from(exponent).ok().and_then(|exponent| base.checked_pow(exponent));
        let cause = if exponent < 0 {
            "a whole number cannot be raised to a negative power; write it as `2.0`"
        } else {
            "overflow"
        };
        let power = power.ok_or_else(|| EvalAltResult::ErrorArithmetic(cause.to_owned(), Position::NONE))?;
        return Ok(ScriptValue::Int(power));
    }
    if let (Some(base), Some(exponent)) = (base.as_number(), exponent.as_number()) {
        return Ok(ScriptValue::Float(libm::pow(base, exponent).into()));
    }
    let [base, exponent] = [base, exponent].map(|value| engine.map_type_name(value.to_dynamic().type_name()));
    Err(EvalAltResult::ErrorFunctionNotFound(format!("** ({base}, {exponent})"), Position::NONE).into())
}
