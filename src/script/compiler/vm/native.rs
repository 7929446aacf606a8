//! Calls *native* functions, which are those that no script defines: the script API's and Rhai's own.

use std::ops::Range;
use std::rc::Rc;

use rhai::Position;

use super::standard::StandardFunction;
use super::vm::{Vm, VmResult};
use super::{operator, rhai_fallback, standard};
use crate::script::api::{ApiBody, Arguments, Declaration, Form, HelperContext, Parameter};
use crate::script::value::{ScriptResult, ScriptType, ScriptValue};
use crate::source::LayerId;

/// The value that a method is called on, or the first argument of a function.
pub struct Receiver<'a> {
    pub value: &'a mut ScriptValue,
    pub is_constant: bool,
    /// Whether a function took the value by reference. Rhai then assumes that it has changed, and writes it back to
    /// the property that it came from.
    pub was_borrowed: bool,
}

impl<'a> Receiver<'a> {
    #[inline(always)]
    pub fn new(value: &'a mut ScriptValue) -> Receiver<'a> {
        Receiver { value, is_constant: false, was_borrowed: false }
    }
}

/// A declaration of the script API, prepared for calls from one layer.
#[derive(Clone)]
pub struct Overload {
    first: ScriptType,
    /// The parameters after the first. It is left empty if they all accept any type.
    rest: &'static [Parameter],
    pub body: ApiBody,
    pub changes_in_place: bool,
}

impl Overload {
    pub fn new(declaration: &Declaration, caller: LayerId) -> Overload {
        let body = match declaration.body.clone() {
            ApiBody::Game(body) if declaration.needs_caller => ApiBody::game(move |context, arguments| {
                context.caller = caller;
                body(context, arguments)
            }),
            body => body,
        };
        let (first, rest) = (declaration.parameters[0].script_type, &declaration.parameters[1..]);
        let rest = if rest.iter().all(|parameter| parameter.script_type == ScriptType::Any) { &[] } else { rest };
        Overload { first, rest, body, changes_in_place: declaration.changes_in_place() }
    }
}

/// One call of a native function in a script. The types of the arguments decide what runs. The candidates are, in
/// order: an API function, a function in `standard.rs`, an API helper, and Rhai's own function.
pub struct NativeCall {
    /// The name that Rhai has for the function, such as `get$len` for a property.
    pub name: String,
    overloads: Vec<Overload>,
    standard: Option<StandardFunction>,
    /// The `==` with which `contains` and `index_of` compare items.
    equals: Option<Box<NativeCall>>,
    pub position: Position,
}

impl NativeCall {
    /// Prepares a call. `find_overloads` gives the API's declarations for a form, a name and an arity.
    pub fn new(
        form: Form,
        name: &str,
        arity: usize,
        position: Position,
        find_overloads: &impl Fn(Form, &str, usize) -> Vec<Overload>,
    ) -> NativeCall {
        let overloads = if is_rhai_keyword(name) { Vec::new() } else { find_overloads(form, name, arity) };
        let name = form.name_in_rhai(name);
        let standard = standard::find(&name, arity);
        let mut equals = None;
        if let Some(StandardFunction::Searches(_)) = standard {
            equals = Some(Box::new(NativeCall::new(Form::Operator, "==", 2, position, find_overloads)));
        }
        NativeCall { name, overloads, standard, equals, position }
    }

    /// The body of the API declaration that accepts these arguments.
    #[inline(always)]
    pub fn body_for(&self, first: &ScriptValue, rest: &[ScriptValue]) -> Option<&ApiBody> {
        let fits = |wanted: ScriptType, value: &ScriptValue| wanted == value.script_type() || wanted == ScriptType::Any;
        let accepts = |overload: &&Overload| {
            fits(overload.first, first)
                && overload.rest.iter().zip(rest).all(|(parameter, value)| fits(parameter.script_type, value))
        };
        self.overloads.iter().find(accepts).map(|overload| &overload.body)
    }

    /// Calls the function. `rest` is the range of the stack that holds the arguments after the receiver.
    #[inline(always)]
    pub fn call(&self, vm: &mut Vm, receiver: &mut Receiver, rest: Range<usize>) -> VmResult {
        let arguments = &vm.stack[rest.clone()];
        let Some(ApiBody::Game(body)) = self.body_for(receiver.value, arguments) else {
            return self.call_standard(vm, receiver, rest);
        };
        let result = body(&mut vm.env.context.borrow_mut(), Arguments::new(receiver.value, arguments));
        self.finish_api_call(vm, result)
    }

