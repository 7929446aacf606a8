//! A chain such as `game.rows[y].push(1)`, as its root and a list of links. Rhai nests it to the right.

use rhai::{ASTFlags, Expr};

use super::tree::{Call, Node};

pub struct Chain<'a> {
    /// The whole expression.
    pub node: Node<'a>,
    pub root: Node<'a>,
    pub links: Vec<Link<'a>>,
}

#[derive(Clone, Copy)]
pub enum Link<'a> {
    Property(&'a str, Node<'a>),
    Method(Call<'a>, Node<'a>),
    /// With the expression between the brackets.
    Index(Node<'a>),
}

impl<'a> Link<'a> {
    pub fn node(self) -> Node<'a> {
        let (Link::Property(_, node) | Link::Method(_, node) | Link::Index(node)) = self;
        node
    }
}

impl<'a> Chain<'a> {
    /// `None` unless the node is a whole chain, and not the rest of a longer one.
    pub fn at(node: Node<'a>) -> Option<Chain<'a>> {
        if !is_joint(node) || is_rest_of_a_chain(node) {
            return None;
        }
        let mut links = Vec::new();
        let mut joint = Some(node);
        while let Some(current) = joint {
            let right = current.child(1)?;
            joint = is_rest_of_a_chain(right).then_some(right);
            let link = if joint.is_some() { right.child(0)? } else { right };
            links.push(match (current.expr()?, link.property_name(), link.call()) {
                (Expr::Dot(..), Some(name), _) => Link::Property(name, link),
                (Expr::Dot(..), _, Some(call)) => Link::Method(call, link),
                _ => Link::Index(link),
            });
        }
        Some(Chain { node, root: node.child(0)?, links })
    }

    /// The chain that a property or a method call is a link of, with the index of that link.
    pub fn around(link: Node<'a>) -> Option<(Chain<'a>, usize)> {
        let chain = link.ancestors().find_map(Chain::at)?;
        let index = chain.links.iter().position(|other| other.node() == link)?;
        Some((chain, index))
    }

    /// The chain that begins with this node.
    pub fn starting_with(root: Node<'a>) -> Option<Chain<'a>> {
        Chain::at(root.parent()?).filter(|chain| chain.root == root)
    }
}

fn is_joint(node: Node) -> bool {
    matches!(node.expr(), Some(Expr::Dot(..) | Expr::Index(..)))
}

/// Rhai marks the last index of a chain, so that the `b.c` of `a[b.c]` is not taken for more links.
fn is_rest_of_a_chain(node: Node) -> bool {
    let goes_on = match node.parent().and_then(Node::expr) {
        Some(Expr::Dot(_, flags, _) | Expr::Index(_, flags, _)) => !flags.contains(ASTFlags::BREAK),
        _ => false,
    };
    goes_on && is_joint(node) && !node.is_first_child()
}
