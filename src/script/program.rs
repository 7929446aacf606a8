//! Compiles the layers of a game's scripts into one program.
//!
//! Rhai positions name no file, so each file is compiled at its own range of line numbers.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, ASTFlags, ASTNode, Array, Dynamic, Engine, Expr, Position, Scope, Stmt, Token};

use super::hooks::{self, GameHook};
use super::meter::Meter;
use super::sandbox::Names;
use super::{errors, switches};
use crate::limits;
use crate::pack::{Diagnostic, Report, Reported, Rules, Source, Span, suggestion};

/// What `super::` becomes in a layer: the name of a module with the functions of all the layers below.
pub const BELOW: &str = "below_layer_";

pub struct Function {
    pub position: Position,
    pub layer: usize,
}

struct File {
    lines_before: usize,
    layer: usize,
    source: Arc<Source>,
}

/// The functions in force, and the files that positions refer to.
#[derive(Default)]
pub struct Functions {
    /// By name, then by number of parameters.
    by_name: BTreeMap<String, BTreeMap<usize, Function>>,
    files: Vec<File>,
    pub cases: switches::Cases,
}

impl Functions {
    pub fn span(&self, position: Position) -> Option<Span> {
        let line = position.line()?;
        let file = self.files.iter().rfind(|file| file.lines_before < line)?;
        Some(file.source.span_at(line - file.lines_before, position.position().unwrap_or(1)))
    }

    pub fn get(&self, name: &str, parameters: usize) -> Option<&Function> {
        self.by_name.get(name)?.get(&parameters)
    }

    pub fn arities(&self, name: &str) -> impl Iterator<Item = usize> {
        self.by_name.get(name).into_iter().flat_map(|functions| functions.keys().copied())
    }

    /// Where a function is defined.
    pub fn place(&self, name: &str, parameters: usize) -> Option<Span> {
        self.header(name, self.get(name, parameters)?.position)
    }

    /// The name in a function's header, which stands shortly before its body.
    pub fn header(&self, name: &str, body: Position) -> Option<Span> {
        let body = self.span(body)?;
        let text = &body.source.text;
        let at = text[..body.range.start].rfind(&format!("fn {name}")).map(|at| at + "fn ".len());
        Some(at.map_or(body.clone(), |at| body.source.span_of(&text[at..at + name.len()])))
    }

