//! Calls of the functions that no script defines: the API's, by their declarations, and Rhai's own.

use std::ops::Range;
use std::rc::Rc;

use rhai::Position;

use super::machine::{Flow, Machine};
use super::scope::Compiler;
use super::standard;
use super::standard::Standard;
use crate::script::api::{Arguments, Body, Declaration, Form, HelperContext, Parameter};
use crate::script::context::ScriptContext;
use crate::script::value::{ScriptResult, ScriptType, ScriptValue};

/// One declaration of the API.
pub struct Overload {
    first: ScriptType,
    /// Empty when they all take anything.
    rest: &'static [Parameter],
    pub body: Body,
    pub changes_in_place: bool,
}

/// All that one name with one number of arguments can mean, at one place in a script.
pub struct Native {
    /// As Rhai has it.
    pub name: String,
    pub overloads: Vec<Overload>,
    standard: Option<Standard>,
    /// The `==` of a function that searches.
    equals: Option<Box<Native>>,
    pub position: Position,
}

/// What a method is called on.
pub struct Receiver<'a> {
    pub value: &'a mut ScriptValue,
    pub is_constant: bool,
    /// Whether a function took it by reference, after which Rhai writes it back to the property that it came from.
    pub was_lent: bool,
}

impl<'a> Receiver<'a> {
    #[inline(always)]
    pub fn new(value: &'a mut ScriptValue) -> Receiver<'a> {
        Receiver { value, is_constant: false, was_lent: false }
    }
}

impl Compiler<'_> {
    /// `Form::Function` stands for methods too, whose receiver counts among the `arguments`.
    pub fn native(&self, form: Form, name: &str, arguments: usize, position: Position) -> Native {
        let declarations = self.known.declarations.get(name).into_iter().flatten().filter(|declaration| {
            let has_form = declaration.form == form || (declaration.form, form) == (Form::Method, Form::Function);
            has_form && declaration.parameters.len() == arguments && !is_rhais_keyword(name)
        });
        let overloads = declarations.map(|declaration| {
            let rest = &declaration.parameters[1..];
            let takes_anything = rest.iter().all(|parameter| parameter.script_type == ScriptType::Any);
            let first = declaration.parameters[0].script_type;
            let rest = if takes_anything { &[] } else { rest };
            Overload { first, rest, body: self.body_of(declaration), changes_in_place: declaration.changes_in_place() }
        });
        let name = form.name_in_rhai(name);
        let standard = standard::find(&name, arguments);
        let searches = matches!(standard, Some(Standard::Searches(_)));
        let equals = searches.then(|| Box::new(self.native(Form::Operator, "==", 2, position)));
        Native { name, overloads: overloads.collect(), standard, equals, position }
    }

    fn body_of(&self, declaration: &Declaration) -> Body {
        let layer = self.layer;
        match declaration.body.clone() {
            Body::Game(body) if declaration.needs_caller => ScriptContext::body(move |context, arguments| {
                context.caller = layer;
                body(context, arguments)
            }),
            body => body,
        }
    }
}

impl Native {
    /// The body of the declaration that takes these arguments.
    #[inline(always)]
    pub fn body_for(&self, first: &ScriptValue, rest: &[ScriptValue]) -> Option<&Body> {
        let fits = |wanted: ScriptType, value: &ScriptValue| wanted == value.script_type() || wanted == ScriptType::Any;
        let takes_them = |overload: &&Overload| {
            fits(overload.first, first) && overload.rest.iter().zip(rest).all(|(it, value)| fits(it.script_type, value))
        };
        self.overloads.iter().find(takes_them).map(|overload| &overload.body)
    }

    /// Counts and checks a call of the API.
    #[inline(always)]
    pub fn conclude(&self, machine: &mut Machine, result: ScriptResult<ScriptValue>) -> Flow {
        machine.operations += 1;
        match result {
            Ok(value) if !value.has_size() => Ok(value),
            Ok(value) => machine.check_size(value.size(), self.position).map(|()| value),
            Err(error) => Err(machine.fail(error, self.position)),
        }
    }

