//! Resolves each mention of a name in a function to the local variable that it stands for.

use rhai::{Expr, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{Node, SyntaxTree};
use super::walk::Syntax;

/// A local variable, a parameter or `this`, identified by what declares it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// RENAME Variable -> LocalVariable
pub enum Variable<'a> {
    /// A variable that this `let` or `const` statement declares.
    Let(Node<'a>),
    /// The item of this `for` statement.
    LoopItem(Node<'a>),
    LoopCounter(Node<'a>),
    /// A parameter of this function or closure, by its index among the parameters that the script wrote.
    Parameter(Node<'a>, usize),
    /// The `this` of this function or closure.
    This(Node<'a>),
}

impl<'a> Variable<'a> {
    pub fn declaration(self) -> Node<'a> {
        let (Variable::Let(node)
        | Variable::LoopItem(node)
        | Variable::LoopCounter(node)
        | Variable::Parameter(node, _)
        | Variable::This(node)) = self;
        node
    }

    /// Whether `mention` is inside a closure that captures the variable.
    pub fn is_captured_at(self, mention: Node) -> bool {
        mention.enclosing_body().is_some_and(|body| !body.contains(self.declaration()))
    }
}

/// The local variables of some files, and where each is mentioned.
#[derive(Default)]
pub struct Bindings<'a> {
    by_mention: FxHashMap<Node<'a>, Variable<'a>>,
    mentions: FxHashMap<Variable<'a>, Vec<Node<'a>>>,
    captured: FxHashSet<Variable<'a>>,
}

/// The variables that are in scope at one point of a walk, innermost last.
type Scope<'a> = Vec<(&'a str, Variable<'a>)>;

impl<'a> Bindings<'a> {
    pub fn of(trees: impl IntoIterator<Item = &'a SyntaxTree>) -> Bindings<'a> {
        let mut bindings = Bindings::default();
        for item in trees.into_iter().flat_map(|tree| tree.root().children()) {
            // Each top-level item starts with an empty scope, since a global constant is not a local variable.
            bindings.visit(item, &mut Scope::new());
        }
        bindings
    }

    /// The variable that a name stands for. Returns `None` for global constants, functions and undeclared names.
    pub fn variable(&self, mention: Node<'a>) -> Option<Variable<'a>> {
        self.by_mention.get(&mention).copied()
    }

    /// All mentions of a variable in source order, without its declaration.
    pub fn mentions(&self, variable: Variable<'a>) -> &[Node<'a>] {
        self.mentions.get(&variable).map_or(&[], Vec::as_slice)
    }

    /// Whether any closure captures the variable.
    pub fn is_captured(&self, variable: Variable<'a>) -> bool {
        self.captured.contains(&variable)
    }

    /// The right-hand sides of all plain assignments, `name = value`, to the variable.
    pub fn assigned_values(&self, variable: Variable<'a>) -> impl Iterator<Item = Node<'a>> {
        self.mentions(variable).iter().filter(|mention| mention.is_first_child()).filter_map(|mention| {
            let assignment = mention.parent()?;
            let Stmt::Assignment(parts) = assignment.statement()? else { return None };
            if parts.0.is_op_assignment() { None } else { assignment.child(1) }
        })
    }

    fn visit(&mut self, node: Node<'a>, scope: &mut Scope<'a>) {
        let variable = match node.expr() {
            Some(Expr::ThisPtr(_)) => node.enclosing_body().map(Variable::This),
            Some(Expr::Variable(name, ..)) => {
                scope.iter().rfind(|(declared, _)| *declared == name.1).map(|found| found.1)
            }
            _ => None,
        };
        if let Some(variable) = variable {
            self.by_mention.insert(node, variable);
            self.mentions.entry(variable).or_default().push(node);
            if variable.is_captured_at(node) {
                self.captured.insert(variable);
            }
        }

        let outer_len = scope.len();
        if let (Syntax::Block(_), Some(owner)) = (node.syntax(), node.parent()) {
            declare_for_block(owner, scope);
        }
        for child in node.children() {
            self.visit(child, scope);
        }
        scope.truncate(outer_len);
        if let Some(Stmt::Var(variable, ..)) = node.statement() {
            scope.push((&variable.0.name, Variable::Let(node)));
        }
    }
}

/// Declares the parameters of a function or closure, or the variables of a `for` loop.
fn declare_for_block<'a>(owner: Node<'a>, scope: &mut Scope<'a>) {
    let parameters = match owner.syntax() {
        Syntax::Function(body) => &body.definition.params[..],
        Syntax::Closure { parameters, .. } => parameters,
        Syntax::Stmt(Stmt::For(parts, _)) => {
            scope.extend(parts.1.iter().map(|counter| (counter.name.as_str(), Variable::LoopCounter(owner))));
            scope.push((&parts.0.name, Variable::LoopItem(owner)));
            return;
        }
        _ => return,
    };
    scope.extend(parameters.iter().enumerate().map(|(index, name)| (name.as_str(), Variable::Parameter(owner, index))));
}
