//! Remembers the answers to a recursive question.

use std::cell::{Cell, RefCell};
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Functions can call each other thousands deep, which would overflow the stack.
const MAX_DEPTH: usize = 64;

pub struct Memo<K, V> {
    answers: RefCell<FxHashMap<K, V>>,
    depth: Cell<usize>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Memo<K, V> {
        Memo { answers: RefCell::default(), depth: Cell::new(0) }
    }
}

impl<K: Copy + Eq + Hash, V: Clone> Memo<K, V> {
    /// `cautious` is the answer to a question that depends on itself, or on too many others.
    pub fn get(&self, question: K, cautious: V, work_out: impl FnOnce() -> V) -> V {
        if let Some(known) = self.answers.borrow().get(&question) {
            return known.clone();
        }
        if self.depth.get() == MAX_DEPTH {
            return cautious;
        }
        self.answers.borrow_mut().insert(question, cautious);
        self.depth.update(|depth| depth + 1);
        let answer = work_out();
        self.depth.update(|depth| depth - 1);
        self.answers.borrow_mut().insert(question, answer.clone());
        answer
    }
}
