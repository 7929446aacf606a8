//! Runs the operators that have two operands.

use std::ops::Range;
use std::rc::Rc;

use rhai::Token;

use super::code::Code;
use super::native::{NativeCall, Receiver};
use super::rhai_fallback::Snippet;
use super::vm::{Vm, VmResult};
use crate::script::context::float;
use crate::script::value::ScriptValue::{Array, Bool, Float, Int, Nothing, Other, Text};
use crate::script::value::{IntoScript, ScriptArray, ScriptType, ScriptValue};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OperandSide {
    Left,
    Right,
}

/// One use of an operator in a script, such as the `+` of `a + b` or of `a += b`.
pub struct BinaryOperator {
    pub token: Token,
    /// The API's overloads of the operator, such as `&` for areas.
    pub api: NativeCall,
    /// The `==` that compares the items of arrays.
    pub equals: NativeCall,
    /// The operation in Rhai, for the types that have no code here.
    pub fallback: Snippet,
}

impl BinaryOperator {
    /// The code of `left OPERATOR right`. `draw_side` is the operand that is a call of `random`, if one is.
    pub fn into_code(self, left: Code, right: Code, draw_side: Option<OperandSide>) -> Code {
        if let Some(side) = draw_side
            && deciding_range(&self.token, side, 0).is_some()
        {
            return Code::new(move |vm| self.compare_draw(vm, &left, &right, side));
        }
        Code::new(move |vm| {
            let left = left.run(vm)?;
            let right = right.run(vm)?;
            if let (&Int(a), &Int(b)) = (&left, &right)
                && let Some(result) = on_integers(&self.token, a, b)
            {
                left.discard();
                right.discard();
                return Ok(result);
            }
            self.apply(vm, left, &right)
        })
    }

    /// Runs a comparison such as `game.random(100) < 5`. It tells the read log that the draw has two outcomes that
    /// matter, and not a hundred, so that the decision can still be cached.
    fn compare_draw(&self, vm: &mut Vm, left: &Code, right: &Code, side: OperandSide) -> VmResult {
        let left = left.run(vm)?;
        let touches_before = vm.env.context.borrow().log.touches();
        let right = right.run(vm)?;
        let mut context = vm.env.context.borrow_mut();
        // A read after the draw could have been another draw, or have decided what this one is compared with.
        if (side == OperandSide::Right || context.log.touches() == touches_before)
            && let (&Int(a), &Int(b)) = (&left, &right)
            && let Some(range) = deciding_range(&self.token, side, if side == OperandSide::Left { b } else { a })
        {
            context.log.narrow_latest_draw(range);
        }
        drop(context);
        self.apply(vm, left, &right)
    }

    fn apply(&self, vm: &mut Vm, mut left: ScriptValue, right: &ScriptValue) -> VmResult {
        let position = self.api.position;
        if let Some(result) = self.api.call_api_operator(vm, &mut left, right) {
            return result;
        }
        if let Some(result) = built_in(&self.token, &left, right) {
            return Ok(result);
        }
        match (&self.token, &mut left, right) {
            (Token::EqualsTo | Token::NotEqualsTo, Array(_), Array(_)) => {
                Ok((are_equal(&self.equals, &left, right, vm)? == (self.token == Token::EqualsTo)).into_script())
            }
            (Token::Plus, Array(first), Array(second)) => {
                vm.count(1);
                vm.check_limits(position)?;
                let joined = ScriptValue::from([first.items(), second.items()].concat());
                vm.check_size(joined.size(), position).map(|()| joined)
            }
            (Token::Plus, Text(_), Text(_) | Int(_)) => self.assign(vm, &mut left, right.clone()).map(|()| left),
            _ => self.fallback.evaluate(vm, &left, right, position),
        }
    }

    /// Runs a compound assignment, such as `target += value`.
    #[inline]
    pub fn assign(&self, vm: &mut Vm, target: &mut ScriptValue, value: ScriptValue) -> VmResult<()> {
        let position = self.api.position;
        match (&self.token, &mut *target, &value) {
            (token, Int(a), &Int(b)) if let Some(result) = on_integers(token, *a, b) => *target = result,
            (token, Float(a), b) if let Some(result) = float(b).ok().and_then(|b| on_floats(token, a.get(), b)) => {
                *target = result
            }
            (Token::Plus, Text(text), Text(more)) => Rc::make_mut(text).push_str(more.as_str()),
            (Token::Plus, Text(text), Int(number)) => {
                // In Rhai this operator is a call, which calls `to_string`.
                vm.count(2);
                Rc::make_mut(text).push_str(&number.to_string());
            }
            (Token::Plus, Text(text), other) if let Some(character) = other.as_other::<char>() => {
                Rc::make_mut(text).push_str(character.encode_utf8(&mut [0; 4]));
            }
            (Token::Plus, Array(list), more) => {
                let list = Rc::make_mut(list);
                list.may_hold_constants = true;
                more.one_or_many().iter().for_each(|item| list.push(item.clone()));
            }
            _ => match self.api.call_api_operator(vm, target, &value) {
                Some(result) => {
                    // Rhai counts its failed search for an assigning operator, such as `|=`, before it calls `|`.
                    vm.count(1);
                    *target = result?;
                }
                None => *target = self.fallback.evaluate(vm, target, &value, position)?,
            },
        }
        vm.check_size(target.size(), position)
    }
}