    /// The functions of the layers above this script's, highest first.
    pub fn above(&self, script: &Arc<Source>) -> impl Iterator<Item = (&str, &Function)> {
        let file = self.files.iter().find(|file| Arc::ptr_eq(&file.source, script));
        let all = self
            .by_name
            .iter()
            .flat_map(|(name, functions)| functions.values().map(move |function| (name.as_str(), function)));
        let mut later: Vec<_> =
            all.filter(|(_, function)| file.is_some_and(|file| function.layer > file.layer)).collect();
        later.sort_by_key(|(_, function)| std::cmp::Reverse(function.layer));
        later.into_iter()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    /// Checks that the engine can call `name` with these arguments.
    pub fn expect(&self, name: &str, parameters: &[&str]) -> Result<(), String> {
        if self.get(name, parameters.len()).is_some() {
            return Ok(());
        }
        let wanted = format!("`fn {name}({})`", parameters.join(", "));
        Err(match self.arities(name).next() {
            Some(count) => {
                let place = self.place(name, count).map(|span| format!(" at {span}")).unwrap_or_default();
                format!("`{name}`{place} has the wrong number of parameters ({count}); expected {wanted}")
            }
            None => format!("no script defines {wanted}{}", suggestion(name, self.names())),
        })
    }
}

pub struct Program {
    pub ast: AST,
    pub functions: Rc<Functions>,
    /// Each file's own tree, with its layer.
    pub files: Vec<(usize, AST)>,
}

impl Program {
    /// The bot's script lies on top of the rules' layers, and may not replace anything.
    pub fn compile(
        engine: &mut Engine,
        rules: &Rules,
        bot: Option<&Arc<Source>>,
        names: &RefCell<Names>,
        report: &mut Report,
    ) -> Result<Program, Reported> {
        let (mut functions, mut files) = (Functions::default(), Vec::new());
        let (mut merged, mut lines, mut bytes, mut result) = (AST::empty(), 0, 0, Ok(()));
        let layers = rules.layers.iter().map(|layer| &*layer.scripts).chain(bot.map(std::slice::from_ref));
        let (bottom, sealed) = (hooks::bottom_layer(rules), rules.layers.len());
        for (layer, sources) in layers.enumerate().filter(|(_, sources)| !sources.is_empty()) {
            let below = format!("{BELOW}{layer}");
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
                functions.files.push(File { lines_before: lines, layer, source: source.clone() });
                (lines, bytes) = (lines + source.text.split('\n').count(), bytes + source.text.len());
                if lines > limits::SCRIPT_LINES || bytes > limits::SCRIPT_BYTES {
                    let limit =
                        format!("{} lines and {} MiB", limits::SCRIPT_LINES, limits::SCRIPT_BYTES / limits::MIB);
                    return Err(report
                        .add(source.span_at(1, 1).error(format!("the scripts are past the limit of {limit} in all"))));
                }
                let mut parsed = parse(engine, &shifted, source, &functions);
                if let Some(marked) = switches::mark(&shifted, &tokens.take()).filter(|_| parsed.is_ok()) {
                    parsed = parse(engine, &marked, source, &functions);
                    functions.cases.gather(&tokens.take());
                }
                match parsed {
                    Ok(ast) => {
                        result = result.and(declare(&ast, layer, layer >= sealed, &mut functions, report));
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
        engine: &Engine,
        sealed: usize,
        names: &RefCell<Names>,
        meter: &Meter,
    ) -> Result<(), Diagnostic> {
        meter.begin_tick();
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
                let (mut scope, program) = (Scope::new(), AST::new([statement.clone()], self.ast.shared_lib().clone()));
                meter.begin_call();
                let ran = crate::guard::catch(|| engine.run_ast_with_scope(&mut scope, &program));
                let value = scope.get(&name).map(Dynamic::flatten_clone).unwrap_or_default();
                names.borrow_mut().release_captured();
                errors::outcome(ran, meter, engine, &self.functions).map_err(|error| error.at(span.as_ref()))?;
                if holds_function(&value) {
                    return Err(fail("a constant cannot hold a function or closure; write it with `fn`"));
                }
                if names.borrow_mut().constants.insert(name, value).is_some() && *layer >= sealed {
                    return Err(fail("a bot cannot replace one of the game's constants; choose another name"));
                }
            }
        }
        Ok(())
    }
}

fn parse(engine: &Engine, shifted: &str, source: &Arc<Source>, functions: &Functions) -> Result<AST, Diagnostic> {
    let parsed = crate::guard::catch(|| engine.compile(shifted));
    let parsed = parsed.map_err(|cause| source.span_at(1, 1).error(format!("this script cannot be read: {cause}")))?;
    parsed.map_err(|error| errors::syntax(&error, functions).at(Some(&source.span_at(1, 1))))
}

fn declare(
    ast: &AST,
    layer: usize,
    sealed: bool,
    functions: &mut Functions,
    report: &mut Report,
) -> Result<(), Reported> {
    let mut result = Ok(());
    for definition in ast.iter_fn_def().filter(|definition| !definition.name.contains('$')) {
        let (name, parameters, position) =
            (definition.name.as_str(), definition.params.len(), definition.body.start_position());
        if functions.get(name, parameters).is_some_and(|earlier| earlier.layer == layer || sealed) {
            let first = functions.place(name, parameters).map(|span| span.to_string()).unwrap_or_default();
            let error = Diagnostic::error(format!("`{name}` is already defined at {first}"));
            result = Err(report.add(error.at(functions.header(name, position).as_ref())));
        }
        if sealed && GameHook::NAMES.contains(&name) {
            let error = Diagnostic::error(format!("a bot cannot define `{name}`, which would change the game"));
            result = Err(report.add(error.at(functions.header(name, position).as_ref())));
        }
        functions.by_name.entry(name.to_owned()).or_default().insert(parameters, Function { position, layer });
    }
    result
}

fn note_assignments(ast: &AST, names: &mut Names) {
    names.reassigned.extend(assignments(ast));
    let closures = ast.clone_functions_only_filtered(|_, _, _, name, _| name.contains('$'));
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

fn holds_function(value: &Dynamic) -> bool {
    value.is_fnptr()
        || value.read_lock::<Array>().is_some_and(|items| items.iter().any(holds_function))
        || value.read_lock::<rhai::Map>().is_some_and(|entries| entries.values().any(holds_function))
}
