//! Resolves the names that Rhai's own scopes do not: constants, and variables that closures capture.

use rhai::{Dynamic, Expr, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::script::syntax::{Node, SyntaxTree};
use crate::script::value::ScriptType;

pub const THIS: &str = "this";

/// Room for the captures of an ordinary call, so that one wild call does not keep its memory.
const KEPT_CAPACITY: usize = 256;

#[derive(Default)]
pub struct NameResolver {
    /// The scripts' top-level constants, which functions would not see otherwise.
    pub constants: FxHashMap<String, Dynamic>,
    /// Variables that some statement assigns to, by name and distance up the scope.
    pub reassigned: FxHashSet<(String, usize)>,
    /// Variables that a closure assigns to, which it must therefore share with its maker.
    pub reassigned_in_closures: FxHashSet<String>,
    /// Every variable that a closure captured during this call.
    captured: Vec<Dynamic>,
}

impl NameResolver {
    /// Empties the captured variables. Closures that refer to each other would otherwise never be freed,
    /// and a long chain of them would overflow the stack when it is.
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
        for statement in tree.nodes().filter_map(Node::statement) {
            let Stmt::Assignment(assignment) = statement else { continue };
            let Some((name, index)) = name_and_index(&assignment.1.lhs) else { continue };
            self.reassigned.insert((name.to_owned(), index));
            // Only the variables that a closure captures have no index, and are searched for by name.
            if index == 0 {
                self.reassigned_in_closures.insert(name.to_owned());
            }
        }
    }

    /// `index` is the variable's distance up the scope, as Rhai's parser gives it.
    pub fn is_reassigned(&self, name: &str, index: usize) -> bool {
        self.reassigned_in_closures.contains(name) || self.reassigned.contains(&(name.to_owned(), index))
    }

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

/// Of a variable or `this`. The index is 0 where the parser has none.
pub fn name_and_index(expr: &Expr) -> Option<(&str, usize)> {
    if let Expr::ThisPtr(_) = expr {
        return Some((THIS, 0));
    }
    let Expr::Variable(variable, short_index, _) = expr else { return None };
    let index = short_index.map(|index| usize::from(index.get())).or(variable.0.map(usize::from));
    Some((&variable.1, index.unwrap_or(0)))
}
