//! A file's syntax tree as a flat list of nodes, each of which knows its parent and its children.

use std::hash::{Hash, Hasher};

use rhai::{AST, Expr, FnCallExpr, Position, Stmt};
use rustc_hash::FxHashMap;
use self_cell::self_cell;

use super::walk::{Body, Script, Syntax, is_in_operator};
use crate::source::LayerId;

struct Entry<'a> {
    syntax: Syntax<'a>,
    parent: Option<usize>,
    /// How many children of its parent come before it.
    older_siblings: usize,
    /// The index after its last descendant.
    end: usize,
}

/// Each node comes before its descendants, and after all that stands before it in its function.
struct Entries<'a>(Vec<Entry<'a>>);

self_cell!(
    struct ScriptWithEntries {
        owner: Script,
        #[covariant]
        dependent: Entries,
    }
);

pub struct SyntaxTree {
    script: ScriptWithEntries,
    pub layer: LayerId,
}

impl SyntaxTree {
    pub fn new(ast: AST, layer: LayerId) -> SyntaxTree {
        fn add<'a>(
            syntax: Syntax<'a>,
            parent: Option<usize>,
            older_siblings: usize,
            script: &'a Script,
            entries: &mut Vec<Entry<'a>>,
        ) {
            let index = entries.len();
            entries.push(Entry { syntax, parent, older_siblings, end: index });
            for (older_siblings, child) in script.children(syntax).into_iter().enumerate() {
                add(child, Some(index), older_siblings, script, entries);
            }
            entries[index].end = entries.len();
        }

        let script = ScriptWithEntries::new(Script::new(ast), |script| {
            let mut entries = Vec::new();
            add(Syntax::File, None, 0, script, &mut entries);
            Entries(entries)
        });
        SyntaxTree { script, layer }
    }

    pub fn ast(&self) -> &AST {
        &self.script.borrow_owner().ast
    }

    /// In the order of the file, and without closures.
    pub fn functions(&self) -> &[Body] {
        &self.script.borrow_owner().functions
    }

    /// By the name that Rhai gave to each.
    pub fn closures(&self) -> &FxHashMap<String, Body> {
        &self.script.borrow_owner().closures
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    /// Every node, with those inside closures.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().descendants()
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a SyntaxTree,
    index: usize,
}

/// A call of a function, a method or an operator.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub expr: &'a FnCallExpr,
    pub is_method: bool,
}

impl<'a> Call<'a> {
    pub fn name(self) -> &'a str {
        &self.expr.name
    }

    /// The number of arguments between its brackets.
    pub fn arguments(self) -> usize {
        self.expr.args.len()
    }

    /// The number of arguments, counting the value that a method is called on, as Rhai's functions and the API's do.
    pub fn arguments_with_receiver(self) -> usize {
        self.arguments() + usize::from(self.is_method)
    }

    pub fn is_operator(self) -> bool {
        self.expr.op_token.is_some() || is_in_operator(self.expr)
    }

    /// Whether it is written `super::name(..)`.
    pub fn is_super(self) -> bool {
        self.expr.is_qualified()
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry<'a> {
        &self.tree.script.borrow_dependent().0[self.index]
    }

    fn at(self, index: usize) -> Node<'a> {
        Node { index, ..self }
    }

    pub fn syntax(self) -> Syntax<'a> {
        self.entry().syntax
    }

    pub fn layer(self) -> LayerId {
        self.tree.layer
    }

    pub fn parent(self) -> Option<Node<'a>> {
        self.entry().parent.map(|index| self.at(index))
    }

    /// From its parent up to the file.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let child = move |index: usize| (index < self.entry().end).then(|| self.at(index));
        std::iter::successors(child(self.index + 1), move |previous| child(previous.entry().end))
    }

    pub fn child(self, index: usize) -> Option<Node<'a>> {
        self.children().nth(index)
    }

    pub fn is_first_child(self) -> bool {
        self.parent().is_some_and(|parent| parent.index + 1 == self.index)
    }

    pub fn is_last_child(self) -> bool {
        self.parent().is_some_and(|parent| parent.entry().end == self.entry().end)
    }

    /// Whether it is one of the blocks of an `if`, or the value of one of the cases of a `switch`.
    pub fn is_branch(self) -> bool {
        let older_siblings = self.entry().older_siblings;
        match self.parent().and_then(Node::statement) {
            Some(Stmt::If(..)) => older_siblings > 0,
            // The children of a `switch` are its subject, and then a guard and a value for each case.
            Some(Stmt::Switch(..)) => older_siblings > 0 && older_siblings.is_multiple_of(2),
            _ => false,
        }
    }

    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        (self.index + 1..self.entry().end).map(move |index| self.at(index))
    }

    /// Whether `other`, a node of the same file, is this node or lies inside it.
    pub fn contains(self, other: Node) -> bool {
        (self.index..self.entry().end).contains(&other.index)
    }

    /// Whether this node ends before `other`, a node of the same function, begins.
    pub fn is_before(self, other: Node) -> bool {
        self.entry().end <= other.index
    }

    /// The function that it is written in, also from inside a closure. `None` outside any function.
    pub fn function(self) -> Option<&'a Body> {
        self.ancestors().find_map(|node| if let Syntax::Function(body) = node.syntax() { Some(body) } else { None })
    }

    /// The innermost function or closure that it is written in.
    pub fn enclosing_body(self) -> Option<Node<'a>> {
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

    pub fn call(self) -> Option<Call<'a>> {
        match self.syntax() {
            Syntax::Stmt(Stmt::FnCall(expr, _)) | Syntax::Expr(Expr::FnCall(expr, _)) => {
                Some(Call { expr, is_method: false })
            }
            Syntax::Expr(Expr::MethodCall(expr, _)) => Some(Call { expr, is_method: true }),
            _ => None,
        }
    }

    /// The name, if it is a variable, a constant or a function that is passed by name.
    pub fn variable_name(self) -> Option<&'a str> {
        if let Expr::Variable(variable, ..) = self.expr()? { Some(&variable.1) } else { None }
    }

    /// The name after the dot, if it is a property.
    pub fn property_name(self) -> Option<&'a str> {
        if let Expr::Property(property, _) = self.expr()? { Some(&property.2) } else { None }
    }

    /// The text, if it is written out in quotes.
    pub fn text(self) -> Option<&'a str> {
        if let Expr::StringConstant(text, _) = self.expr()? { Some(text) } else { None }
    }

    /// For a call, a variable or a property, that of its name. For an assignment, that of its operator.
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

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Node) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.index == other.index
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (std::ptr::from_ref(self.tree), self.index).hash(hasher);
    }
}
