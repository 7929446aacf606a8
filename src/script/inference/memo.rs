//! Memoisation for the recursive analyses, with protection against cycles and deep recursion.

use std::cell::{Cell, RefCell};
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Limits the recursion. Script functions can call each other thousands deep, which would overflow the stack.
const MAX_DEPTH: usize = 64;

pub struct Memo<K, V> {
    cache: RefCell<FxHashMap<K, V>>,
    depth: Cell<usize>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Memo<K, V> {
        Memo { cache: RefCell::default(), depth: Cell::new(0) }
    }
}

impl<K: Copy + Eq + Hash, V: Clone> Memo<K, V> {
    /// Returns the cached or computed value, or `fallback` if the computation depends on itself or goes too deep.
    pub fn get(&self, key: K, fallback: V, compute: impl FnOnce() -> V) -> V {
        if let Some(cached) = self.cache.borrow().get(&key) {
            return cached.clone();
        }
        if self.depth.get() == MAX_DEPTH {
            return fallback;
        }
        self.cache.borrow_mut().insert(key, fallback);
        self.depth.update(|depth| depth + 1);
        let value = compute();
        self.depth.update(|depth| depth - 1);
        self.cache.borrow_mut().insert(key, value.clone());
        value
    }
}
