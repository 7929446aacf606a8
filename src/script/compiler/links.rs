//! Follows the links of a chain, and writes back what they change, as Rhai does.

use std::ops::Range;
use std::rc::Rc;

use rhai::{EvalAltResult, Position};

use super::callbacks::Callback;
use super::closures::{ClosureBody, LEVELS};
use super::machine::{Flow, Machine};
use super::natives::{Native, Receiver};
use super::operators::Operator;
use super::standard::place_in;
use super::through_rhai::Snippet;
use crate::script::value::ScriptValue;

pub struct Link {
    pub access: Access,
    /// Among those of the chain.
    pub arguments: Range<usize>,
    /// After `?`, which ends the chain at `()`.
    pub is_optional: bool,
    /// Whether the rest of the chain could change what this link gives.
    pub may_be_changed: bool,
    pub position: Position,
}

pub enum Access {
    Property(Box<Property>),
    Method(Native),
    Callback(Box<Callback>),
    /// The `.call(..)` of a closure in a variable.
    Call(Box<ClosureBody>),
    Index(Snippet),
}

pub struct Property {
    pub name: String,
    pub getter: Native,
    pub setter: Native,
    /// See `Loans`.
    pub site: Option<Position>,
}

pub struct Assignment<'a> {
    pub operator: Option<&'a Operator>,
    pub value: ScriptValue,
}

impl Assignment<'_> {
    #[inline]
    pub fn make(self, machine: &mut Machine, target: &mut ScriptValue) -> Flow<()> {
        match self.operator {
            Some(operator) => operator.assign(machine, target, self.value)?,
            None => *target = self.value,
        }
        Ok(())
    }
}

/// Where an item is in its array or map.
#[derive(Clone, Copy)]
enum Key<'a> {
    Place(usize),
    Name(&'a str),
}

/// One run of a chain.
pub struct Walk<'a> {
    /// Where its arguments begin on the stack.
    pub base: usize,
    /// To its last link.
    pub assignment: Option<Assignment<'a>>,
}

