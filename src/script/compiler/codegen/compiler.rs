//! Compiles all the functions of a game, each with a `Compiler` of its own.

use rhai::Position;
use rustc_hash::FxHashMap;

use super::name_table::NameTable;
use super::scope::{FunctionScope, Resolved};
use super::statements::compile_block;
use crate::limits;
use crate::script::api::{Form, ScriptApi};
use crate::script::compiler::vm::{CodeBlock, CompiledFunction, CompiledFunctions, NativeCall, Overload, Unsupported};
use crate::script::context::ScriptContext;
use crate::script::interop::{NameResolver, THIS, WriteBacks};
use crate::script::program::Program;
use crate::script::syntax::FunctionBody;
use crate::source::LayerId;

pub type CompileResult<T> = Result<T, Unsupported>;

/// Leaves the function to the interpreter. See `Unsupported::reason` for the wording.
pub fn unsupported<T>(reason: impl Into<String>, position: Position) -> CompileResult<T> {
    Err(Unsupported { reason: reason.into(), position })
}

/// Compiles every function of the program. Its constants must already have been evaluated into `names`.
pub fn compile(program: &Program, api: &ScriptApi, names: &NameResolver, context: &ScriptContext) -> CompiledFunctions {
    let (resolver, write_backs) = (names, &context.write_backs);
    let names = &NameTable::new(program, api, resolver, context.rules());
    let mut by_engine_name: FxHashMap<String, Vec<_>> = FxHashMap::default();
    for symbol in program.symbols.all() {
        let highest = symbol.arity.and_then(|arity| names.functions_named(&symbol.rhai_name, arity).next());
        if let Some((id, _)) = highest.filter(|(_, source)| !source.is_typed_method()) {
            by_engine_name.entry(symbol.engine_name.clone()).or_default().push(id);
        }
    }
    let compile_function = |source: &FunctionBody| {
        let scope = FunctionScope::default();
        let mut compiler = Compiler { names, resolver, write_backs, scope, layer: source.layer };
        let body = compiler.function_body(source);
        CompiledFunction::new(&source.definition, body, compiler.scope.frame_size())
    };
    CompiledFunctions {
        setup: context.setup.clone(),
        functions: names.functions().map(compile_function).collect(),
        by_engine_name,
        module: program.ast.shared_lib().clone(),
        parsed_snippets: Default::default(),
        spare_stack: Default::default(),
    }
}

/// The state for compiling one function: what loading found out about the game, and the function's variables and layer.
pub struct Compiler<'a> {
    pub names: &'a NameTable<'a>,
    pub resolver: &'a NameResolver,
    pub write_backs: &'a WriteBacks,
    pub scope: FunctionScope,
    pub layer: LayerId,
}

impl Compiler<'_> {
    fn function_body(&mut self, source: &FunctionBody) -> CompileResult<CodeBlock> {
        let position = source.position();
        if source.is_typed_method() {
            return unsupported("it is a method of a type", position);
        }
        for parameter in &source.definition.params {
            self.scope.declare(parameter, Resolved::Local);
        }
        let block = compile_block(self, &source.statements)?;
        // Only half of Rhai's limit is safe, because Rhai gives a closure its own entry for each name that it captures.
        if self.scope.frame_size() > limits::MAX_SCRIPT_VARIABLES / 2 {
            return unsupported(format!("it has over {} variables", limits::MAX_SCRIPT_VARIABLES / 2), position);
        }
        Ok(block)
    }

    /// Runs `work` in a nested scope, so that the variables that it declares end with it.
    pub fn in_nested_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let first_slot = self.scope.next_slot();
        let result = work(self);
        self.scope.free_slots_from(first_slot);
        result
    }

    /// Finds what a variable's name means here: a local variable if there is one, or else a top-level constant.
    pub fn resolve(&self, name: &str, position: Position) -> CompileResult<Resolved> {
        match (self.scope.find(name), self.names.constant(name)) {
            (Some(Resolved::Missing) | None, _) if name == THIS => {
                unsupported("it uses `this` outside `for_each`", position)
            }
            (Some(local), _) => Ok(local.clone()),
            (None, Some(value)) => Ok(Resolved::Constant(value.clone())),
            (None, None) if self.names.has_function(name) => {
                unsupported(format!("it passes `{name}` by name, and not as `|x| {name}(x)`"), position)
            }
            (None, None) => Ok(Resolved::Missing),
        }
    }

    /// Prepares a call of a native function. `Form::Function` also finds methods, and `arity` includes their receiver.
    pub fn native(&self, form: Form, name: &str, arity: usize, position: Position) -> NativeCall {
        NativeCall::new(form, name, arity, position, &|form, name, arity| self.overloads(form, name, arity))
    }

    pub fn overloads(&self, form: Form, name: &str, arity: usize) -> Vec<Overload> {
        self.names.declarations(form, name, arity).map(|declaration| Overload::new(declaration, self.layer)).collect()
    }
}
