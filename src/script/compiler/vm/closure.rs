//! Runs a script's closures, and the array methods that take one, such as `filter` and `min_by`.

use std::rc::Rc;

use rhai::Position;

use super::code::CodeBlock;
use super::native::{Overload, Receiver};
use super::standard::index_or_minus_one;
use super::vm::{Vm, VmResult};
use crate::script::api::{ApiBody, Arguments, HelperContext};
use crate::script::value::{IntoScript, ScriptArray, ScriptValue};

/// The call depth that calling a closure adds: no less than Rhai takes to get from a method into its closure.
pub const CLOSURE_DEPTH: usize = 3;

/// A compiled closure. It runs in the frame of the function around it, which is how it captures variables.
pub struct ClosureBody {
    pub parameter_slots: Vec<usize>,
    pub this_slot: usize,
    pub block: CodeBlock,
    pub position: Position,
}

impl ClosureBody {
    /// Runs the closure once its parameters are set. Rhai offers a closure more and more arguments until it accepts
    /// them, and counts an operation for each of those `attempts`.
    #[inline(always)]
    fn run(&self, attempts: i64, vm: &mut Vm) -> VmResult {
        vm.spend(attempts, self.position)?;
        let height = vm.stack.len();
        let result = vm.run_body(&self.block);
        // A `return` may have come from among the arguments of a call, and left the earlier ones on the stack.
        vm.stack.truncate(height);
        result
    }

    pub fn call(&self, arguments: &[ScriptValue], vm: &mut Vm) -> VmResult {
        if arguments.len() != self.parameter_slots.len() {
            return Err(vm.bail_out(self.position));
        }
        for (&slot, argument) in self.parameter_slots.iter().zip(arguments) {
            vm.stack.set_local(slot, argument.clone());
        }
        self.run(1, vm)
    }
}

/// An array method that takes a closure.
pub enum ArrayMethod {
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
    /// A method that the script API declares, such as `min_by`. The others are Rhai's.
    Helper(Overload),
}

/// A call of an array method together with its closure, such as `.filter(|n| n > 0)`.
pub struct ClosureMethod {
    pub method: ArrayMethod,
    pub closure: ClosureBody,
    pub position: Position,
}

impl ClosureMethod {
    /// Calls the method. `initial` is the second argument of `reduce`, or `()`.
    pub fn run(&self, vm: &mut Vm, receiver: &mut Receiver, initial: ScriptValue) -> VmResult {
        vm.count(1);
        vm.enter_call(CLOSURE_DEPTH, self.position)?;
        receiver.was_borrowed = true;
        let result = match (&self.method, &mut *receiver.value) {
            (ArrayMethod::Helper(overload), ScriptValue::Array(_)) => self.call_helper(overload, vm, receiver),
            (ArrayMethod::Retain | ArrayMethod::ForEach, _) if receiver.is_constant => Err(vm.bail_out(self.position)),
            (ArrayMethod::Retain, ScriptValue::Array(list)) => self.retain(Rc::make_mut(list), vm),
            (ArrayMethod::ForEach, ScriptValue::Array(list)) => self.for_each(Rc::make_mut(list), vm),
            (_, ScriptValue::Array(list)) => self.scan(list.items(), initial, vm),
            _ => Err(vm.bail_out(self.position)),
        }?;
        vm.check_size(receiver.value.size(), self.position)?;
        vm.leave_call(CLOSURE_DEPTH);
        vm.check_size(result.size(), self.position).map(|()| result)
    }

