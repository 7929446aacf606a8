//! What the compiler knows while it works on one function.

use index_vec::IndexVec;
use rhai::{Position, ScriptFuncDef, Stmt};
use rustc_hash::FxHashMap;

use super::machine::{FunctionId, Unknown};
use crate::pack::Rules;
use crate::script::api::Declaration;
use crate::script::loans::Loans;
use crate::script::names::Names;
use crate::script::value::ScriptValue;
use crate::source::LayerId;

pub type Compiled<T> = Result<T, Unknown>;

pub const KEPT_CLOSURE: &str =
    "it has a closure that is not written straight into a method such as `filter` or `min_by`";

pub fn unknown<T>(reason: impl Into<String>, position: Position) -> Compiled<T> {
    Err(Unknown { reason: reason.into(), position })
}

/// A function or closure as Rhai has parsed it.
pub struct Source<'a> {
    pub definition: &'a ScriptFuncDef,
    pub statements: Vec<Stmt>,
    pub layer: LayerId,
}

/// What is the same for all functions of a game.
pub struct Surroundings<'a> {
    /// From the lowest layer up.
    pub functions: IndexVec<FunctionId, Source<'a>>,
    pub functions_by_name: FxHashMap<&'a str, Vec<FunctionId>>,
    pub closures: FxHashMap<&'a str, Source<'a>>,
    pub declarations: FxHashMap<&'a str, Vec<&'a Declaration>>,
    pub constants: FxHashMap<&'a str, ScriptValue>,
    pub names: &'a Names,
    pub loans: &'a Loans,
    pub rules: &'a Rules,
}

impl Surroundings<'_> {
    /// From the highest layer down.
    pub fn functions_named(&self, name: &str, parameters: usize) -> impl Iterator<Item = (FunctionId, &Source<'_>)> {
        let ids = self.functions_by_name.get(name).into_iter().flatten().rev();
        ids.map(|&id| (id, &self.functions[id])).filter(move |(_, source)| source.definition.params.len() == parameters)
    }
}

struct Local {
    name: String,
    is_constant: bool,
}

pub enum Variable {
    /// With its place in the frame.
    Local(usize),
    LocalConstant(usize),
    Constant(ScriptValue),
}

/// A closure's variables lie in the frame of the function around it, which is how it captures.
pub struct Compiler<'a> {
    pub known: &'a Surroundings<'a>,
    pub layer: LayerId,
    locals: Vec<Local>,
    pub frame_size: usize,
    /// The number of assignments to variables so far, outside the closures that have ended.
    pub assignments: usize,
    pub is_in_closure: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(known: &'a Surroundings<'a>, layer: LayerId) -> Compiler<'a> {
        Compiler { known, layer, locals: Vec::new(), frame_size: 0, assignments: 0, is_in_closure: false }
    }

    /// Gives the new variable's place in the frame.
    pub fn declare(&mut self, name: &str, is_constant: bool) -> usize {
        self.locals.push(Local { name: name.to_owned(), is_constant });
        self.frame_size = self.frame_size.max(self.locals.len());
        self.locals.len() - 1
    }

    /// The variables that `work` declares end with it.
    pub fn in_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.locals.len();
        let result = work(self);
        self.locals.truncate(outer);
        result
    }

    pub fn variable(&self, name: &str, position: Position) -> Compiled<Variable> {
        match (self.locals.iter().rposition(|local| local.name == name), self.known.constants.get(name)) {
            (Some(slot), _) if self.locals[slot].is_constant => Ok(Variable::LocalConstant(slot)),
            (Some(slot), _) => Ok(Variable::Local(slot)),
            (None, Some(value)) => Ok(Variable::Constant(value.clone())),
            (None, None) => unknown(format!("`{name}` is neither a variable nor a constant"), position),
        }
    }
}