    /// Calls a function of two arguments, such as a setter, whose second argument is not yet on the stack.
    #[inline]
    pub fn call_with(&self, vm: &mut Vm, receiver: &mut Receiver, argument: ScriptValue) -> VmResult {
        let base = vm.stack.len();
        vm.stack.push(argument);
        let result = self.call(vm, receiver, base..base + 1);
        vm.stack.truncate(base);
        result
    }

    /// Calls an operator of the API. Returns `None` if the API has none for these types.
    #[inline]
    pub fn call_api_operator(&self, vm: &mut Vm, left: &mut ScriptValue, right: &ScriptValue) -> Option<VmResult> {
        let right = std::slice::from_ref(right);
        let ApiBody::Game(body) = self.body_for(left, right)? else { return None };
        let result = body(&mut vm.env.context.borrow_mut(), Arguments::new(left, right));
        Some(self.finish_api_call(vm, result))
    }

    /// Counts a call of the API, and checks its result.
    #[inline(always)]
    fn finish_api_call(&self, vm: &mut Vm, result: ScriptResult<ScriptValue>) -> VmResult {
        vm.count(1);
        match result {
            Ok(value) if !value.has_size() => Ok(value),
            Ok(value) => vm.check_size(value.size(), self.position).map(|()| value),
            Err(error) => Err(vm.fail(error, self.position)),
        }
    }

    fn call_standard(&self, vm: &mut Vm, receiver: &mut Receiver, rest: Range<usize>) -> VmResult {
        use StandardFunction::{Changes, Reads, Searches};
        let arguments = &vm.stack[rest.clone()];
        let result = match (self.standard, &*receiver.value, &self.equals) {
            (Some(Reads(read)), value, _) => read(value, arguments),
            (Some(Changes(change)), ..) if !receiver.is_constant => change(receiver.value, arguments),
            (Some(Searches(to_result)), ScriptValue::Array(list), Some(equals)) => match &arguments[0] {
                // Rhai's `index_of` takes text as the name of a function to test the items with.
                ScriptValue::Text(_) | ScriptValue::Other(_) if self.name == "index_of" => None,
                wanted => Some(to_result(operator::index_of(equals, list, &wanted.clone(), vm)?)),
            },
            (Some(Searches(_)), value, _) if self.name == "contains" => standard::contains(value, arguments),
            _ => None,
        };
        let Some(result) = result else { return self.call_helper(vm, receiver, rest) };
        vm.spend(1, self.position)?;
        receiver.was_borrowed =
            matches!(receiver.value, ScriptValue::Array(_) | ScriptValue::Map(_) | ScriptValue::Other(_));
        vm.check_size(receiver.value.size(), self.position)?;
        vm.check_size(result.size(), self.position).map(|()| result)
    }

    /// Calls an API helper that takes no closure, such as `pad`. `ClosureMethod` calls the others.
    fn call_helper(&self, vm: &mut Vm, receiver: &mut Receiver, rest: Range<usize>) -> VmResult {
        let arguments = &vm.stack[rest.clone()];
        let body = match self.body_for(receiver.value, arguments) {
            Some(ApiBody::Helper(body)) if !receiver.is_constant => body,
            _ => return self.call_in_rhai(vm, receiver, rest),
        };
        let mut call = |_: &ScriptValue, _: &[ScriptValue]| Err("there is no closure to call".into());
        let context = &mut HelperContext { call: &mut call, meter: vm.env.meter, setup: &vm.env.compiled.setup };
        let result = body(context, Arguments::new(receiver.value, arguments));
        let result = result.map_err(|error| vm.fail(error, self.position))?;
        receiver.was_borrowed = true;
        vm.spend(1, self.position)?;
        vm.check_size(receiver.value.size(), self.position).map(|()| result)
    }

    #[cold]
    fn call_in_rhai(&self, vm: &mut Vm, receiver: &mut Receiver, rest: Range<usize>) -> VmResult {
        let first = receiver.value.to_dynamic();
        let mut first = if receiver.is_constant { first.into_read_only() } else { first };
        vm.count_conversion(receiver.value, self.position)?;
        let result = rhai_fallback::call_native(vm, &self.name, &mut first, rest, self.position)?;
        let mut first = ScriptValue::from(&first);
        // A function that takes its first argument by value leaves `()` in its place.
        receiver.was_borrowed = !first.is_nothing() && !is_rhai_keyword(&self.name);
        if receiver.was_borrowed {
            vm.check_size(first.size(), self.position)?;
            if let ScriptValue::Array(list) = &mut first {
                Rc::make_mut(list).may_hold_constants = receiver.value.may_hold_constants();
            }
            *receiver.value = first;
        }
        Ok(result)
    }
}

/// Whether Rhai does more for this name than call a function, so that the call must always go through Rhai.
fn is_rhai_keyword(name: &str) -> bool {
    matches!(name, "print" | "debug" | "type_of")
}