    /// Runs one of Rhai's methods that only read the array.
    fn scan(&self, items: &[ScriptValue], mut total: ScriptValue, vm: &mut Vm) -> VmResult {
        let mut results = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let so_far = if let ArrayMethod::Reduce = self.method { Some(std::mem::take(&mut total)) } else { None };
            let answer = self.visit(so_far, item, index, vm)?;
            match self.method {
                ArrayMethod::Filter if answer.is_true() => {
                    results.reserve_exact(if results.is_empty() { items.len().min(16) } else { 0 });
                    results.push(item.clone());
                }
                ArrayMethod::Map => results.push(answer),
                ArrayMethod::Find if answer.is_true() => return Ok(item.clone()),
                ArrayMethod::FindMap if !answer.is_nothing() => return Ok(answer),
                ArrayMethod::IndexOf if answer.is_true() => return Ok(index_or_minus_one(Some(index))),
                ArrayMethod::Some if answer.is_true() => return Ok(true.into_script()),
                ArrayMethod::All if !answer.is_true() => return Ok(false.into_script()),
                ArrayMethod::Reduce => total = answer,
                _ => {}
            }
        }
        Ok(match self.method {
            ArrayMethod::Filter | ArrayMethod::Map => results.into(),
            ArrayMethod::IndexOf => index_or_minus_one(None),
            ArrayMethod::Some => false.into_script(),
            ArrayMethod::All => true.into_script(),
            _ => total,
        })
    }

    /// Runs `retain`, which returns the items that it removes.
    fn retain(&self, list: &mut ScriptArray, vm: &mut Vm) -> VmResult {
        let (mut kept, mut removed) = (Vec::new(), Vec::new());
        for (index, item) in list.items().iter().enumerate() {
            let is_kept = self.visit(None, item, index, vm)?.is_true();
            if is_kept { kept.push(item.clone()) } else { removed.push(item.clone()) }
        }
        list.set_items(kept);
        Ok(removed.into())
    }

    /// Runs `for_each`, whose closure gets the item as `this`, and its index as an optional parameter.
    fn for_each(&self, list: &mut ScriptArray, vm: &mut Vm) -> VmResult {
        if list.may_hold_constants {
            return Err(vm.bail_out(self.position));
        }
        for index in 0..list.items().len() {
            vm.stack.set_local(self.closure.this_slot, list.replace(index, ScriptValue::Nothing));
            if let Some(&slot) = self.closure.parameter_slots.first() {
                vm.stack.set_local(slot, index.into_script());
            }
            self.closure.run(1 + self.closure.parameter_slots.len() as i64, vm)?;
            list.replace(index, std::mem::take(vm.stack.local(self.closure.this_slot)));
        }
        Ok(ScriptValue::Nothing)
    }

    /// Calls the closure with the `total` of a `reduce`, if any, then the item, and then the index if it takes one.
    #[inline(always)]
    fn visit(&self, total: Option<ScriptValue>, item: &ScriptValue, index: usize, vm: &mut Vm) -> VmResult {
        let mut slots = &self.closure.parameter_slots[..];
        if let Some(total) = total {
            vm.stack.set_local(slots[0], total);
            slots = &slots[1..];
        }
        vm.stack.set_local(slots[0], item.copy());
        if let Some(&slot) = slots.get(1) {
            vm.stack.set_local(slot, ScriptValue::Int(index as i64));
        }
        self.closure.run(1 + slots.len() as i64, vm)
    }

    fn call_helper(&self, overload: &Overload, vm: &mut Vm, receiver: &mut Receiver) -> VmResult {
        let (ApiBody::Helper(body), false) = (&overload.body, overload.changes_in_place && receiver.is_constant) else {
            return Err(vm.bail_out(self.position));
        };
        receiver.was_borrowed = overload.changes_in_place;
        let (meter, setup) = (vm.env.meter, &vm.env.compiled.setup);
        // This error only stops the helper. The `Vm` has already recorded the real bailout.
        let mut call = |_: &ScriptValue, arguments: &[ScriptValue]| {
            self.closure.call(arguments, vm).map_err(|_| "the closure bailed out".into())
        };
        let context = &mut HelperContext { call: &mut call, meter, setup };
        let result = body(context, Arguments::new(receiver.value, &[ScriptValue::Nothing]));
        result.map_err(|error| vm.fail(error, self.position))
    }
}
