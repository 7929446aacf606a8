//! The methods of arrays that take a closure, such as `filter` and `min_by`.

use std::rc::Rc;

use rhai::{FnCallExpr, Position};

use super::closures::{ClosureBody, LEVELS};
use super::machine::{Flow, Machine};
use super::natives::{Native, Receiver};
use super::scope::{Closure, Compiled, Compiler, unknown};
use super::standard::index_or_minus_one;
use crate::script::api::{Arguments, Body, Form, HelperContext};
use crate::script::value::{IntoScript, List, ScriptValue};

/// What a method does with its closure.
enum Traversal {
    Filter,
    Map,
    Find,
    FindMap,
    IndexOf,
    Some,
    All,
    Reduce,
    Retain,
    ForEach,
    /// One of the API's.
    Helper(Native),
}

/// A method together with its closure.
pub struct Callback {
    traversal: Traversal,
    body: ClosureBody,
    position: Position,
}

impl Compiler<'_> {
    /// The closure is the call's first argument.
    pub fn callback(&mut self, call: &FnCallExpr, closure: &Closure, position: Position) -> Compiled<Callback> {
        let body = self.closure_body(closure, call.name == "for_each", position)?;
        let of_api = self.native(Form::Function, &call.name, 2, position);
        let traversal = match (call.name.as_str(), call.args.len(), body.slots.len()) {
            ("filter", 1, 1 | 2) => Traversal::Filter,
            ("map", 1, 1 | 2) => Traversal::Map,
            ("find", 1, 1 | 2) => Traversal::Find,
            ("find_map", 1, 1 | 2) => Traversal::FindMap,
            ("index_of", 1, 1 | 2) => Traversal::IndexOf,
            ("some", 1, 1 | 2) => Traversal::Some,
            ("all", 1, 1 | 2) => Traversal::All,
            ("reduce", 1 | 2, 2 | 3) => Traversal::Reduce,
            ("retain", 1, 1 | 2) => Traversal::Retain,
            ("for_each", 1, 0 | 1) => Traversal::ForEach,
            (_, 1, _) if matches!(&of_api.overloads[..], [only] if matches!(only.body, Body::Helper(_))) => {
                Traversal::Helper(of_api)
            }
            (name, ..) => return unknown(format!("it passes this closure to `{name}`"), position),
        };
        Ok(Callback { traversal, body, position })
    }
}

impl Callback {
    /// `second` is the argument after the closure, or `()`.
    pub fn run(&self, machine: &mut Machine, receiver: &mut Receiver, second: ScriptValue) -> Flow {
        machine.operations += 1;
        machine.go_deeper(LEVELS, self.position)?;
        receiver.was_lent = true;
        let result = match (&self.traversal, &mut *receiver.value) {
            (Traversal::Helper(native), ScriptValue::Array(_)) => self.help(native, machine, receiver),
            (Traversal::Retain | Traversal::ForEach, _) if receiver.is_constant => Err(machine.give_up(self.position)),
            (Traversal::Retain, ScriptValue::Array(list)) => self.retain(Rc::make_mut(list), machine),
            (Traversal::ForEach, ScriptValue::Array(list)) => self.for_each(Rc::make_mut(list), machine),
            (_, ScriptValue::Array(list)) => self.traverse(list.items(), second, machine),
            _ => Err(machine.give_up(self.position)),
        }?;
        machine.check_size(receiver.value.size(), self.position)?;
        machine.depth -= LEVELS;
        machine.check_size(result.size(), self.position).map(|()| result)
    }

    fn traverse(&self, items: &[ScriptValue], first_total: ScriptValue, machine: &mut Machine) -> Flow {
        let mut results = Vec::new();
        let mut total = first_total;
        for (place, item) in items.iter().enumerate() {
            let so_far = matches!(self.traversal, Traversal::Reduce).then(|| std::mem::take(&mut total));
            let answer = self.visit(so_far, item, place, machine)?;
            match self.traversal {
                Traversal::Filter if answer.is_true() => {
                    results.reserve_exact(if results.is_empty() { items.len().min(16) } else { 0 });
                    results.push(item.clone());
                }
                Traversal::Map => results.push(answer),
                Traversal::Find if answer.is_true() => return Ok(item.clone()),
                Traversal::FindMap if !answer.is_nothing() => return Ok(answer),
                Traversal::IndexOf if answer.is_true() => return Ok(index_or_minus_one(Some(place))),
                Traversal::Some if answer.is_true() => return Ok(true.into_script()),
                Traversal::All if !answer.is_true() => return Ok(false.into_script()),
                Traversal::Reduce => total = answer,
                _ => {}
            }
        }
        Ok(match self.traversal {
            Traversal::Filter | Traversal::Map => results.into(),
            Traversal::IndexOf => index_or_minus_one(None),
            Traversal::Some => false.into_script(),
            Traversal::All => true.into_script(),
            _ => total,
        })
    }

    /// Gives the items that it drops.
    fn retain(&self, list: &mut List, machine: &mut Machine) -> Flow {
        let (mut kept, mut dropped) = (Vec::new(), Vec::new());
        for (place, item) in list.items().iter().enumerate() {
            if self.visit(None, item, place, machine)?.is_true() { &mut kept } else { &mut dropped }.push(item.clone());
        }
        list.set_items(kept);
        Ok(dropped.into())
    }

    /// The closure has the item as `this`, and may take its place.
    fn for_each(&self, list: &mut List, machine: &mut Machine) -> Flow {
        if list.may_hold_constants {
            return Err(machine.give_up(self.position));
        }
        for place in 0..list.items().len() {
            machine.set_local(self.body.this, list.replace(place, ScriptValue::Nothing));
            if let Some(&slot) = self.body.slots.first() {
                machine.set_local(slot, place.into_script());
            }
            self.body.enter(1 + self.body.slots.len() as i64, machine)?;
            list.replace(place, std::mem::take(machine.local(self.body.this)));
        }
        Ok(ScriptValue::Nothing)
    }

    /// Rhai offers the closure ever more arguments until it takes them, and counts each try.
    #[inline(always)]
    fn visit(&self, total: Option<ScriptValue>, item: &ScriptValue, place: usize, machine: &mut Machine) -> Flow {
        let mut slots = &self.body.slots[..];
        if let Some(total) = total {
            machine.set_local(slots[0], total);
            slots = &slots[1..];
        }
        machine.set_local(slots[0], item.copy());
        if let Some(&slot) = slots.get(1) {
            machine.set_local(slot, ScriptValue::Int(place as i64));
        }
        self.body.enter(1 + slots.len() as i64, machine)
    }

    fn help(&self, native: &Native, machine: &mut Machine, receiver: &mut Receiver) -> Flow {
        let overload = &native.overloads[0];
        let (Body::Helper(body), false) = (&overload.body, overload.changes_in_place && receiver.is_constant) else {
            return Err(machine.give_up(self.position));
        };
        receiver.was_lent = overload.changes_in_place;
        let (meter, setup) = (machine.meter, &machine.library.setup);
        let mut call = |_: &ScriptValue, arguments: &[ScriptValue]| {
            // The machine has already noted the setback.
            self.body.call(arguments, machine).map_err(|_| "the closure gave up".into())
        };
        let context = &mut HelperContext { call: &mut call, meter, setup };
        let result = body(context, Arguments::new(receiver.value, &[ScriptValue::Nothing]));
        result.map_err(|error| machine.fail(error, self.position))
    }
}
