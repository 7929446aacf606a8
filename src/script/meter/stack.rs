//! Provides the native stack for scripts. The deepest recursion that the limits allow overflows a normal thread.

use crate::limits;

/// Room for the frames between an outer call of `with_stack` and an inner one.
const SPARE_BYTES: usize = 2 * limits::MIB;

/// Runs `work` with enough stack for any script, on a new stack if this one is too small.
///
/// Every call of a script goes through here. A new stack takes time, and Windows commits all of it, so a host calls
/// this once around all its ticks, or runs them on a thread that has a stack of `SCRIPT_STACK_BYTES` from the start.
#[cfg(not(target_family = "wasm"))]
#[inline]
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(limits::SCRIPT_STACK_BYTES - SPARE_BYTES, limits::SCRIPT_STACK_BYTES, work)
}

/// Whether the stack is nearly full. Each limit on depth fits the stack by itself, but not all of them together.
#[cfg(not(target_family = "wasm"))]
pub fn is_stack_short() -> bool {
    stacker::remaining_stack().is_some_and(|left| left < limits::SCRIPT_STACK_BYTES / 8)
}

/// A browser's stack can be neither grown nor measured. The page catches an overflow.
#[cfg(target_family = "wasm")]
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_family = "wasm")]
pub fn is_stack_short() -> bool {
    false
}
