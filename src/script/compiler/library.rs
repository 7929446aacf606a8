//! Compiles all functions of a game.

use std::cell::Cell;

use index_vec::IndexVec;
use rhai::{Module, ScriptFuncDef};
use rustc_hash::FxHashMap;

use super::machine::{Block, CompiledFunctions, Function};
use super::remembering::PATIENCE;
use super::scope::{Compiled, Compiler, Definitions, FunctionSource, Variable, unknown};
use super::through_rhai::ALIAS;
use crate::limits;
use crate::script::api::ScriptApi;
use crate::script::context::ScriptContext;
use crate::script::interop::NameResolver;
use crate::script::program::Program;

/// The program's constants must have been worked out.
pub fn compile(program: &Program, api: &ScriptApi, names: &NameResolver, context: &ScriptContext) -> CompiledFunctions {
    let mut known = Definitions {
        functions: IndexVec::new(),
        functions_by_name: FxHashMap::default(),
        closures: FxHashMap::default(),
        declarations: FxHashMap::default(),
        constants: names
            .constants
            .iter()
            .map(|(name, value)| (name.as_str(), (&value.clone().into_read_only()).into()))
            .collect(),
        names,
        loans: &context.loans,
        rules: context.rules(),
    };
    for declaration in api.all() {
        known.declarations.entry(&declaration.name).or_default().push(declaration);
    }
    for tree in program.running().map(|file| &file.tree) {
        let source = |body| FunctionSource::of(body, tree.layer);
        known.closures.extend(tree.closures().values().map(|body| (body.name(), source(body))));
        for body in tree.functions() {
            known.functions_by_name.entry(body.name()).or_default().push(known.functions.push(source(body)));
        }
    }
    let mut in_force: FxHashMap<String, Vec<_>> = FxHashMap::default();
    for symbol in program.symbols.all() {
        let highest = symbol.arity.and_then(|arity| known.functions_named(&symbol.rhai_name, arity).next());
        if let Some((id, _)) = highest.filter(|(_, source)| source.definition.this_type.is_none()) {
            in_force.entry(symbol.engine_name.clone()).or_default().push(id);
        }
    }
    CompiledFunctions {
        setup: context.setup.clone(),
        functions: known.functions.iter().map(|source| function(source, &known)).collect(),
        in_force,
        module: program.ast.shared_lib().clone(),
        snippets: Default::default(),
        spare_stack: Cell::default(),
    }
}

fn function(source: &FunctionSource, known: &Definitions) -> Function {
    let definition = source.definition;
    let mut compiler = Compiler::new(known, source.layer);
    let body = body(&mut compiler, source);
    let mut module = Module::new();
    module.set_script_fn(ScriptFuncDef { name: ALIAS.into(), ..definition.clone() });
    Function {
        name: definition.name.to_string(),
        parameters: definition.params.len(),
        position: definition.body.start_position(),
        module: module.into(),
        body,
        frame_size: compiler.frame_size,
        gave_up_at: Cell::new(None),
        patience: Cell::new(PATIENCE),
    }
}

fn body(compiler: &mut Compiler, source: &FunctionSource) -> Compiled<Block> {
    let position = source.definition.body.start_position();
    if source.definition.this_type.is_some() {
        return unknown("it is a method of a type", position);
    }
    for parameter in &source.definition.params {
        compiler.declare(parameter, Variable::Local);
    }
    let block = compiler.block(source.statements)?;
    // Half, since a closure has its own copy of each constant and variable that it captures.
    if compiler.frame_size > limits::SCRIPT_VARIABLES / 2 {
        return unknown(format!("it has over {} variables", limits::SCRIPT_VARIABLES / 2), position);
    }
    Ok(block)
}
