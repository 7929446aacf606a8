//! Compiles chains of properties, method calls and indexes, such as `me.cell.next(way)` and `rows[y][x]`.

use std::collections::BTreeSet;

use rhai::{ASTFlags, Expr, FnCallExpr, Position};

use super::calls::check_supported;
use super::closures::{as_closure, compile_closure, compile_closure_method};
use super::compiler::{CompileResult, Compiler, unsupported};
use super::expressions::{compile_argument, compile_expr};
use super::scope::Resolved;
use crate::script::api::Form;
use crate::script::compiler::vm::{ChainRoot, Code, CompiledChain, CompiledLink, LinkKind, PropertyAccess, Snippet};
use crate::script::interop::name_and_index;

const UNUSUAL_CHAIN: &str = "it has an unusual chain of properties, methods or indexes";

pub fn compile_chain(compiler: &mut Compiler, expr: &Expr, is_assigned_to: bool) -> CompileResult<CompiledChain> {
    let position = expr.position();
    let Some((root, parsed_links)) = split(expr) else { return unsupported(UNUSUAL_CHAIN, position) };
    let mut builder = ChainBuilder::default();
    let mut links = Vec::new();
    let assignments_before = compiler.scope.assignments();
    let root_closure = if matches!(root, Expr::Variable(..)) { as_closure(compiler, root)? } else { None };
    for (index, link) in parsed_links.iter().enumerate() {
        let first_argument = builder.arguments.len();
        builder.overhead += 1;
        let kind = match (&root_closure, link.expr) {
            (Some(closure), Expr::MethodCall(call, _)) if index == 0 && call.name == "call" => {
                builder.add_arguments(compiler, &call.args)?;
                LinkKind::ClosureCall(Box::new(compile_closure(compiler, &closure.info, false, position)?))
            }
            _ => builder.link(compiler, link)?,
        };
        let method_follows = parsed_links[index + 1..].iter().any(|later| matches!(later.expr, Expr::MethodCall(..)));
        links.push(CompiledLink {
            kind,
            arguments: first_argument..builder.arguments.len(),
            is_optional: link.is_optional,
            may_be_changed: is_assigned_to || method_follows,
            position: link.expr.position(),
        });
    }
    let ChainBuilder { mut arguments, mut overhead, captures } = builder;
    if !captures.is_empty() && compiler.scope.assignments() != assignments_before {
        return unsupported("it assigns to a variable among the arguments of a chain with a closure", position);
    }
    // Rhai counts fewer operations for a single link that has a literal index, or no arguments.
    match &parsed_links[..] {
        [only] if only.is_index && only.expr.get_literal_value(None).is_some() => {
            arguments = vec![(-1, compile_argument(compiler, only.expr)?)];
        }
        [_] if arguments.is_empty() => overhead = 0,
        _ => {}
    }
    let is_uncaptured = name_and_index(root).is_some_and(|(name, _)| !captures.contains(name));
    let root = match (root_closure, &links[0].kind) {
        (Some(closure), LinkKind::ClosureCall(_)) if is_uncaptured => ChainRoot::Temporary(closure.placeholder),
        _ => compile_root(compiler, root, &captures)?,
    };
    overhead += i64::from(matches!(root, ChainRoot::Local(_) | ChainRoot::Captured(_)));
    Ok(CompiledChain { root, links, arguments, overhead, position })
}

/// Compiles the links of one chain, and collects the `CompiledChain::arguments` and `overhead` that they add.
#[derive(Default)]
struct ChainBuilder {
    arguments: Vec<(i64, Code)>,
    overhead: i64,
    /// The variables that the chain's closures capture.
    captures: BTreeSet<String>,
}

