//! Compiles `game.random(100) < 5`, of which the script learns one of two things and not one of a hundred.

use std::ops::Range;

use rhai::{Expr, Token};

use super::machine::{Code, Flow, Machine};
use crate::script::api::RANDOM;
use crate::script::value::ScriptValue;

/// Which operand is the draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// `None` unless the operator compares, and has a draw on one side.
pub fn side_of_draw(token: &Token, left: &Expr, right: &Expr) -> Option<Side> {
    let is_draw = |expr: &Expr| matches!(expr, Expr::Dot(chain, ..) if matches!(&chain.rhs, Expr::MethodCall(call, _) if call.name == RANDOM));
    let side = if is_draw(right) { Side::Right } else { is_draw(left).then_some(Side::Left)? };
    numbers_alike(token, side, 0).map(|_| side)
}

/// Works out both operands, and tells the log what the comparison will make of the draw.
pub fn operands_with_draw(
    token: &Token,
    [left, right]: [&Code; 2],
    side: Side,
    machine: &mut Machine,
) -> Flow<[ScriptValue; 2]> {
    let left = left.run(machine)?;
    let touches = machine.context.borrow().log.touches();
    let right = right.run(machine)?;
    let log = &mut machine.context.borrow_mut().log;
    // A later read could have been another draw, or have settled what this one is compared with.
    let is_latest = side == Side::Right || log.touches() == touches;
    if let (&ScriptValue::Int(a), &ScriptValue::Int(b), true) = (&left, &right, is_latest)
        && let Some(range) = numbers_alike(token, side, if side == Side::Left { b } else { a })
    {
        log.narrow_latest_draw(range);
    }
    Ok([left, right])
}

/// The numbers drawn for which a comparison with `other` comes out one way. For all others it comes out the other way.
fn numbers_alike(token: &Token, side: Side, other: i64) -> Option<Range<u64>> {
    let [other, next] = [other, other.saturating_add(1)].map(|number| number.max(0) as u64);
    match (token, side) {
        (Token::EqualsTo | Token::NotEqualsTo, _) => Some(other..next),
        (Token::LessThan | Token::GreaterThanEqualsTo, Side::Left) => Some(0..other),
        (Token::GreaterThan | Token::LessThanEqualsTo, Side::Right) => Some(0..other),
        (Token::LessThan | Token::GreaterThanEqualsTo | Token::GreaterThan | Token::LessThanEqualsTo, _) => {
            Some(0..next)
        }
        _ => None,
    }
}
