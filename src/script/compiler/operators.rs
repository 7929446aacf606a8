//! Compiles operators.

use std::rc::Rc;

use rhai::{Expr, FnCallExpr, OpAssignment, Position, Token};

use super::draws::{operands_with_draw, side_of_draw};
use super::machine::{Code, Flow, Machine};
use super::natives::{Native, Receiver};
use super::scope::{Compiled, Compiler};
use super::through_rhai::Snippet;
use crate::script::api::{Arguments, Body, Form};
use crate::script::context::{decimal, switches};
use crate::script::interop::powers;
use crate::script::value::ScriptValue::{Array, Bool, Float, Int, Nothing, Other, Text};
use crate::script::value::{IntoScript, ScriptType, ScriptValue};

/// One with two operands, at one place in a script.
pub struct Operator {
    token: Token,
    of_api: Native,
    /// For comparing the items of arrays.
    equals: Native,
    in_rhai: Snippet,
}

impl Compiler<'_> {
    pub fn unary(&mut self, call: &FnCallExpr, position: Position) -> Compiled<Code> {
        let operand = self.argument(&call.args[0])?;
        let native = self.native(Form::Function, &call.name, 1, position);
        let symbol = call.name.chars().next();
        Ok(Code::new(move |machine| match (symbol, operand.run(machine)?) {
            (Some('!'), Bool(answer)) => Ok((!answer.get()).into_script()),
            (Some('-'), Int(number)) if number != i64::MIN => Ok(Int(-number)),
            (Some('-'), Float(number)) => Ok((-number.get()).into_script()),
            (Some('-'), Int(_)) => Err(machine.give_up(position)),
            (Some('+'), subject) => {
                machine.operations += 1;
                let subject = switches::prepare_subject(&subject, position, &machine.context.borrow());
                subject.map_err(|error| machine.fail(error, position))
            }
            (_, mut other) => native.call(machine, &mut Receiver::new(&mut other), 0..0),
        }))
    }

    pub fn binary(&mut self, token: &Token, call: &FnCallExpr, position: Position) -> Compiled<Code> {
        let left = self.argument(&call.args[0])?;
        if let (Token::PowerOf, Expr::FnCall(inner, _)) = (token, &call.args[1])
            && let (Some(Token::PowerOf), [Expr::Unit(_), exponent]) = (&inner.op_token, &inner.args[..])
        {
            return self.power(left, exponent, position);
        }
        let right = self.argument(&call.args[1])?;
        let operator = self.operator(token, Snippet::operator(&call.name), position);
        if let Some(side) = side_of_draw(token, &call.args[0], &call.args[1]) {
            return Ok(Code::new(move |machine| {
                let [left, right] = operands_with_draw(&operator.token, [&left, &right], side, machine)?;
                operator.apply(machine, left, &right)
            }));
        }
        Ok(Code::new(move |machine| {
            let left = left.run(machine)?;
            let right = right.run(machine)?;
            if let (&Int(a), &Int(b)) = (&left, &right)
                && let Some(result) = on_whole_numbers(&operator.token, a, b)
            {
                left.discard();
                right.discard();
                return Ok(result);
            }
            operator.apply(machine, left, &right)
        }))
    }

    /// The `a ** () ** b` that `powers` makes of `a ** b`.
    fn power(&mut self, base: Code, exponent: &Expr, position: Position) -> Compiled<Code> {
        let exponent = self.argument(exponent)?;
        Ok(Code::new(move |machine| {
            let base = base.run(machine)?;
            let exponent = exponent.run(machine)?;
            // The inner operator, its `()`, and the calls of both.
            machine.operations += 4;
            powers::raise(&base, &exponent, machine.engine).map_err(|error| machine.fail(error, position))
        }))
    }

    /// The `+` of `+=`, and so on. `None` for a plain `=`.
    pub fn operator_of(&self, assignment: &OpAssignment) -> Option<Operator> {
        let (_, _, _, written, token, _) = assignment.get_op_assignment_info()?;
        Some(self.operator(token, Snippet::assignment(written), assignment.position()))
    }

    fn operator(&self, token: &Token, in_rhai: Snippet, position: Position) -> Operator {
        Operator {
            token: token.clone(),
            of_api: self.native(Form::Operator, token.literal_syntax(), 2, position),
            equals: self.native(Form::Operator, "==", 2, position),
            in_rhai,
        }
    }
}

impl Operator {
    fn apply(&self, machine: &mut Machine, mut left: ScriptValue, right: &ScriptValue) -> Flow {
        let position = self.of_api.position;
        if let Some(result) = self.of_api.operate(machine, &mut left, right) {
            return result;
        }
        if let Some(result) = built_in(&self.token, &left, right) {
            return Ok(result);
        }
        match (&self.token, &mut left, right) {
            (Token::EqualsTo | Token::NotEqualsTo, Array(_), Array(_)) => {
                Ok((self.equals.are_equal(&left, right, machine)? == (self.token == Token::EqualsTo)).into_script())
            }
            (Token::Plus, Array(first), Array(second)) => {
                machine.operations += 1;
                machine.look_at_limits(position)?;
                let joined = ScriptValue::from([first.items(), second.items()].concat());
                machine.check_size(joined.size(), position).map(|()| joined)
            }
            (Token::Plus, Text(_), Text(_) | Int(_)) => self.assign(machine, &mut left, right.clone()).map(|()| left),
            _ => machine.evaluate(&self.in_rhai, &left, right, position),
        }
    }

