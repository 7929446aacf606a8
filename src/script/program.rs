//! Compiles the layers of a game's scripts into one program.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, ASTFlags, Array, Dynamic, Engine, Position, Scope, Stmt, Token};
use rustc_hash::FxHashSet;

use super::api::is_later_constant;
use super::cases::mark_switches;
use super::explain::{Explainer, syntax_error};
use super::functions::{BELOW, Function, Functions, is_closure};
use super::hooks::{self, GameHook};
use super::meter::Meter;
use super::names::{Names, note_assignments};
use crate::pack::Rules;
use crate::source::{Diagnostic, LayerId, Report, Reported, TextFile};
use crate::{guard, limits};

pub struct Program {
    pub ast: AST,
    pub functions: Rc<Functions>,
    /// Each file's own tree, with its layer.
    pub files: Vec<(LayerId, AST)>,
}

impl Program {
    /// The bot's script lies on top of the rules' layers, and may not replace anything.
    pub fn compile(
        engine: &mut Engine,
        rules: &Rules,
        bot: Option<&Arc<TextFile>>,
        names: &RefCell<Names>,
        report: &mut Report,
    ) -> Result<Program, Reported> {
        let mut functions = Functions::default();
        let mut files = Vec::new();
        let mut merged = AST::empty();
        let mut lines = 0;
        let mut bytes = 0;
        let mut result = Ok(());
        let layers = rules.layers.iter().map(|layer| &*layer.scripts).chain(bot.map(std::slice::from_ref));
        let bottom = hooks::bottom_layer(rules);
        let bots_layer = rules.layers.next_idx();
        for (number, sources) in layers.enumerate().filter(|(_, sources)| !sources.is_empty()) {
            let layer = LayerId::new(number);
            let below = format!("{BELOW}{number}");
            let mut lower = bottom.clone();
            lower.merge(merged.shared_lib());
            engine.register_static_module(&below, lower.into());
            let tokens: Rc<RefCell<Vec<(Token, Position)>>> = Rc::default();
            let seen = tokens.clone();
            #[expect(deprecated, reason = "Rhai marks this API as volatile, not as going away")]
            engine.on_parse_token(move |token, position, _| match token {
                Token::Reserved(word) if word.as_str() == "super" => Token::Identifier(Box::new(below.as_str().into())),
                token => {
                    seen.borrow_mut().push((token.clone(), position));
                    token
                }
            });
            for source in sources {
                let shifted = "\n".repeat(lines) + source.text.as_str();
                functions.add_file(source, layer, lines);
                lines += source.text.split('\n').count();
                bytes += source.text.len();
                if lines > limits::SCRIPT_LINES || bytes > limits::SCRIPT_BYTES {
                    let limit =
                        format!("{} lines and {} MiB", limits::SCRIPT_LINES, limits::SCRIPT_BYTES / limits::MIB);
                    return Err(report
                        .add(source.span_at(1, 1).error(format!("the scripts are past the limit of {limit} in all"))));
                }
                match parse_marked(engine, shifted, source, &tokens, &mut functions) {
                    Ok(ast) => {
                        result = result.and(declare(&ast, layer, layer == bots_layer, &mut functions, report));
                        note_assignments(&ast, &mut names.borrow_mut());
                        merged.combine(ast.clone_functions_only());
                        files.push((layer, ast));
                    }
                    Err(error) => result = Err(report.add(error)),
                }
            }
        }
        result.map(|()| Program { ast: merged, functions: Rc::new(functions), files })
    }

