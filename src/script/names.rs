//! Resolves the names that Rhai's own scopes do not: constants, and variables that closures capture.

use rhai::{AST, ASTNode, Dynamic, Expr, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::functions::is_closure;
use super::reads::{CellRef, EntityRef};
use super::types::{AreaHandle, GameHandle};
use crate::world::{KindId, Way};

/// Room for the captures of an ordinary call, so that one wild call does not keep its memory.
const KEPT_CAPACITY: usize = 256;

#[derive(Default)]
pub struct Names {
    /// The scripts' top-level constants, which functions would not see otherwise.
    pub constants: FxHashMap<String, Dynamic>,
    /// Variables that some statement assigns to, by name and distance up the scope.
    pub reassigned: FxHashSet<(String, usize)>,
    /// Variables that a closure assigns to, which it must therefore share with its maker.
    pub reassigned_in_closures: FxHashSet<String>,
    /// Every variable that a closure captured during this call.
    captured: Vec<Dynamic>,
}

impl Names {
    /// Empties the captured variables. Closures that refer to each other would otherwise never be freed,
    /// and a long chain of them would overflow the stack when it is.
    pub fn release_captured(&mut self) {
        for variable in &mut self.captured {
            let old = variable.write_lock::<Dynamic>().map(|mut value| std::mem::take(&mut *value));
            drop(old);
        }
        self.captured.clear();
        self.captured.shrink_to(KEPT_CAPACITY);
    }

    pub fn resolve(&mut self, name: &str, index: usize, in_scope: Option<&Dynamic>) -> Option<Dynamic> {
        let Some(value) = in_scope else { return self.constants.get(name).cloned() };
        if !value.is_shared() {
            return None;
        }
        // Rhai locks a captured variable for a whole chain such as `me.open_ways.filter(|way| me.look(way))`.
        // A copy of the handle needs no lock, but cannot be assigned to.
        let is_handle = || {
            value.is::<EntityRef>()
                || value.is::<GameHandle>()
                || value.is::<CellRef>()
                || value.is::<KindId>()
                || value.is::<Way>()
                || value.is::<AreaHandle>()
        };
        let is_reassigned =
            || self.reassigned_in_closures.contains(name) || self.reassigned.contains(&(name.to_owned(), index));
        if !value.is_locked() && is_handle() && !is_reassigned() {
            return Some(value.flatten_clone());
        }
        self.captured.push(value.clone());
        None
    }
}

pub fn note_assignments(ast: &AST, names: &mut Names) {
    names.reassigned.extend(assignments(ast));
    let closures = ast.clone_functions_only_filtered(|_, _, _, name, _| is_closure(name));
    // A closure's own variables have an index. Those that it captures are searched for by name.
    names
        .reassigned_in_closures
        .extend(assignments(&closures).into_iter().filter(|&(_, index)| index == 0).map(|(name, _)| name));
}

/// Each assigned variable, with its distance up the scope.
fn assignments(ast: &AST) -> Vec<(String, usize)> {
    let mut found = Vec::new();
    ast.walk(&mut |path| {
        if let Some(ASTNode::Stmt(Stmt::Assignment(assignment))) = path.last()
            && let Expr::Variable(variable, short_index, _) = &assignment.1.lhs
        {
            let index = short_index.map(|index| usize::from(index.get())).or(variable.0.map(usize::from));
            found.push((variable.1.to_string(), index.unwrap_or(0)));
        }
        true
    });
    found
}
