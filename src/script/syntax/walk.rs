//! The only walk over Rhai's syntax tree. Rhai's own `walk` misses the value of `break`, and does not enter closures.

use std::rc::Rc;

use rhai::{AST, ASTNode, Expr, FnCallExpr, FnPtr, Module, Position, ScriptFuncDef, Stmt};
use rustc_hash::FxHashMap;

use crate::source::LayerId;

/// Whether `name` is one that Rhai generated for a closure. No script can write such a name.
pub fn is_closure(name: &str) -> bool {
    name.contains('$')
}

/// A function or a closure, with its statements.
pub struct FunctionBody {
    pub definition: Rc<ScriptFuncDef>,
    pub statements: Vec<Stmt>,
    pub layer: LayerId,
}

impl FunctionBody {
    fn of(definition: &Rc<ScriptFuncDef>, layer: LayerId) -> FunctionBody {
        let mut module = Module::new();
        module.set_script_fn(definition.clone());
        let mut statements = Vec::new();
        #[expect(clippy::disallowed_methods, reason = "Rhai has no other way to show a function's statements")]
        AST::new([], module).walk(&mut |path| {
            if let [ASTNode::Stmt(statement)] = path {
                statements.push(Stmt::clone(statement));
            }
            true
        });
        FunctionBody { definition: definition.clone(), statements, layer }
    }

    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// Whether the function is declared for one type, as in `fn Entity.name()`.
    pub fn is_typed_method(&self) -> bool {
        self.definition.this_type.is_some()
    }

    pub fn position(&self) -> Position {
        self.definition.body.start_position()
    }
}

/// One parsed file: Rhai's tree of its top-level statements, and the body of each function and closure.
pub struct ScriptAst {
    pub ast: AST,
    /// The functions in source order, without the closures.
    pub functions: Vec<FunctionBody>,
    /// The closures, by the name that Rhai generated for each.
    pub closures: FxHashMap<String, FunctionBody>,
}