    /// As in `target += value`.
    #[inline]
    pub fn assign(&self, machine: &mut Machine, target: &mut ScriptValue, value: ScriptValue) -> Flow<()> {
        let position = self.of_api.position;
        match (&self.token, &mut *target, &value) {
            (token, Int(a), &Int(b)) if let Some(result) = on_whole_numbers(token, *a, b) => *target = result,
            (token, Float(a), b)
                if let Some(result) = decimal(b).ok().and_then(|b| on_fractions(token, a.get(), b)) =>
            {
                *target = result
            }
            (Token::Plus, Text(text), Text(more)) => Rc::make_mut(text).push_str(more.as_str()),
            (Token::Plus, Text(text), Int(number)) => {
                // The operator is a call, and calls `to_string`.
                machine.operations += 2;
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
            _ => {
                *target = match self.of_api.operate(machine, target, &value) {
                    Some(result) => {
                        // Rhai first looks in vain for an operator that assigns.
                        machine.operations += 1;
                        result?
                    }
                    None => machine.evaluate(&self.in_rhai, target, &value, position)?,
                }
            }
        }
        machine.check_size(target.size(), position)
    }
}

impl Native {
    /// `None` unless the API has this operator for these types.
    #[inline]
    fn operate(&self, machine: &mut Machine, left: &mut ScriptValue, right: &ScriptValue) -> Option<Flow> {
        let right = std::slice::from_ref(right);
        let Body::Game(body) = self.body_for(left, right)? else { return None };
        let result = body(&mut machine.context.borrow_mut(), Arguments::new(left, right));
        Some(self.conclude(machine, result))
    }

    /// The place of the first item that this `==` finds equal.
    pub fn search(&self, items: &[ScriptValue], wanted: &ScriptValue, machine: &mut Machine) -> Flow<Option<usize>> {
        for (place, item) in items.iter().enumerate() {
            if self.are_equal(item, wanted, machine)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// As Rhai's standard functions compare, with a call of this `==`.
    fn are_equal(&self, a: &ScriptValue, b: &ScriptValue, machine: &mut Machine) -> Flow<bool> {
        if let Some(answer) = built_in(&Token::EqualsTo, a, b) {
            machine.spend(1, self.position)?;
            return Ok(answer.is_true());
        }
        if let (Array(a), Array(b)) = (a, b) {
            machine.spend(1, self.position)?;
            if a.items().len() != b.items().len() {
                return Ok(false);
            }
            for (a, b) in a.items().iter().zip(b.items()) {
                if !self.are_equal(a, b, machine)? {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        machine.stack.push(b.clone());
        let top = machine.stack.len();
        let answer = self.call(machine, &mut Receiver::new(&mut a.clone()), top - 1..top)?;
        machine.stack.pop();
        Ok(answer.is_true())
    }
}

/// `None` for an overflow too.
#[inline(always)]
fn on_whole_numbers(token: &Token, a: i64, b: i64) -> Option<ScriptValue> {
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

fn on_fractions(token: &Token, a: f64, b: f64) -> Option<ScriptValue> {
    // Rhai compares by the difference in proportion to the larger number.
    let scale = if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
    let lead = (a - b) / scale;
    Some(match token {
        Token::Plus => (a + b).into_script(),
        Token::Minus => (a - b).into_script(),
        Token::Multiply => (a * b).into_script(),
        Token::Divide => (a / b).into_script(),
        Token::Modulo => (a % b).into_script(),
        Token::EqualsTo => (lead.abs() <= f64::EPSILON).into_script(),
        Token::NotEqualsTo => (lead.abs() > f64::EPSILON).into_script(),
        Token::LessThan => (-lead > f64::EPSILON).into_script(),
        Token::LessThanEqualsTo => (-lead > -f64::EPSILON).into_script(),
        Token::GreaterThan => (lead > f64::EPSILON).into_script(),
        Token::GreaterThanEqualsTo => (lead > -f64::EPSILON).into_script(),
        _ => return None,
    })
}

/// The common ones among the operators that Rhai has without a call.
fn built_in(token: &Token, left: &ScriptValue, right: &ScriptValue) -> Option<ScriptValue> {
    let is_rhais = |value: &ScriptValue| value.script_type().is_rhais() && value.script_type() != ScriptType::Any;
    let are_equal = match (left, right) {
        (&Int(a), &Int(b)) => return on_whole_numbers(token, a, b),
        (&Float(a), &Float(b)) => return on_fractions(token, a.get(), b.get()),
        (&Float(a), &Int(b)) => return on_fractions(token, a.get(), b as f64),
        (&Int(a), &Float(b)) => return on_fractions(token, a as f64, b.get()),
        (Nothing, Nothing) => true,
        (Bool(a), Bool(b)) => a == b,
        (Text(a), Text(b)) => a.as_str() == b.as_str(),
        (Other(a), Other(b)) if a.is_char() && b.is_char() => a.as_char() == b.as_char(),
        _ if is_rhais(left) && is_rhais(right) && left.script_type() != right.script_type() => false,
        _ => return None,
    };
    match token {
        Token::EqualsTo => Some(are_equal.into_script()),
        Token::NotEqualsTo => Some((!are_equal).into_script()),
        _ => None,
    }
}
