//! Makes the calls that are written `name(..)`, and answers calls of script functions from the call cache if it can.

use rhai::Position;

use super::code::Code;
use super::functions::FunctionId;
use super::native::{NativeCall, Receiver};
use super::vm::{Vm, VmResult};
use crate::script::cache::{CachedCall, CallKey, Logging, UncacheableReason};
use crate::script::value::ScriptValue;

/// A function is no longer cached by its arguments once it has had this many more misses than hits.
pub const MAX_CACHE_CREDIT: u32 = 1_024;

/// The compiled arguments of a call.
pub struct CallArguments {
    pub codes: Vec<Code>,
    /// The slot of the first argument, if that is a variable which a later argument may change. Rhai passes such a
    /// variable by reference, so the function sees the changed value.
    pub reread_slot: Option<usize>,
}

impl CallArguments {
    /// Evaluates the arguments onto the stack, and returns the index of the first.
    #[inline(always)]
    fn push(&self, vm: &mut Vm) -> VmResult<usize> {
        let base = vm.stack.len();
        for code in &self.codes {
            let value = code.run(vm)?;
            vm.stack.push(value);
        }
        if let Some(slot) = self.reread_slot {
            vm.stack[base] = vm.stack.local(slot).clone();
        }
        Ok(base)
    }

    pub fn into_script_call(self, id: FunctionId, position: Position) -> Code {
        Code::new(move |vm| {
            let base = self.push(vm)?;
            let result = match vm.env.profiler {
                None => call_cached(vm, id, base, position),
                Some(profiler) => profiler.time(id.index(), || call_cached(vm, id, base, position)),
            };
            vm.stack.truncate(base);
            result
        })
    }

    /// A call of a function that does nothing, which Rhai does not count. It bails out unless `accepts` the arguments.
    pub fn into_empty_call(self, accepts: fn(&[ScriptValue]) -> bool, position: Position) -> Code {
        Code::new(move |vm| {
            let base = self.push(vm)?;
            if !accepts(&vm.stack[base..]) {
                return Err(vm.bail_out(position));
            }
            vm.stack.truncate(base);
            Ok(ScriptValue::Nothing)
        })
    }

    /// A call of a native function. `first_slot` is the slot of the first argument, if that is a variable.
    pub fn into_native_call(self, native: NativeCall, first_slot: Option<usize>) -> Code {
        Code::new(move |vm| {
            let base = self.push(vm)?;
            let mut first = std::mem::take(&mut vm.stack[base]);
            let mut receiver = Receiver::new(&mut first);
            let result = native.call(vm, &mut receiver, base + 1..vm.stack.len())?;
            // Whether `push(list, 1)` changes the variable depends on whether a closure has captured it.
            if receiver.was_borrowed && first_slot.is_some_and(|slot| !first.is_identical(vm.stack.local(slot))) {
                return Err(vm.bail_out(native.position));
            }
            vm.stack.truncate(base);
            Ok(result)
        })
    }
}

/// Calls a script function whose arguments start at `base` on the stack, unless the cache has the result.
#[inline(always)]
fn call_cached(vm: &mut Vm, id: FunctionId, base: usize, position: Position) -> VmResult {
    let may_be_pure = vm.env.compiled.functions[id].cache_credit.get() > 0;
    if (may_be_pure || (vm.env.caches_by_reads && !vm.env.context.borrow().log.is_on()))
        && let Some(key) = CallKey::of(id.index(), vm.depth(), &vm.stack[base..])
    {
        return if may_be_pure {
            call_cached_by_arguments(vm, key, id, base, position)
        } else {
            call_cached_by_reads(vm, key, id, base, position)
        };
    }
    vm.run_function(id, base, position)
}

/// Calls a function that has never read the world, and whose result therefore depends on its arguments alone.
fn call_cached_by_arguments(vm: &mut Vm, key: CallKey, id: FunctionId, base: usize, position: Position) -> VmResult {
    let credit = &vm.env.compiled.functions[id].cache_credit;
    if let Some(cached) = vm.env.call_cache.find_by_arguments(key).cloned() {
        credit.set(MAX_CACHE_CREDIT.min(credit.get() + 1));
        return use_cached(vm, id, cached, position);
    }
    let touches_before = vm.env.context.borrow().log.touches();
    let spent = vm.operations_spent();
    let value = vm.run_function(id, base, position)?;
    match CachedCall::of(&value, vm.operations_spent() - spent) {
        Some(call) if vm.env.context.borrow().log.touches() == touches_before => {
            credit.set(credit.get().saturating_sub(1));
            vm.env.call_cache.insert_by_arguments(key, call);
        }
        _ => credit.set(0),
    }
    Ok(value)
}

/// Calls a function from a decision that cannot be cached as a whole. An earlier result is used if that call had the
/// same arguments, and its reads would give the same answers now.
fn call_cached_by_reads(vm: &mut Vm, key: CallKey, id: FunctionId, base: usize, position: Position) -> VmResult {
    let Some(tree) = vm.env.call_cache.tree_for(key) else { return vm.run_function(id, base, position) };
    let mut context = vm.env.context.borrow_mut();
    let mut random = context.random.clone();
    let found = vm.env.call_cache.by_reads.find(tree, &context.viewpoint(), &mut random, vm.env.meter).cloned();
    vm.env.call_cache.by_reads.count_lookups(tree, 1, found.is_some().into());
    if let Some(cached) = found {
        context.random = random;
        context.log.touch();
        drop(context);
        return use_cached(vm, id, cached, position);
    }
    let outer_state = context.log.state();
    context.log.begin(Logging::On);
    drop(context);
    let spent = vm.operations_spent();
    let value = vm.run_function(id, base, position)?;
    let call = CachedCall::of(&value, vm.operations_spent() - spent);
    let log = &mut vm.env.context.borrow_mut().log;
    match (log.reads(), call) {
        (Some(reads), Some(call)) => {
            let bytes = call.bytes;
            vm.env.call_cache.by_reads.insert(tree, reads, call, bytes)
        }
        _ => log.stop(UncacheableReason::HeavyValue),
    }
    if let (Some(profiler), Logging::Stopped(reason)) = (vm.env.profiler, log.state()) {
        profiler.record_uncacheable(id.index(), reason);
    }
    log.begin(outer_state);
    Ok(value)
}

/// Returns a cached result, and charges the operations that the original call cost.
#[inline]
fn use_cached(vm: &mut Vm, id: FunctionId, cached: CachedCall, position: Position) -> VmResult {
    if let Some(profiler) = vm.env.profiler {
        profiler.record_cache_hit(id.index());
    }
    vm.spend(cached.operations as i64, position).map(|()| cached.value)
}
