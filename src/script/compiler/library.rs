//! Compiles all functions of a game.

use std::cell::Cell;
use std::rc::Rc;

use index_vec::IndexVec;
use rhai::{AST, ASTNode, Module, ScriptFuncDef, Stmt};
use rustc_hash::FxHashMap;

use super::machine::{Block, Function, Library};
use super::remembering::PATIENCE;
use super::scope::{Compiled, Compiler, Definitions, Source, Variable, unknown};
use super::through_rhai::ALIAS;
use crate::limits;
use crate::script::api::ScriptApi;
use crate::script::context::ScriptContext;
use crate::script::functions::is_closure;
use crate::script::names::Names;
use crate::script::program::Program;

/// The program's constants must have been worked out.
pub fn compile(program: &Program, api: &ScriptApi, names: &Names, context: &ScriptContext) -> Library {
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
    for (layer, ast) in &program.files {
        for definition in ast.iter_fn_def() {
            let source = Source { definition, statements: statements_of(definition), layer: *layer };
            if is_closure(&definition.name) {
                known.closures.insert(&definition.name, source);
            } else {
                known.functions_by_name.entry(&definition.name).or_default().push(known.functions.push(source));
            }
        }
    }
    let mut in_force: FxHashMap<String, Vec<_>> = FxHashMap::default();
    for (id, source) in known.functions.iter_enumerated().rev() {
        if source.definition.this_type.is_none() {
            in_force.entry(source.definition.name.to_string()).or_default().push(id);
        }
    }
    Library {
        setup: context.setup.clone(),
        functions: known.functions.iter().map(|source| function(source, &known)).collect(),
        in_force,
        module: program.ast.shared_lib().clone(),
        snippets: Default::default(),
        spare_stack: Cell::default(),
    }
}

/// Rhai shows a function's body to nothing but a walk through a whole tree.
fn statements_of(definition: &Rc<ScriptFuncDef>) -> Vec<Stmt> {
    let mut module = Module::new();
    module.set_script_fn(definition.clone());
    let mut statements = Vec::new();
    AST::new([], module).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push(Stmt::clone(statement));
        }
        true
    });
    statements
}

fn function(source: &Source, known: &Definitions) -> Function {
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

fn body(compiler: &mut Compiler, source: &Source) -> Compiled<Block> {
    let position = source.definition.body.start_position();
    if source.definition.this_type.is_some() {
        return unknown("it is a method of a type", position);
    }
    for parameter in &source.definition.params {
        compiler.declare(parameter, Variable::Local);
    }
    let block = compiler.block(&source.statements)?;
    // Half, since a closure has its own copy of each constant and variable that it captures.
    if compiler.frame_size > limits::SCRIPT_VARIABLES / 2 {
        return unknown(format!("it has over {} variables", limits::SCRIPT_VARIABLES / 2), position);
    }
    Ok(block)
}
