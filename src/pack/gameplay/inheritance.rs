//! Applies `like`, by which a kind inherits fields, and `before`, which changes the order in which kinds act.

use crate::limits;
use crate::pack::load::merge_nodes;
use crate::source::{Data, Diagnostic, Fields, Node, index_of_name, unknown};

/// A kind's table, merged with all that it inherits through `like`.
pub struct ResolvedKind<'a> {
    /// The kind's own name, followed by the names of its ancestors.
    pub lineage: Vec<&'a str>,
    pub node: Node,
    before: Option<&'a Node>,
}

pub fn inherit<'a>(
    name: &'a str,
    table: &'a Node,
    all: &[(&'a str, &'a Node)],
) -> Result<ResolvedKind<'a>, Diagnostic> {
    let mut chain = vec![(name, table)];
    while let Some(like) = chain[chain.len() - 1].1.get_present("like") {
        let parent = like.text()?;
        if chain.iter().any(|&(name, _)| name == parent) || chain.len() > limits::EXTENDS_DEPTH {
            let message = format!("`like` forms a cycle, or a chain of more than {} kinds", limits::EXTENDS_DEPTH);
            return Err(like.span.error(message));
        }
        let index = like.parse_text(|parent| index_of_name("kind", parent, all.iter().map(|&(name, _)| name)))?;
        chain.push(all[index]);
    }
    let mut node = Node { data: Data::Table(Vec::new()), span: table.span.clone(), layer: table.layer };
    for (_, ancestor) in chain.iter().rev() {
        merge_nodes(&mut node, ancestor, "", &mut |_, _, _| {});
    }
    Ok(ResolvedKind {
        lineage: chain.iter().map(|&(name, _)| name).collect(),
        node,
        before: table.get_present("before"),
    })
}

/// Kinds act in the order written, except that `before` moves one ahead of another.
pub fn sort_by_acting_order<'a>(mut kinds: Vec<ResolvedKind<'a>>, ruleset: &Fields) -> Vec<ResolvedKind<'a>> {
    let names: Vec<&str> = kinds.iter().map(|kind| kind.lineage[0]).collect();
    let index_of = |kinds: &[ResolvedKind], name: &str| kinds.iter().position(|kind| kind.lineage[0] == name);
    for name in &names {
        let Some(from) = index_of(&kinds, name) else { continue };
        let Some((node, other)) = kinds[from].before.and_then(|node| Some((node, node.text().ok()?))) else {
            continue;
        };
        match index_of(&kinds, other) {
            Some(to) if to < from => kinds[to..=from].rotate_right(1),
            Some(_) => {}
            None => ruleset.report(node.span.error(unknown("kind", other, names.iter().copied()))),
        }
    }
    kinds
}
