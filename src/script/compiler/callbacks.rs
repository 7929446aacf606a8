//! Compiles closures that are written straight into a method of an array, such as `filter` or `min_by`.

use rhai::{Expr, FnCallExpr, FnPtr, Position, Stmt};

use super::machine::{Block, Flow, Machine};
use super::natives::{Native, Receiver};
use super::scope::{Compiled, Compiler, unknown};
use super::standard::index_or_minus_one;
use crate::script::api::{Arguments, Body, Form, HelperContext};
use crate::script::into_script::IntoScript;
use crate::script::value::ScriptValue;

/// No fewer than Rhai takes to get from a method into its closure.
const LEVELS: usize = 3;

/// A closure as Rhai has parsed it.
pub struct Closure<'a> {
    name: String,
    /// The variables that it captures.
    pub captures: &'a [Expr],
}

impl Closure<'_> {
    pub fn of(expr: &Expr) -> Option<Closure<'_>> {
        let (pointer, captures) = match expr {
            Expr::Stmt(block) => match block.statements() {
                [Stmt::Share(_), Stmt::Expr(curry)] => match &**curry {
                    Expr::FnCall(curry, _) => curry.args.split_first()?,
                    _ => return None,
                },
                _ => return None,
            },
            _ => (expr, &[][..]),
        };
        let Expr::DynamicConstant(pointer, _) = pointer else { return None };
        Some(Closure { name: pointer.read_lock::<FnPtr>()?.fn_name().to_owned(), captures })
    }

    /// What Rhai counts for making it, besides the one operation of any argument.
    pub fn cost(&self) -> i64 {
        if self.captures.is_empty() { 0 } else { 4 + self.captures.len() as i64 }
    }
}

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
    /// One of the API's.
    Helper(Native),
}

/// A method together with its closure.
pub struct Callback {
    traversal: Traversal,
    /// The closure's parameters, as places in the frame.
    slots: Vec<usize>,
    body: Block,
    position: Position,
}

impl Compiler<'_> {
    /// The closure is the call's first argument.
    pub fn callback(&mut self, call: &FnCallExpr, closure: &Closure, position: Position) -> Compiled<Callback> {
        let known = self.known;
        let Some(source) = known.closures.get(closure.name.as_str()) else {
            return unknown("it names a function", position);
        };
        let parameters = &source.definition.params[closure.captures.len()..];
        let of_api = self.native(Form::Function, &call.name, 2, position);
        let traversal = match (call.name.as_str(), call.args.len(), parameters.len()) {
            ("filter", 1, 1 | 2) => Traversal::Filter,
            ("map", 1, 1 | 2) => Traversal::Map,
            ("find", 1, 1 | 2) => Traversal::Find,
            ("find_map", 1, 1 | 2) => Traversal::FindMap,
            ("index_of", 1, 1 | 2) => Traversal::IndexOf,
            ("some", 1, 1 | 2) => Traversal::Some,
            ("all", 1, 1 | 2) => Traversal::All,
            ("reduce", 1 | 2, 2 | 3) => Traversal::Reduce,
            (_, 1, _) if matches!(&of_api.overloads[..], [only] if matches!(only.body, Body::Helper(_))) => {
                Traversal::Helper(of_api)
            }
            (name, ..) => return unknown(format!("it passes this closure to `{name}`"), position),
        };
        let assignments = self.assignments;
        let was_in_closure = std::mem::replace(&mut self.is_in_closure, true);
        let callback = self.in_scope(|compiler| {
            let slots = parameters.iter().map(|name| compiler.declare(name, false)).collect();
            Ok(Callback { traversal, slots, body: compiler.block(&source.statements)?, position })
        });
        self.assignments = assignments;
        self.is_in_closure = was_in_closure;
        callback
    }
}

impl Callback {
    /// `second` is the argument after the closure, or `()`.
    pub fn run(&self, machine: &mut Machine, receiver: &mut Receiver, second: ScriptValue) -> Flow {
        machine.operations += 1;
        machine.go_deeper(LEVELS, self.position)?;
        let result = match (&self.traversal, &*receiver.value) {
            (Traversal::Helper(native), ScriptValue::Array(_)) => self.help(native, machine, receiver),
            (_, ScriptValue::Array(list)) => {
                receiver.was_lent = true;
                self.traverse(list.items(), second, machine)
            }
            _ => Err(machine.give_up(self.position)),
        }?;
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

    /// Rhai offers the closure ever more arguments until it takes them, and counts each try.
    #[inline(always)]
    fn visit(&self, total: Option<ScriptValue>, item: &ScriptValue, place: usize, machine: &mut Machine) -> Flow {
        let mut slots = &self.slots[..];
        if let Some(total) = total {
            *machine.local(slots[0]) = total;
            slots = &slots[1..];
        }
        *machine.local(slots[0]) = item.clone();
        if let Some(&slot) = slots.get(1) {
            *machine.local(slot) = ScriptValue::Int(place as i64);
        }
        self.enter(1 + slots.len() as i64, machine)
    }

    #[inline(always)]
    fn enter(&self, operations: i64, machine: &mut Machine) -> Flow {
        machine.spend(operations, self.position)?;
        let height = machine.stack.len();
        let result = machine.run_body(&self.body);
        // A `return` may have come from among the arguments of a call.
        machine.stack.truncate(height);
        result
    }

    fn help(&self, native: &Native, machine: &mut Machine, receiver: &mut Receiver) -> Flow {
        let overload = &native.overloads[0];
        let (Body::Helper(body), false) = (&overload.body, overload.changes_in_place && receiver.is_constant) else {
            return Err(machine.give_up(self.position));
        };
        receiver.was_lent = overload.changes_in_place;
        let (meter, setup) = (machine.meter, &machine.library.setup);
        let mut call = |_: &ScriptValue, arguments: &[ScriptValue]| {
            if arguments.len() != self.slots.len() {
                return Err("this closure has the wrong number of parameters".into());
            }
            for (&slot, argument) in self.slots.iter().zip(arguments) {
                *machine.local(slot) = argument.clone();
            }
            // The machine has already noted the setback.
            self.enter(1, machine).map_err(|_| "the closure gave up".into())
        };
        let context = &mut HelperContext { call: &mut call, meter, setup };
        let result = body(context, Arguments::new(receiver.value, &[ScriptValue::Nothing]));
        result.map_err(|error| machine.fail(error, self.position))
    }
}
