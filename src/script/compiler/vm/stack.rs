//! The stack that holds the variables and arguments of compiled code.

use std::ops::{Deref, DerefMut, Range};

use crate::script::value::ScriptValue;

/// A frame for each running function, followed by the arguments that the function is evaluating for a call. A *slot* is
/// an index within a frame, and the first slots are the parameters. `stack[index]` counts from the bottom.
pub struct ValueStack {
    values: Vec<ScriptValue>,
    /// The index at which the innermost frame starts.
    frame: usize,
}

impl ValueStack {
    /// Starts a stack with the arguments of the first call, in the memory of an empty `buffer`.
    #[inline(always)]
    pub fn new(mut buffer: Vec<ScriptValue>, arguments: &[ScriptValue]) -> ValueStack {
        buffer.extend(arguments.iter().map(ScriptValue::copy));
        ValueStack { values: buffer, frame: 0 }
    }

    /// Empties the stack, and returns its memory for the next one.
    #[inline(always)]
    pub fn into_buffer(mut self) -> Vec<ScriptValue> {
        self.truncate(0);
        self.values
    }

    /// Starts a frame at `base`, where its arguments already are. Returns the outer frame, for `leave_frame`.
    #[inline(always)]
    pub fn enter_frame(&mut self, base: usize, variable_slots: Range<usize>) -> usize {
        for _ in variable_slots {
            self.values.push(ScriptValue::Nothing);
        }
        std::mem::replace(&mut self.frame, base)
    }

    #[inline(always)]
    pub fn leave_frame(&mut self, outer_frame: usize) {
        self.frame = outer_frame;
    }

    #[inline(always)]
    pub fn local(&mut self, slot: usize) -> &mut ScriptValue {
        &mut self.values[self.frame + slot]
    }

    #[inline(always)]
    pub fn set_local(&mut self, slot: usize, value: ScriptValue) {
        std::mem::replace(self.local(slot), value).discard();
    }

    #[inline(always)]
    pub fn push(&mut self, value: ScriptValue) {
        self.values.push(value);
    }

    /// Pops values until `height` are left.
    #[inline(always)]
    pub fn truncate(&mut self, height: usize) {
        while self.values.len() > height {
            self.values.pop().into_iter().for_each(ScriptValue::discard);
        }
    }
}

impl Deref for ValueStack {
    type Target = [ScriptValue];

    #[inline(always)]
    fn deref(&self) -> &[ScriptValue] {
        &self.values
    }
}

impl DerefMut for ValueStack {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [ScriptValue] {
        &mut self.values
    }
}
