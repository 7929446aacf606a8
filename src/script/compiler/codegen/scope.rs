//! The variables that are in scope while one function is compiled, with their slots and what closures capture.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::script::value::ScriptValue;

/// What a variable's name stands for.
#[derive(Clone)]
pub enum Resolved {
    /// The variable in this slot of the frame.
    Local(usize),
    /// A `const` inside the function, in this slot of the frame.
    LocalConstant(usize),
    /// A top-level constant.
    Constant(ScriptValue),
    /// A variable that holds a closure. It has no value at run time, because the closure is compiled at each use.
    Closure(Rc<ClosureInfo>),
    /// An undefined name, which is an error only if it is evaluated.
    Missing,
}

/// A closure in a script, and what it captures.
pub struct ClosureInfo {
    /// The name of the function that Rhai's parser has made of the closure.
    pub name: String,
    pub captures: Vec<Capture>,
    /// The names of the `captures`, and of everything that the closures among them capture in turn.
    pub transitive_captures: BTreeSet<String>,
}

pub struct Capture {
    pub name: String,
    /// The variable's slot, or `None` for a top-level constant.
    pub slot: Option<usize>,
    /// Whether Rhai may give the closure a copy, which a later assignment to the variable would not change.
    pub may_be_copied: bool,
}

/// The local variables of one function. Those of its closures get slots in the same frame.
#[derive(Default)]
pub struct FunctionScope {
    /// The variables in scope, indexed by slot.
    locals: Vec<(String, Resolved)>,
    frame_size: usize,
    assignments: usize,
    /// For each closure that is being compiled, the value of `assignments` at its start.
    open_closures: Vec<usize>,
    closure_uses: usize,
}

impl FunctionScope {
    /// Declares a variable in the next slot, and returns that slot. `resolved` gets the slot too.
    pub fn declare(&mut self, name: &str, resolved: impl FnOnce(usize) -> Resolved) -> usize {
        let slot = self.next_slot();
        self.locals.push((name.to_owned(), resolved(slot)));
        self.frame_size = self.frame_size.max(self.locals.len());
        slot
    }

    pub fn next_slot(&self) -> usize {
        self.locals.len()
    }

    pub fn free_slots_from(&mut self, first_slot: usize) {
        self.locals.truncate(first_slot);
    }

    /// The highest number of slots that have been in use at once.
    pub fn frame_size(&self) -> usize {
        self.frame_size
    }

    pub fn slot_of(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|(local, _)| local == name)
    }

    pub fn find(&self, name: &str) -> Option<&Resolved> {
        self.slot_of(name).map(|slot| &self.locals[slot].1)
    }

    /// Whether a closure that is in a variable may hold a copy of the variable in `slot`.
    pub fn may_be_copied(&self, slot: usize) -> bool {
        let is_copy = |capture: &Capture| capture.slot == Some(slot) && capture.may_be_copied;
        let mut locals = self.locals.iter();
        locals.any(|(_, local)| matches!(local, Resolved::Closure(closure) if closure.captures.iter().any(is_copy)))
    }

    pub fn note_assignment(&mut self) {
        self.assignments += 1;
    }

    /// The number of assignments to variables so far, not counting those in the closures that have ended.
    pub fn assignments(&self) -> usize {
        self.assignments
    }

    pub fn enter_closure(&mut self) {
        self.open_closures.push(self.assignments);
    }

    pub fn leave_closure(&mut self) {
        self.assignments = self.open_closures.pop().unwrap_or(self.assignments);
    }

    pub fn is_in_closure(&self) -> bool {
        !self.open_closures.is_empty()
    }

    /// Counts a use of a closure that is in a variable, and returns the number of such uses so far.
    pub fn count_closure_use(&mut self) -> usize {
        self.closure_uses += 1;
        self.closure_uses
    }
}