/// The piece of Rhai's syntax that a node stands for.
#[derive(Clone, Copy)]
pub enum Syntax<'a> {
    File,
    Function(&'a FunctionBody),
    /// A closure. It replaces the expression that Rhai's parser generates for one.
    Closure {
        body: &'a FunctionBody,
        /// The parameters that the script wrote. In `body`, they come after the captured variables.
        parameters: &'a [rhai::ImmutableString],
    },
    Block(&'a [Stmt]),
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

impl ScriptAst {
    pub fn new(ast: AST, layer: LayerId) -> ScriptAst {
        let bodies = ast.iter_fn_def().map(|definition| FunctionBody::of(definition, layer));
        let (closures, mut functions): (Vec<_>, Vec<_>) = bodies.partition(|body| is_closure(body.name()));
        functions.sort_by_key(FunctionBody::position);
        let closures = closures.into_iter().map(|body| (body.name().to_owned(), body)).collect();
        ScriptAst { ast, functions, closures }
    }

    /// The direct children of a node, in source order.
    pub fn children<'a>(&'a self, syntax: Syntax<'a>) -> Vec<Syntax<'a>> {
        match syntax {
            Syntax::File => {
                let statements = self.ast.statements().iter().map(Syntax::Stmt);
                statements.chain(self.functions.iter().map(Syntax::Function)).collect()
            }
            Syntax::Function(body) | Syntax::Closure { body, .. } => vec![Syntax::Block(&body.statements)],
            Syntax::Block(statements) => statements.iter().map(Syntax::Stmt).collect(),
            Syntax::Stmt(statement) => self.children_of_statement(statement),
            Syntax::Expr(expr) => self.children_of_expression(expr),
        }
    }

    fn children_of_statement<'a>(&'a self, statement: &'a Stmt) -> Vec<Syntax<'a>> {
        let block = |block: &'a rhai::StmtBlock| Syntax::Block(block.statements());
        match statement {
            Stmt::Noop(_) | Stmt::Export(..) | Stmt::Share(_) => Vec::new(),
            Stmt::If(flow, _) => vec![self.expression(&flow.expr), block(&flow.body), block(&flow.branch)],
            Stmt::Switch(switch, _) => {
                let arms = switch.1.expressions.iter().flat_map(|arm| [&arm.lhs, &arm.rhs]);
                self.expressions(std::iter::once(&switch.0).chain(arms))
            }
            Stmt::While(flow, _) => vec![self.expression(&flow.expr), block(&flow.body)],
            Stmt::Do(flow, ..) => vec![block(&flow.body), self.expression(&flow.expr)],
            Stmt::For(parts, _) => vec![self.expression(&parts.2.expr), block(&parts.2.body)],
            Stmt::Var(variable, ..) => self.expressions([&variable.1]),
            Stmt::Assignment(assignment) => self.expressions([&assignment.1.lhs, &assignment.1.rhs]),
            Stmt::FnCall(call, _) => self.expressions(&call.args),
            Stmt::Block(inner) => vec![block(inner)],
            Stmt::TryCatch(flow, _) => vec![block(&flow.body), self.expression(&flow.expr), block(&flow.branch)],
            Stmt::Expr(expr) => self.expressions([&**expr]),
            Stmt::BreakLoop(value, ..) | Stmt::Return(value, ..) => self.expressions(value.as_deref()),
            Stmt::Import(import, _) => self.expressions([&import.0]),
            other => unreachable!("the walk does not know this statement of Rhai's: {other:?}"),
        }
    }

    fn children_of_expression<'a>(&'a self, expr: &'a Expr) -> Vec<Syntax<'a>> {
        match expr {
            Expr::DynamicConstant(..)
            | Expr::BoolConstant(..)
            | Expr::IntegerConstant(..)
            | Expr::FloatConstant(..)
            | Expr::CharConstant(..)
            | Expr::StringConstant(..)
            | Expr::Unit(_)
            | Expr::Variable(..)
            | Expr::ThisPtr(_)
            | Expr::Property(..) => Vec::new(),
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => self.expressions(items),
            Expr::Map(map, _) => self.expressions(map.0.iter().map(|(_, item)| item)),
            Expr::FnCall(call, _) if is_in_operator(call) => self.expressions(call.args.iter().rev()),
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => self.expressions(&call.args),
            Expr::Stmt(block) => vec![Syntax::Block(block.statements())],
            Expr::Dot(sides, ..) | Expr::Index(sides, ..) => self.expressions([&sides.lhs, &sides.rhs]),
            Expr::And(operands, _) | Expr::Or(operands, _) | Expr::Coalesce(operands, _) => {
                self.expressions(operands.iter())
            }
            other => unreachable!("the walk does not know this expression of Rhai's: {other:?}"),
        }
    }

    fn expressions<'a>(&'a self, exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<Syntax<'a>> {
        exprs.into_iter().map(|expr| self.expression(expr)).collect()
    }

    fn expression<'a>(&'a self, expr: &'a Expr) -> Syntax<'a> {
        let closure = closure_parts(expr).and_then(|(name, captured)| Some((self.closures.get(&name)?, captured)));
        match closure {
            Some((body, captured)) => Syntax::Closure { body, parameters: &body.definition.params[captured.len()..] },
            None => Syntax::Expr(expr),
        }
    }
}

/// Whether a call was written `item in list`. Rhai parses that as `contains(list, item)`, so only positions show it.
pub fn is_in_operator(call: &FnCallExpr) -> bool {
    matches!(&call.args[..], [list, item] if call.name == "contains" && item.position() < list.position())
}

/// If the expression is a closure: the name of its function, and the variables that it captures.
pub fn closure_parts(expr: &Expr) -> Option<(String, &[Expr])> {
    let (pointer, captured) = match expr {
        Expr::Stmt(block) => match block.statements() {
            [Stmt::Share(_), Stmt::Expr(curry)] if let Expr::FnCall(curry, _) = &**curry => curry.args.split_first()?,
            _ => return None,
        },
        _ => (expr, &[][..]),
    };
    let Expr::DynamicConstant(pointer, _) = pointer else { return None };
    Some((pointer.read_lock::<FnPtr>()?.fn_name().to_owned(), captured))
}