impl ChainBuilder {
    fn link(&mut self, compiler: &mut Compiler, link: &ParsedLink) -> CompileResult<LinkKind> {
        let position = link.expr.position();
        match link.expr {
            index if link.is_index => {
                self.add_argument(compile_expr(compiler, index)?);
                Ok(LinkKind::Index(Snippet::index()))
            }
            Expr::Property(property, _) => Ok(LinkKind::Property(Box::new(PropertyAccess {
                name: property.2.to_string(),
                getter: compiler.native(Form::Getter, &property.2, 1, position),
                setter: compiler.native(Form::Setter, &property.2, 2, position),
                site: compiler.write_backs.site_at(position),
            }))),
            Expr::MethodCall(call, _) => self.method(compiler, call, position),
            _ => unsupported(UNUSUAL_CHAIN, position),
        }
    }

    fn method(&mut self, compiler: &mut Compiler, call: &FnCallExpr, position: Position) -> CompileResult<LinkKind> {
        check_supported(&call.name, position)?;
        if compiler.names.functions_named(&call.name, call.args.len()).next().is_some() {
            return unsupported(format!("it calls a script's `{}` as a method", call.name), position);
        }
        let Some(closure) = call.args.first().map_or(Ok(None), |first| as_closure(compiler, first))? else {
            self.add_arguments(compiler, &call.args)?;
            return Ok(LinkKind::Method(compiler.native(Form::Function, &call.name, 1 + call.args.len(), position)));
        };
        self.add_argument(closure.placeholder);
        self.add_arguments(compiler, &call.args[1..])?;
        self.captures.extend(closure.info.transitive_captures.iter().cloned());
        Ok(LinkKind::ClosureMethod(Box::new(compile_closure_method(compiler, call, &closure.info, position)?)))
    }

    fn add_arguments(&mut self, compiler: &mut Compiler, exprs: &[Expr]) -> CompileResult<()> {
        exprs.iter().try_for_each(|expr| compile_argument(compiler, expr).map(|code| self.add_argument(code)))
    }

    fn add_argument(&mut self, code: Code) {
        self.arguments.push((std::mem::take(&mut self.overhead), code));
    }
}

fn compile_root(compiler: &mut Compiler, root: &Expr, captures: &BTreeSet<String>) -> CompileResult<ChainRoot> {
    let code = compile_expr(compiler, root)?;
    let Some((name, index)) = name_and_index(root) else { return Ok(ChainRoot::Temporary(code)) };
    let is_captured = captures.contains(name);
    // Rhai locks a captured variable while a chain that starts from it runs.
    let locked = || unsupported(format!("a closure captures `{name}` while its own method runs"), root.position());
    match compiler.resolve(name, root.position())? {
        Resolved::Local(slot) | Resolved::LocalConstant(slot) if is_captured => {
            if compiler.resolver.is_reassigned(name, index) { locked() } else { Ok(ChainRoot::Captured(slot)) }
        }
        // Inside a closure, Rhai treats a top-level constant as a captured variable.
        Resolved::Constant(_) if is_captured && compiler.scope.is_in_closure() => locked(),
        Resolved::Local(slot) => Ok(ChainRoot::Local(slot)),
        _ => Ok(ChainRoot::Constant(code)),
    }
}

/// A link of a chain as Rhai has parsed it.
struct ParsedLink<'a> {
    expr: &'a Expr,
    is_index: bool,
    is_optional: bool,
}

/// Splits a chain into its root and its links. Rhai nests a chain to the right, with a link's flags in the node before.
fn split(chain: &Expr) -> Option<(&Expr, Vec<ParsedLink<'_>>)> {
    let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = chain else { return None };
    let mut links = Vec::new();
    let mut next = Some(chain);
    while let Some(node @ (Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _))) = next.take() {
        let expr = match &sides.rhs {
            Expr::Dot(rest, ..) | Expr::Index(rest, ..) if !flags.contains(ASTFlags::BREAK) => {
                next = Some(&sides.rhs);
                &rest.lhs
            }
            last => last,
        };
        let is_index = matches!(node, Expr::Index(..));
        links.push(ParsedLink { expr, is_index, is_optional: flags.contains(ASTFlags::NEGATED) });
    }
    Some((&first.lhs, links))
}
