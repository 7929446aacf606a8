//! Evaluates the constants that scripts define outside their functions.

use std::cell::RefCell;

use rhai::{AST, ASTFlags, Array, Dynamic, Engine, Scope, Stmt};
use rustc_hash::FxHashMap;

use super::debug::ErrorExplainer;
use super::interop::{NameResolver, without_tags};
use super::meter::Meter;
use super::program::Program;
use crate::guard;
use crate::source::{Diagnostic, LayerId, Span};

/// Evaluates the files in order, so that a later layer's constant replaces an earlier one's.
pub fn evaluate_constants(
    program: &Program,
    explainer: ErrorExplainer,
    names: &RefCell<NameResolver>,
    meter: &Meter,
) -> Result<(), Diagnostic> {
    start_with_api_values(program, &mut names.borrow_mut());
    let mut definitions: FxHashMap<(LayerId, &str), Span> = FxHashMap::default();
    for file in program.running_files() {
        for statement in file.tree.parsed().ast.statements() {
            let span = program.symbols.sources.running_span(statement.position());
            let span = span.unwrap_or_else(|| file.file.source.span_at(1, 1));
            let name = match statement {
                Stmt::Var(variable, flags, _) if flags.contains(ASTFlags::CONSTANT) => variable.0.name.as_str(),
                Stmt::Noop(_) => continue,
                _ => {
                    let error = span.error("only `fn` and `const` can stand outside a function");
                    return Err(error.note("what changes during a game is declared under `variables` in the ruleset"));
                }
            };
            let mut scope = Scope::new();
            let single_statement = AST::new([statement.clone()], program.ast.shared_lib().clone());
            meter.begin_call();
            let result = guard::catch(|| explainer.engine.run_ast_with_scope(&mut scope, &single_statement));
            let value = scope.get(name).map(Dynamic::flatten_clone).unwrap_or_default();
            names.borrow_mut().release_captured();
            explainer.to_result(result, meter).map_err(|failure| failure.diagnostic.or_span(Some(&span)))?;
            if holds_function(&value) {
                return Err(span.error("a constant cannot hold a function or closure; write it with `fn`"));
            }
            let replaced = names.borrow_mut().constants.insert(name.to_owned(), value.clone());
            if let Some((earlier, replaced)) = definitions.insert((file.tree.layer, name), span.clone()).zip(replaced)
                && earlier.file != span.file
                && !are_equal(replaced, value, explainer.engine)
            {
                let message = format!("`{}` is already defined at {earlier}, with another value", without_tags(name));
                return Err(span.error(message).note("the scripts of one game or mod share their constants"));
            }
        }
    }
    Ok(())
}

/// Starts each constant at the API's value of that name, so that a script can write `const WAYS = WAYS + [UP_LEFT]`.
fn start_with_api_values(program: &Program, names: &mut NameResolver) {
    for symbol in program.symbols.all().filter(|symbol| symbol.arity.is_none()) {
        if let Some(value) = names.constants.get(&symbol.name).cloned() {
            names.constants.insert(symbol.rhai_name.clone(), value);
        }
    }
}

fn are_equal(one: Dynamic, other: Dynamic, engine: &Engine) -> bool {
    let mut scope = Scope::new();
    scope.push_dynamic("one", one).push_dynamic("other", other);
    engine.eval_expression_with_scope(&mut scope, "one == other").unwrap_or(false)
}

fn holds_function(value: &Dynamic) -> bool {
    value.is_fnptr()
        || value.read_lock::<Array>().is_some_and(|items| items.iter().any(holds_function))
        || value.read_lock::<rhai::Map>().is_some_and(|entries| entries.values().any(holds_function))
}