impl Walk<'_> {
    /// Leaves `target.was_lent` set if Rhai would now take the target to have changed.
    pub fn follow(&mut self, links: &[Link], target: &mut Receiver, machine: &mut Machine) -> Flow {
        let (link, rest) = (&links[0], &links[1..]);
        if link.is_optional && target.value.is_nothing() {
            return Ok(ScriptValue::Nothing);
        }
        let arguments = self.base + link.arguments.start..self.base + link.arguments.end;
        let mut value = match &link.access {
            Access::Property(property) if matches!(target.value, ScriptValue::Map(_)) => {
                return self.follow_item(Key::Name(&property.name), links, target, machine);
            }
            Access::Property(property) => return self.follow_property(property, rest, target, machine),
            Access::Index(snippet) => return self.follow_index(snippet, links, target, machine),
            Access::Method(method) if target.value.holds_function(&method.name) => Err(machine.give_up(link.position)),
            Access::Method(method) => method.call(machine, target, arguments),
            Access::Call(body) => {
                let arguments = machine.stack[arguments].to_vec();
                machine.go_deeper(LEVELS, link.position)?;
                body.call(&arguments, machine).inspect(|_| machine.depth -= LEVELS)
            }
            Access::Callback(callback) => {
                let second = machine.stack[arguments].get(1).cloned().unwrap_or_default();
                callback.run(machine, target, second)
            }
        }?;
        if rest.is_empty() {
            return Ok(value);
        }
        let next = &mut Receiver { is_constant: target.value.may_hold_constants(), ..Receiver::new(&mut value) };
        let result = self.follow(rest, next, machine);
        target.was_lent = next.was_lent;
        value.discard();
        result
    }

    #[inline(always)]
    fn follow_property(
        &mut self,
        property: &Property,
        rest: &[Link],
        target: &mut Receiver,
        machine: &mut Machine,
    ) -> Flow {
        if rest.is_empty() && self.assignment.is_some() {
            return self.assign_property(property, target, machine);
        }
        let loans_before = property.come_to_site(machine);
        let mut value = property.getter.call(machine, target, 0..0)?;
        target.was_lent = false;
        if rest.is_empty() {
            return Ok(value);
        }
        let is_on_loan = property.site.is_some() && machine.context.borrow().loans.open.len() > loans_before;
        let next = &mut Receiver::new(&mut value);
        let result = self.follow(rest, next, machine)?;
        let was_lent = next.was_lent;
        if was_lent || is_on_loan {
            property.write_back(target, value, machine)?;
            // The interpreter stores a loan that Rhai has not written back, without a call.
            machine.operations -= i64::from(!was_lent);
        } else {
            value.discard();
        }
        target.was_lent = was_lent;
        Ok(result)
    }

    fn assign_property(&mut self, property: &Property, target: &mut Receiver, machine: &mut Machine) -> Flow {
        let Some(assignment) = self.assignment.take() else { return Ok(ScriptValue::Nothing) };
        property.come_to_site(machine);
        let mut value = match assignment.operator {
            Some(_) => property.getter.call(machine, target, 0..0)?,
            None => ScriptValue::Nothing,
        };
        assignment.make(machine, &mut value)?;
        property.set(target, value, machine)
    }

    fn follow_index(
        &mut self,
        snippet: &Snippet,
        links: &[Link],
        target: &mut Receiver,
        machine: &mut Machine,
    ) -> Flow {
        let (link, rest) = (&links[0], &links[1..]);
        let index = std::mem::take(&mut machine.stack[self.base + link.arguments.start]);
        match (&*target.value, &index) {
            (ScriptValue::Array(list), &ScriptValue::Int(index)) if let Some(place) = place_in(list, index) => {
                self.follow_item(Key::Place(place), links, target, machine)
            }
            (ScriptValue::Map(_), ScriptValue::Text(name)) => {
                self.follow_item(Key::Name(name.as_str()), links, target, machine)
            }
            _ => {
                let mut item = machine.evaluate(snippet, target.value, &index, link.position)?;
                if rest.is_empty() && self.assignment.is_none() {
                    return Ok(item);
                }
                let next = &mut Receiver::new(&mut item);
                let result = if rest.is_empty() { Ok(ScriptValue::Nothing) } else { self.follow(rest, next, machine) };
                // A change would have to go back into the text or number.
                if rest.is_empty() || next.was_lent { Err(machine.give_up(link.position)) } else { result }
            }
        }
    }

    fn follow_item(&mut self, key: Key, links: &[Link], target: &mut Receiver, machine: &mut Machine) -> Flow {
        let (link, rest) = (&links[0], &links[1..]);
        machine.operations += 1;
        let mut item = match (item_of(target.value, key), key) {
            (Some(item), _) => item.clone(),
            (None, _) if rest.is_empty() && self.assignment.is_some() => ScriptValue::Nothing,
            (None, Key::Name(name)) => {
                return Err(
                    machine.fail(EvalAltResult::ErrorPropertyNotFound(name.into(), link.position), link.position)
                );
            }
            (None, Key::Place(_)) => return Err(machine.give_up(link.position)),
        };
        let is_assigned_to = rest.is_empty() && self.assignment.is_some();
        let is_constant = target.is_constant || target.value.may_hold_constants();
        if is_assigned_to && is_constant {
            return Err(machine.give_up(link.position));
        }
        let is_taken_out = is_assigned_to || (link.may_be_changed && !is_constant && item.script_type().is_rhais());
        if is_taken_out {
            put_item(target.value, key, ScriptValue::Nothing);
        }
        let next = &mut Receiver { is_constant, ..Receiver::new(&mut item) };
        let result = match self.assignment.take_if(|_| is_assigned_to) {
            Some(assignment) => assignment.make(machine, next.value).map(|()| ScriptValue::Nothing),
            None if rest.is_empty() => return Ok(item),
            None => self.follow(rest, next, machine),
        }?;
        target.was_lent = is_assigned_to || next.was_lent;
        if is_taken_out {
            put_item(target.value, key, item);
            machine.check_size(target.value.size(), link.position)?;
        }
        Ok(result)
    }
}

impl Property {
    /// Tells the API whether a method follows, and gives the number of open loans.
    #[inline(always)]
    fn come_to_site(&self, machine: &Machine) -> usize {
        let loans = &mut machine.context.borrow_mut().loans;
        loans.site = self.site;
        loans.open.len()
    }

    fn write_back(&self, owner: &mut Receiver, value: ScriptValue, machine: &mut Machine) -> Flow<()> {
        if self.setter.body_for(owner.value, std::slice::from_ref(&value)).is_none() {
            // Rhai looks in vain for a setter, and then for an indexer.
            machine.operations += 2;
            return Ok(());
        }
        self.come_to_site(machine);
        self.set(owner, value, machine).map(drop)
    }

    fn set(&self, owner: &mut Receiver, value: ScriptValue, machine: &mut Machine) -> Flow {
        machine.stack.push(value);
        let top = machine.stack.len();
        let result = self.setter.call(machine, owner, top - 1..top);
        machine.stack.pop();
        result
    }
}

fn item_of<'a>(collection: &'a ScriptValue, key: Key) -> Option<&'a ScriptValue> {
    match (collection, key) {
        (ScriptValue::Array(list), Key::Place(place)) => list.items().get(place),
        (ScriptValue::Map(table), Key::Name(name)) => table.entries().get(name),
        _ => None,
    }
}

fn put_item(collection: &mut ScriptValue, key: Key, item: ScriptValue) {
    match (collection, key) {
        (ScriptValue::Array(list), Key::Place(place)) => _ = Rc::make_mut(list).replace(place, item),
        (ScriptValue::Map(table), Key::Name(name)) => _ = Rc::make_mut(table).insert(name, item),
        _ => {}
    }
}
