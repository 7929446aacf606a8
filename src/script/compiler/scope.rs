//! What the compiler knows while it works on one function.

use std::collections::BTreeSet;
use std::rc::Rc;

use index_vec::IndexVec;
use rhai::{Position, ScriptFuncDef, Stmt};
use rustc_hash::FxHashMap;

use super::machine::{FunctionId, Unsupported};
use crate::pack::Rules;
use crate::script::api::Declaration;
use crate::script::interop::{NameResolver, THIS, WriteBacks};
use crate::script::syntax::Body;
use crate::script::value::ScriptValue;
use crate::source::LayerId;

pub type Compiled<T> = Result<T, Unsupported>;

pub const PASSED_CLOSURE: &str = "it passes a closure on, other than to a method such as `filter` or `min_by`";

pub fn unknown<T>(reason: impl Into<String>, position: Position) -> Compiled<T> {
    Err(Unsupported { reason: reason.into(), position })
}

/// A function or closure as Rhai has parsed it.
pub struct FunctionSource<'a> {
    pub definition: &'a ScriptFuncDef,
    pub statements: &'a [Stmt],
    pub layer: LayerId,
}

impl<'a> FunctionSource<'a> {
    pub fn of(body: &'a Body, layer: LayerId) -> FunctionSource<'a> {
        FunctionSource { definition: &body.definition, statements: &body.statements, layer }
    }
}

/// What is the same for all functions of a game.
pub struct Definitions<'a> {
    /// From the lowest layer up.
    pub functions: IndexVec<FunctionId, FunctionSource<'a>>,
    pub functions_by_name: FxHashMap<&'a str, Vec<FunctionId>>,
    pub closures: FxHashMap<&'a str, FunctionSource<'a>>,
    pub declarations: FxHashMap<&'a str, Vec<&'a Declaration>>,
    pub constants: FxHashMap<&'a str, ScriptValue>,
    pub names: &'a NameResolver,
    pub loans: &'a WriteBacks,
    pub rules: &'a Rules,
}

impl Definitions<'_> {
    /// From the highest layer down.
    pub fn functions_named(
        &self,
        name: &str,
        parameters: usize,
    ) -> impl Iterator<Item = (FunctionId, &FunctionSource<'_>)> {
        let ids = self.functions_by_name.get(name).into_iter().flatten().rev();
        ids.map(|&id| (id, &self.functions[id])).filter(move |(_, source)| source.definition.params.len() == parameters)
    }
}

/// A closure that a script has made.
pub struct Closure {
    /// Of the function that Rhai's parser has made of it.
    pub name: String,
    pub captures: Vec<Capture>,
    /// The names of those, and of what the closures among them capture.
    pub reach: BTreeSet<String>,
}

pub struct Capture {
    pub name: String,
    /// `None` for a constant.
    pub slot: Option<usize>,
    /// Whether Rhai may give the closure a copy, which a later assignment does not reach.
    pub may_be_copied: bool,
}

/// What a name stands for.
#[derive(Clone)]
pub enum Variable {
    /// With its place in the frame.
    Local(usize),
    LocalConstant(usize),
    Constant(ScriptValue),
    /// It is compiled anew wherever it is used, and so has no value.
    Closure(Rc<Closure>),
    Missing,
}

/// A closure's variables lie in the frame of the function around it, which is how it captures.
pub struct Compiler<'a> {
    pub known: &'a Definitions<'a>,
    pub layer: LayerId,
    /// By place in the frame.
    locals: Vec<(String, Variable)>,
    pub frame_size: usize,
    /// The number of assignments to variables so far, outside the closures that have ended.
    pub assignments: usize,
    pub is_in_closure: bool,
    /// How often a closure in a variable has been compiled.
    pub closure_uses: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(known: &'a Definitions<'a>, layer: LayerId) -> Compiler<'a> {
        Compiler {
            known,
            layer,
            locals: Vec::new(),
            frame_size: 0,
            assignments: 0,
            is_in_closure: false,
            closure_uses: 0,
        }
    }

    /// `variable` is given the new place in the frame, which is also the result.
    pub fn declare(&mut self, name: &str, variable: impl FnOnce(usize) -> Variable) -> usize {
        let slot = self.locals.len();
        self.locals.push((name.to_owned(), variable(slot)));
        self.frame_size = self.frame_size.max(self.locals.len());
        slot
    }

    /// The variables that `work` declares end with it.
    pub fn in_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.locals.len();
        let result = work(self);
        self.locals.truncate(outer);
        result
    }

    pub fn slot_of(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|(known, _)| known == name)
    }

    pub fn variable(&self, name: &str, position: Position) -> Compiled<Variable> {
        match (self.slot_of(name).map(|slot| &self.locals[slot].1), self.known.constants.get(name)) {
            (Some(Variable::Missing) | None, _) if name == THIS => {
                unknown("it uses `this` outside `for_each`", position)
            }
            (Some(local), _) => Ok(local.clone()),
            (None, Some(value)) => Ok(Variable::Constant(value.clone())),
            (None, None) if self.known.functions_by_name.contains_key(name) => {
                unknown(format!("it passes `{name}` by name, and not as `|x| {name}(x)`"), position)
            }
            (None, None) => Ok(Variable::Missing),
        }
    }

    /// Whether a closure in a variable may hold a copy of this one.
    pub fn may_be_copied(&self, slot: usize) -> bool {
        let has_copy = |closure: &Closure| closure.captures.iter().any(|it| it.slot == Some(slot) && it.may_be_copied);
        self.locals.iter().any(|(_, variable)| matches!(variable, Variable::Closure(closure) if has_copy(closure)))
    }
}
