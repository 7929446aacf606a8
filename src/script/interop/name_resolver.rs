//! Resolves constants, and the variables that closures capture, before Rhai looks them up.
//!
//! Rhai's functions cannot see top-level constants by their plain names. Rhai also locks a captured variable while one
//! of its methods runs, and never frees closures that capture each other.

use rhai::{Dynamic, Expr, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::script::syntax::{SyntaxNode, SyntaxTree};
use crate::script::value::ScriptType;

pub const THIS: &str = "this";

/// How much capacity `captured` keeps between calls, so that one huge call does not hold on to its memory.
const KEPT_CAPACITY: usize = 256;

#[derive(Default)]
pub struct NameResolver {
    /// The API's constants and the scripts' top-level ones.
    pub constants: FxHashMap<String, Dynamic>,
    /// Variables that some statement assigns to, by name and distance up the scope.
    reassigned: FxHashSet<(String, usize)>,
    /// Variables that a closure assigns to, which it must therefore share with the function that created it.
    reassigned_in_closures: FxHashSet<String>,
    /// Every variable that a closure captured during this call.
    captured: Vec<Dynamic>,
}

impl NameResolver {
    /// Empties the captured variables. Otherwise closures that refer to each other would never be freed, and freeing a
    /// long chain of them would overflow the stack.
    #[inline]
    pub fn release_captured(&mut self) {
        if self.captured.is_empty() {
            return;
        }
        for variable in &mut self.captured {
            let old = variable.write_lock::<Dynamic>().map(|mut value| std::mem::take(&mut *value));
            drop(old);
        }
        self.captured.clear();
        self.captured.shrink_to(KEPT_CAPACITY);
    }

    pub fn note_assignments(&mut self, tree: &SyntaxTree) {
        for statement in tree.nodes().filter_map(SyntaxNode::statement) {
            let Stmt::Assignment(assignment) = statement else { continue };
            let Some((name, index)) = name_and_index(&assignment.1.lhs) else { continue };
            self.reassigned.insert((name.to_owned(), index));
            // Only the variables that a closure captures have no index, and are searched for by name.
            if index == 0 {
                self.reassigned_in_closures.insert(name.to_owned());
            }
        }
    }

    /// Whether any statement assigns to the variable. `index` is its distance up the scope, from Rhai's parser.
    pub fn is_reassigned(&self, name: &str, index: usize) -> bool {
        self.reassigned_in_closures.contains(name) || self.reassigned.contains(&(name.to_owned(), index))
    }

    /// The value that a script gets for `name`, or `None` to let Rhai read its own scope.
    pub fn resolve(&mut self, name: &str, index: usize, in_scope: Option<&Dynamic>) -> Option<Dynamic> {
        let Some(value) = in_scope else { return self.constants.get(name).cloned() };
        if !value.is_shared() {
            return None;
        }
        // Rhai locks a captured variable for a whole chain such as `me.open_ways.filter(|way| me.look(way))`.
        // A copy of the handle needs no lock, but cannot be assigned to.
        let is_handle = || ScriptType::of(value).is_some_and(ScriptType::is_copied_for_closures);
        if !value.is_locked() && is_handle() && !self.is_reassigned(name, index) {
            return Some(value.flatten_clone());
        }
        self.captured.push(value.clone());
        None
    }
}

/// The name of a variable or `this`, and its distance up the scope, which is 0 if the parser does not know it.
pub fn name_and_index(expr: &Expr) -> Option<(&str, usize)> {
    if let Expr::ThisPtr(_) = expr {
        return Some((THIS, 0));
    }
    let Expr::Variable(variable, short_index, _) = expr else { return None };
    let index = short_index.map(|index| usize::from(index.get())).or(variable.0.map(usize::from));
    Some((&variable.1, index.unwrap_or(0)))
}
