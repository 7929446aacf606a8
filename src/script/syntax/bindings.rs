//! Resolves each mention of a name in a function to the local variable that it stands for.

use rhai::{Expr, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::parse::ParsedFile;
use super::tree::SyntaxNode;
use super::walk::Syntax;

/// A local variable, a parameter or `this`, identified by what declares it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LocalVariable<'a> {
    /// A variable that this `let` or `const` statement declares.
    Let(SyntaxNode<'a>),
    /// The item of this `for` statement.
    LoopItem(SyntaxNode<'a>),
    LoopCounter(SyntaxNode<'a>),
    /// A parameter of this function or closure, by its index among the parameters that the script wrote.
    Parameter(SyntaxNode<'a>, usize),
    /// The `this` of this function or closure.
    This(SyntaxNode<'a>),
}

impl<'a> LocalVariable<'a> {
    pub fn declaration(self) -> SyntaxNode<'a> {
        let (LocalVariable::Let(node)
        | LocalVariable::LoopItem(node)
        | LocalVariable::LoopCounter(node)
        | LocalVariable::Parameter(node, _)
        | LocalVariable::This(node)) = self;
        node
    }

    /// Whether `mention` is inside a closure that captures the variable.
    pub fn is_captured_at(self, mention: SyntaxNode) -> bool {
        mention.enclosing_body().is_some_and(|body| !body.contains(self.declaration()))
    }
}

/// The local variables of some files, and where each is mentioned.
#[derive(Default)]
pub struct Bindings<'a> {
    by_mention: FxHashMap<SyntaxNode<'a>, LocalVariable<'a>>,
    mentions: FxHashMap<LocalVariable<'a>, Vec<SyntaxNode<'a>>>,
    captured: FxHashSet<LocalVariable<'a>>,
}

/// The variables that are in scope at one point of a walk, innermost last.
type Scope<'a> = Vec<(&'a str, LocalVariable<'a>)>;

impl<'a> Bindings<'a> {
    pub fn of(files: &'a [ParsedFile]) -> Bindings<'a> {
        let mut bindings = Bindings::default();
        for item in files.iter().flat_map(|file| file.tree.root().children()) {
            // Each top-level item starts with an empty scope, since a global constant is not a local variable.
            bindings.visit(item, &mut Scope::new());
        }
        bindings
    }

    /// The variable that a name stands for. Returns `None` for global constants, functions and undeclared names.
    pub fn variable(&self, mention: SyntaxNode<'a>) -> Option<LocalVariable<'a>> {
        self.by_mention.get(&mention).copied()
    }

    /// All mentions of a variable in source order, without its declaration.
    pub fn mentions(&self, variable: LocalVariable<'a>) -> &[SyntaxNode<'a>] {
        self.mentions.get(&variable).map_or(&[], Vec::as_slice)
    }

    /// Whether any closure captures the variable.
    pub fn is_captured(&self, variable: LocalVariable<'a>) -> bool {
        self.captured.contains(&variable)
    }

    /// The right-hand sides of all plain assignments, `name = value`, to the variable.
    pub fn assigned_values(&self, variable: LocalVariable<'a>) -> impl Iterator<Item = SyntaxNode<'a>> {
        self.mentions(variable).iter().filter(|mention| mention.is_first_child()).filter_map(|mention| {
            let assignment = mention.parent()?;
            let Stmt::Assignment(parts) = assignment.statement()? else { return None };
            if parts.0.is_op_assignment() { None } else { assignment.child(1) }
        })
    }

    fn visit(&mut self, node: SyntaxNode<'a>, scope: &mut Scope<'a>) {
        let variable = match node.expr() {
            Some(Expr::ThisPtr(_)) => node.enclosing_body().map(LocalVariable::This),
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
            scope.push((&variable.0.name, LocalVariable::Let(node)));
        }
    }
}

/// Declares the parameters of a function or closure, or the variables of a `for` loop.
fn declare_for_block<'a>(owner: SyntaxNode<'a>, scope: &mut Scope<'a>) {
    let parameters = match owner.syntax() {
        Syntax::Function(body) => &body.definition.params[..],
        Syntax::Closure { parameters, .. } => parameters,
        Syntax::Stmt(Stmt::For(parts, _)) => {
            scope.extend(parts.1.iter().map(|counter| (counter.name.as_str(), LocalVariable::LoopCounter(owner))));
            scope.push((&parts.0.name, LocalVariable::LoopItem(owner)));
            return;
        }
        _ => return,
    };
    scope.extend(parameters.iter().zip(0..).map(|(name, index)| (&**name, LocalVariable::Parameter(owner, index))));
}