/// The index of the first item that is equal to `wanted`, by the operator `equals`.
pub fn index_of(equals: &NativeCall, list: &ScriptArray, wanted: &ScriptValue, vm: &mut Vm) -> VmResult<Option<usize>> {
    for (index, item) in list.items().iter().enumerate() {
        if are_equal(equals, item, wanted, vm)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Compares two values as Rhai's standard functions do, which count a call of `==` for each pair.
fn are_equal(equals: &NativeCall, a: &ScriptValue, b: &ScriptValue, vm: &mut Vm) -> VmResult<bool> {
    if let Some(answer) = built_in(&Token::EqualsTo, a, b) {
        vm.spend(1, equals.position)?;
        return Ok(answer.is_true());
    }
    if let (Array(a), Array(b)) = (a, b) {
        vm.spend(1, equals.position)?;
        if a.items().len() != b.items().len() {
            return Ok(false);
        }
        for (a, b) in a.items().iter().zip(b.items()) {
            if !are_equal(equals, a, b, vm)? {
                return Ok(false);
            }
        }
        return Ok(true);
    }
    Ok(equals.call_with(vm, &mut Receiver::new(&mut a.clone()), b.clone())?.is_true())
}

/// The range of drawn numbers inside which a comparison with `other` has one result, and outside which it has the
/// opposite: `0..5` for `draw < 5`. Returns `None` if the operator is not a comparison.
fn deciding_range(token: &Token, draw_side: OperandSide, other: i64) -> Option<Range<u64>> {
    use Token::{EqualsTo, GreaterThan, GreaterThanEqualsTo, LessThan, LessThanEqualsTo, NotEqualsTo};
    let [other, next] = [other, other.saturating_add(1)].map(|number| number.max(0) as u64);
    match (token, draw_side) {
        (EqualsTo | NotEqualsTo, _) => Some(other..next),
        (LessThan | GreaterThanEqualsTo, OperandSide::Left) => Some(0..other),
        (GreaterThan | LessThanEqualsTo, OperandSide::Right) => Some(0..other),
        (LessThan | GreaterThanEqualsTo | GreaterThan | LessThanEqualsTo, _) => Some(0..next),
        _ => None,
    }
}

/// Applies an operator to two integers. Returns `None` for an overflow, or an operator that is left to Rhai.
#[inline(always)]
fn on_integers(token: &Token, a: i64, b: i64) -> Option<ScriptValue> {
    Some(match token {
        Token::Plus => Int(a.checked_add(b)?),
        Token::Minus => Int(a.checked_sub(b)?),
        Token::Multiply => Int(a.checked_mul(b)?),
        Token::Divide => Int(a.checked_div(b)?),
        Token::Modulo => Int(a.checked_rem(b)?),
        Token::Ampersand => Int(a & b),
        Token::Pipe => Int(a | b),
        Token::XOr => Int(a ^ b),
        Token::LeftShift if (0..64).contains(&b) => Int(a << b),
        Token::RightShift if (0..64).contains(&b) => Int(a >> b),
        Token::EqualsTo => (a == b).into_script(),
        Token::NotEqualsTo => (a != b).into_script(),
        Token::LessThan => (a < b).into_script(),
        Token::LessThanEqualsTo => (a <= b).into_script(),
        Token::GreaterThan => (a > b).into_script(),
        Token::GreaterThanEqualsTo => (a >= b).into_script(),
        Token::ExclusiveRange => ScriptValue::other(a..b),
        Token::InclusiveRange => ScriptValue::other(a..=b),
        _ => return None,
    })
}

fn on_floats(token: &Token, a: f64, b: f64) -> Option<ScriptValue> {
    // Rhai compares floats with a tolerance, which is relative to the larger number.
    let scale = if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
    let difference = (a - b) / scale;
    Some(match token {
        Token::Plus => (a + b).into_script(),
        Token::Minus => (a - b).into_script(),
        Token::Multiply => (a * b).into_script(),
        Token::Divide => (a / b).into_script(),
        Token::Modulo => (a % b).into_script(),
        Token::EqualsTo => (difference.abs() <= f64::EPSILON).into_script(),
        Token::NotEqualsTo => (difference.abs() > f64::EPSILON).into_script(),
        Token::LessThan => (-difference > f64::EPSILON).into_script(),
        Token::LessThanEqualsTo => (-difference > -f64::EPSILON).into_script(),
        Token::GreaterThan => (difference > f64::EPSILON).into_script(),
        Token::GreaterThanEqualsTo => (difference > -f64::EPSILON).into_script(),
        _ => return None,
    })
}

/// Applies the most common of the operators that Rhai has built in, and counts no call for.
fn built_in(token: &Token, left: &ScriptValue, right: &ScriptValue) -> Option<ScriptValue> {
    let is_plain = |value: &ScriptValue| value.script_type().is_built_in() && value.script_type() != ScriptType::Any;
    let are_equal = match (left, right) {
        (&Int(a), &Int(b)) => return on_integers(token, a, b),
        (&Float(a), &Float(b)) => return on_floats(token, a.get(), b.get()),
        (&Float(a), &Int(b)) => return on_floats(token, a.get(), b as f64),
        (&Int(a), &Float(b)) => return on_floats(token, a as f64, b.get()),
        (Nothing, Nothing) => true,
        (Bool(a), Bool(b)) => a == b,
        (Text(a), Text(b)) => a.as_str() == b.as_str(),
        (Other(a), Other(b)) if a.is_char() && b.is_char() => a.as_char() == b.as_char(),
        _ if is_plain(left) && is_plain(right) && left.script_type() != right.script_type() => false,
        _ => return None,
    };
    match token {
        Token::EqualsTo => Some(are_equal.into_script()),
        Token::NotEqualsTo => Some((!are_equal).into_script()),
        _ => None,
    }
}
