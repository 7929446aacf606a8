//! A file's syntax tree as a flat list of nodes, each of which knows its parent and its children.

use std::hash::{Hash, Hasher};

use rhai::{AST, Expr, FnCallExpr, Position, Stmt};
use self_cell::self_cell;

use super::walk::{FunctionBody, ScriptAst, Syntax, is_in_operator};
use crate::source::LayerId;

struct NodeEntry<'a> {
    syntax: Syntax<'a>,
    parent: Option<usize>,
    index_in_parent: usize,
    /// The index after that of the node's last descendant.
    end: usize,
}

/// All nodes in pre-order: each comes before its descendants, and after all earlier code of its function.
struct NodeEntries<'a>(Vec<NodeEntry<'a>>);

self_cell!(
    struct AstWithEntries {
        owner: ScriptAst,
        #[covariant]
        dependent: NodeEntries,
    }
);

pub struct SyntaxTree {
    script: AstWithEntries,
    pub layer: LayerId,
}

impl SyntaxTree {
    pub fn new(ast: AST, layer: LayerId) -> SyntaxTree {
        let script = AstWithEntries::new(ScriptAst::new(ast, layer), |script| {
            let mut entries = Vec::new();
            flatten(NodeEntry { syntax: Syntax::File, parent: None, index_in_parent: 0, end: 0 }, script, &mut entries);
            NodeEntries(entries)
        });
        SyntaxTree { script, layer }
    }

    pub fn parsed(&self) -> &ScriptAst {
        self.script.borrow_owner()
    }

    pub fn root(&self) -> SyntaxNode<'_> {
        SyntaxNode { tree: self, index: 0 }
    }

    /// Every node in pre-order, including those inside closures.
    pub fn nodes(&self) -> impl Iterator<Item = SyntaxNode<'_>> {
        self.root().descendants()
    }
}

/// Appends a node and all its descendants to `entries`, and sets the `end` of each.
fn flatten<'a>(entry: NodeEntry<'a>, script: &'a ScriptAst, entries: &mut Vec<NodeEntry<'a>>) {
    let (index, children) = (entries.len(), script.children(entry.syntax));
    entries.push(entry);
    for (index_in_parent, syntax) in children.into_iter().enumerate() {
        flatten(NodeEntry { syntax, parent: Some(index), index_in_parent, end: 0 }, script, entries);
    }
    entries[index].end = entries.len();
}

#[derive(Clone, Copy)]
pub struct SyntaxNode<'a> {
    tree: &'a SyntaxTree,
    index: usize,
}

/// A call of a function, a method or an operator.
#[derive(Clone, Copy)]
pub struct CallExpr<'a> {
    pub expr: &'a FnCallExpr,
    pub is_method: bool,
}

impl<'a> CallExpr<'a> {
    pub fn name(self) -> &'a str {
        &self.expr.name
    }

    /// The number of arguments between the call's brackets.
    pub fn argument_count(self) -> usize {
        self.expr.args.len()
    }

    /// The number of arguments including a method's receiver, which is how native functions count their parameters.
    pub fn argument_count_with_receiver(self) -> usize {
        self.argument_count() + usize::from(self.is_method)
    }

    pub fn is_operator(self) -> bool {
        self.expr.op_token.is_some() || is_in_operator(self.expr)
    }

    /// Whether the call is written `super::name(..)`.
    pub fn is_super(self) -> bool {
        self.expr.is_qualified()
    }
}

impl<'a> SyntaxNode<'a> {
    fn entry(self) -> &'a NodeEntry<'a> {
        &self.tree.script.borrow_dependent().0[self.index]
    }