    /// `rest` is where the further arguments are on the stack.
    #[inline(always)]
    pub fn call(&self, machine: &mut Machine, receiver: &mut Receiver, rest: Range<usize>) -> Flow {
        let arguments = &machine.stack[rest.clone()];
        let Some(Body::Game(body)) = self.body_for(receiver.value, arguments) else {
            return self.call_standard(machine, receiver, rest);
        };
        let result = body(&mut machine.context.borrow_mut(), Arguments::new(receiver.value, arguments));
        self.conclude(machine, result)
    }

    fn call_standard(&self, machine: &mut Machine, receiver: &mut Receiver, rest: Range<usize>) -> Flow {
        let arguments = &machine.stack[rest.clone()];
        let result = match (self.standard, &*receiver.value, &self.equals) {
            (Some(Standard::Reads(read)), value, _) => read(value, arguments),
            (Some(Standard::Changes(change)), ..) if !receiver.is_constant => change(receiver.value, arguments),
            (Some(Standard::Searches(report)), ScriptValue::Array(list), Some(equals)) => match &arguments[0] {
                // As text, it would be the name of a function.
                ScriptValue::Text(_) | ScriptValue::Other(_) if self.name == "index_of" => None,
                wanted => Some(report(equals.search(list.items(), &wanted.clone(), machine)?)),
            },
            (Some(Standard::Searches(_)), value, _) if self.name == "contains" => standard::holds(value, arguments),
            _ => None,
        };
        let Some(result) = result else { return self.call_helper(machine, receiver, rest) };
        machine.spend(1, self.position)?;
        receiver.was_lent =
            matches!(receiver.value, ScriptValue::Array(_) | ScriptValue::Map(_) | ScriptValue::Other(_));
        machine.check_size(receiver.value.size(), self.position)?;
        machine.check_size(result.size(), self.position).map(|()| result)
    }

    /// One that takes no closure, such as `pad`.
    fn call_helper(&self, machine: &mut Machine, receiver: &mut Receiver, rest: Range<usize>) -> Flow {
        let arguments = &machine.stack[rest.clone()];
        let (Some(Body::Helper(body)), false) = (self.body_for(receiver.value, arguments), receiver.is_constant) else {
            return self.call_in_rhai(machine, receiver, rest);
        };
        let mut call = |_: &ScriptValue, _: &[ScriptValue]| Err("there is no closure to call".into());
        let context = &mut HelperContext { call: &mut call, meter: machine.meter, setup: &machine.library.setup };
        let result = body(context, Arguments::new(receiver.value, arguments));
        let result = result.map_err(|error| machine.fail(error, self.position))?;
        receiver.was_lent = true;
        machine.spend(1, self.position)?;
        machine.check_size(receiver.value.size(), self.position).map(|()| result)
    }

    #[cold]
    fn call_in_rhai(&self, machine: &mut Machine, receiver: &mut Receiver, rest: Range<usize>) -> Flow {
        let first = receiver.value.to_dynamic();
        let first = if receiver.is_constant { first.into_read_only() } else { first };
        machine.count_conversion(receiver.value, self.position)?;
        let (result, mut first) = machine.call_rhais_own(&self.name, first, rest, self.position)?;
        // A function that takes its first argument by value leaves `()` in its place.
        receiver.was_lent = !first.is_nothing() && !is_rhais_keyword(&self.name);
        if receiver.was_lent {
            machine.check_size(first.size(), self.position)?;
            if let ScriptValue::Array(list) = &mut first {
                Rc::make_mut(list).may_hold_constants = receiver.value.may_hold_constants();
            }
            *receiver.value = first;
        }
        Ok(result)
    }
}

/// Rhai does more for these than call a function.
fn is_rhais_keyword(name: &str) -> bool {
    matches!(name, "print" | "debug" | "type_of")
}