    /// Works out the top-level constants, in the order of the files. A later layer's replaces an earlier one's.
    pub fn evaluate_constants(
        &self,
        explainer: Explainer,
        bots_layer: LayerId,
        names: &RefCell<Names>,
        meter: &Meter,
    ) -> Result<(), Diagnostic> {
        let mut taken: FxHashSet<String> =
            names.borrow().constants.keys().filter(|name| !is_later_constant(name)).cloned().collect();
        for (layer, ast) in &self.files {
            for statement in ast.statements() {
                let span = self.functions.span(statement.position());
                let fail = |message: &str| Diagnostic::error(message).at(span.as_ref());
                let name = match statement {
                    Stmt::Var(variable, flags, _) if flags.contains(ASTFlags::CONSTANT) => variable.0.name.to_string(),
                    Stmt::Noop(_) => continue,
                    _ => {
                        let fault = fail("only `fn` and `const` can stand outside a function");
                        return Err(
                            fault.note("what changes during a game is declared under `variables` in the ruleset")
                        );
                    }
                };
                let mut scope = Scope::new();
                let program = AST::new([statement.clone()], self.ast.shared_lib().clone());
                meter.begin_call();
                let ran = guard::catch(|| explainer.engine.run_ast_with_scope(&mut scope, &program));
                let value = scope.get(&name).map(Dynamic::flatten_clone).unwrap_or_default();
                names.borrow_mut().release_captured();
                explainer.outcome(ran, meter).map_err(|failure| failure.diagnostic.at(span.as_ref()))?;
                if holds_function(&value) {
                    return Err(fail("a constant cannot hold a function or closure; write it with `fn`"));
                }
                names.borrow_mut().constants.insert(name.clone(), value);
                if !taken.insert(name) && *layer == bots_layer {
                    return Err(fail("a bot cannot replace one of the game's constants; choose another name"));
                }
            }
        }
        Ok(())
    }
}

/// Parses again after each change that `powers` and `switches` need in the text. Parsing fills `tokens`.
fn parse_marked(
    engine: &Engine,
    mut text: String,
    source: &Arc<TextFile>,
    tokens: &RefCell<Vec<(Token, Position)>>,
    functions: &mut Functions,
) -> Result<AST, Diagnostic> {
    tokens.take();
    let mut ast = parse(engine, &text, source, functions)?;
    let mut text_tokens = tokens.take();
    if let Some(marked) = functions.insertions.mark_powers(&text, &text_tokens) {
        text = marked;
        ast = parse(engine, &text, source, functions)?;
        text_tokens = tokens.take();
    }
    if let Some(marked) = mark_switches(&text, &text_tokens) {
        ast = parse(engine, &marked, source, functions)?;
        functions.cases.gather(&tokens.take());
    }
    Ok(ast)
}

fn parse(engine: &Engine, shifted: &str, source: &Arc<TextFile>, functions: &Functions) -> Result<AST, Diagnostic> {
    let parsed = guard::catch(|| engine.compile(shifted));
    let parsed = parsed.map_err(|cause| source.span_at(1, 1).error(format!("this script cannot be read: {cause}")))?;
    parsed.map_err(|error| syntax_error(&error, functions).at(Some(&source.span_at(1, 1))))
}

fn declare(
    ast: &AST,
    layer: LayerId,
    is_bot: bool,
    functions: &mut Functions,
    report: &mut Report,
) -> Result<(), Reported> {
    let mut result = Ok(());
    for definition in ast.iter_fn_def().filter(|definition| !is_closure(&definition.name)) {
        let name = definition.name.as_str();
        let parameters = definition.params.len();
        let position = definition.body.start_position();
        if functions.get(name, parameters).is_some_and(|earlier| earlier.layer == layer || is_bot) {
            let first = functions.place(name, parameters).map(|span| span.to_string()).unwrap_or_default();
            let error = Diagnostic::error(format!("`{name}` is already defined at {first}"));
            result = Err(report.add(error.at(functions.header(name, position).as_ref())));
        }
        if is_bot && GameHook::NAMES.contains(&name) {
            let error = Diagnostic::error(format!("a bot cannot define `{name}`, which would change the game"));
            result = Err(report.add(error.at(functions.header(name, position).as_ref())));
        }
        let parameters = definition.params.iter().map(ToString::to_string).collect();
        functions.define(name, Function { parameters, position, layer });
    }
    result
}

fn holds_function(value: &Dynamic) -> bool {
    value.is_fnptr()
        || value.read_lock::<Array>().is_some_and(|items| items.iter().any(holds_function))
        || value.read_lock::<rhai::Map>().is_some_and(|entries| entries.values().any(holds_function))
}