    fn with_index(self, index: usize) -> SyntaxNode<'a> {
        SyntaxNode { index, ..self }
    }

    pub fn syntax(self) -> Syntax<'a> {
        self.entry().syntax
    }

    pub fn layer(self) -> LayerId {
        self.tree.layer
    }

    pub fn parent(self) -> Option<SyntaxNode<'a>> {
        self.entry().parent.map(|index| self.with_index(index))
    }

    /// The node's ancestors, from its parent up to the file.
    pub fn ancestors(self) -> impl Iterator<Item = SyntaxNode<'a>> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn children(self) -> impl Iterator<Item = SyntaxNode<'a>> {
        let child = move |index: usize| if index < self.entry().end { Some(self.with_index(index)) } else { None };
        std::iter::successors(child(self.index + 1), move |previous| child(previous.entry().end))
    }

    pub fn child(self, index: usize) -> Option<SyntaxNode<'a>> {
        self.children().nth(index)
    }

    pub fn is_first_child(self) -> bool {
        self.parent().is_some_and(|parent| parent.index + 1 == self.index)
    }

    pub fn is_last_child(self) -> bool {
        self.parent().is_some_and(|parent| parent.entry().end == self.entry().end)
    }

    /// Whether the node is one of the blocks of an `if`, or the value of one of the cases of a `switch`.
    pub fn is_branch(self) -> bool {
        let index_in_parent = self.entry().index_in_parent;
        match self.parent().and_then(SyntaxNode::statement) {
            Some(Stmt::If(..)) => index_in_parent > 0,
            // The children of a `switch` are its subject, and then a guard and a value for each case.
            Some(Stmt::Switch(..)) => index_in_parent > 0 && index_in_parent.is_multiple_of(2),
            _ => false,
        }
    }

    pub fn descendants(self) -> impl Iterator<Item = SyntaxNode<'a>> {
        (self.index + 1..self.entry().end).map(move |index| self.with_index(index))
    }

    /// Whether `other`, a node of the same file, is this node or lies inside it.
    pub fn contains(self, other: SyntaxNode) -> bool {
        (self.index..self.entry().end).contains(&other.index)
    }

    /// Whether this node ends before `other`, a node of the same function, begins.
    pub fn is_before(self, other: SyntaxNode) -> bool {
        self.entry().end <= other.index
    }

    /// The function that contains the node, even from inside a closure. Returns `None` outside any function.
    pub fn function(self) -> Option<&'a FunctionBody> {
        self.ancestors().find_map(|node| if let Syntax::Function(body) = node.syntax() { Some(body) } else { None })
    }

    /// The innermost function or closure that contains the node.
    pub fn enclosing_body(self) -> Option<SyntaxNode<'a>> {
        self.ancestors().find(|node| matches!(node.syntax(), Syntax::Function(_) | Syntax::Closure { .. }))
    }

    pub fn is_closure(self) -> bool {
        matches!(self.syntax(), Syntax::Closure { .. })
    }

    pub fn is_loop(self) -> bool {
        matches!(self.statement(), Some(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..)))
    }

    pub fn expr(self) -> Option<&'a Expr> {
        if let Syntax::Expr(expr) = self.syntax() { Some(expr) } else { None }
    }

    pub fn statement(self) -> Option<&'a Stmt> {
        if let Syntax::Stmt(statement) = self.syntax() { Some(statement) } else { None }
    }

    pub fn call(self) -> Option<CallExpr<'a>> {
        match self.syntax() {
            Syntax::Stmt(Stmt::FnCall(expr, _)) => Some(CallExpr { expr, is_method: false }),
            Syntax::Expr(Expr::FnCall(expr, _)) => Some(CallExpr { expr, is_method: false }),
            Syntax::Expr(Expr::MethodCall(expr, _)) => Some(CallExpr { expr, is_method: true }),
            _ => None,
        }
    }

    /// The name, if the node is a variable, a constant or a function that is passed by name.
    pub fn variable_name(self) -> Option<&'a str> {
        if let Expr::Variable(variable, ..) = self.expr()? { Some(&variable.1) } else { None }
    }

    /// The name after the dot, if the node is a property.
    pub fn property_name(self) -> Option<&'a str> {
        if let Expr::Property(property, _) = self.expr()? { Some(&property.2) } else { None }
    }

    /// The text, if the node is a string literal.
    pub fn text(self) -> Option<&'a str> {
        if let Expr::StringConstant(text, _) = self.expr()? { Some(text) } else { None }
    }

    /// Where errors point: the name of a call, a variable or a property, or the operator of an assignment.
    pub fn position(self) -> Position {
        match self.syntax() {
            Syntax::File => Position::NONE,
            Syntax::Function(body) | Syntax::Closure { body, .. } => body.position(),
            Syntax::Block(statements) => statements.first().map_or(Position::NONE, Stmt::position),
            Syntax::Stmt(statement) => statement.position(),
            Syntax::Expr(Expr::FnCall(_, position) | Expr::MethodCall(_, position)) => *position,
            Syntax::Expr(expr) => expr.position(),
        }
    }
}

impl PartialEq for SyntaxNode<'_> {
    fn eq(&self, other: &SyntaxNode) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.index == other.index
    }
}

impl Eq for SyntaxNode<'_> {}

impl Hash for SyntaxNode<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (std::ptr::from_ref(self.tree), self.index).hash(hasher);
    }
}
