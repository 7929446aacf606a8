//! Flattens a chain such as `game.rows[y].push(1)`, which Rhai nests to the right, into its root and a list of links.

use rhai::{ASTFlags, Expr};

use super::tree::{CallExpr, SyntaxNode};

pub struct Chain<'a> {
    /// The whole expression.
    pub node: SyntaxNode<'a>,
    pub root: SyntaxNode<'a>,
    pub links: Vec<ChainLink<'a>>,
}

#[derive(Clone, Copy)]
pub enum ChainLink<'a> {
    Property(&'a str, SyntaxNode<'a>),
    Method(CallExpr<'a>, SyntaxNode<'a>),
    /// An index, with the expression between the brackets.
    Index(SyntaxNode<'a>),
}

impl<'a> ChainLink<'a> {
    pub fn node(self) -> SyntaxNode<'a> {
        let (ChainLink::Property(_, node) | ChainLink::Method(_, node) | ChainLink::Index(node)) = self;
        node
    }
}

impl<'a> Chain<'a> {
    /// The chain that this node is. Returns `None` for any other node, including the tail of a longer chain.
    pub fn at(node: SyntaxNode<'a>) -> Option<Chain<'a>> {
        if !is_dot_or_index(node) || is_rest_of_a_chain(node) {
            return None;
        }
        let mut links = Vec::new();
        let mut accessor = Some(node);
        while let Some(current) = accessor {
            let right = current.child(1)?;
            accessor = if is_rest_of_a_chain(right) { Some(right) } else { None };
            let link = if accessor.is_some() { right.child(0)? } else { right };
            links.push(match (current.expr()?, link.property_name(), link.call()) {
                (Expr::Dot(..), Some(name), _) => ChainLink::Property(name, link),
                (Expr::Dot(..), _, Some(call)) => ChainLink::Method(call, link),
                _ => ChainLink::Index(link),
            });
        }
        Some(Chain { node, root: node.child(0)?, links })
    }

    /// The chain that a property or a method call is a link of, with the index of that link.
    pub fn containing(link: SyntaxNode<'a>) -> Option<(Chain<'a>, usize)> {
        let chain = link.ancestors().find_map(Chain::at)?;
        let index = chain.links.iter().position(|other| other.node() == link)?;
        Some((chain, index))
    }

    /// The chain whose root is this node.
    pub fn starting_with(root: SyntaxNode<'a>) -> Option<Chain<'a>> {
        Chain::at(root.parent()?).filter(|chain| chain.root == root)
    }
}

fn is_dot_or_index(node: SyntaxNode) -> bool {
    matches!(node.expr(), Some(Expr::Dot(..) | Expr::Index(..)))
}

/// Whether the node is the tail of a chain. Rhai flags a chain's last index, so the `b.c` of `a[b.c]` is not a tail.
fn is_rest_of_a_chain(node: SyntaxNode) -> bool {
    let parent_continues = match node.parent().and_then(SyntaxNode::expr) {
        Some(Expr::Dot(_, flags, _) | Expr::Index(_, flags, _)) => !flags.contains(ASTFlags::BREAK),
        _ => false,
    };
    parent_continues && is_dot_or_index(node) && !node.is_first_child()
}
