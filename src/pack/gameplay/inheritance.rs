//! What `like` and `before` do to the kinds as they are written.

use crate::limits;
use crate::pack::load::merge;
use crate::source::{Data, Diagnostic, Fields, Node, unknown};

/// A kind's table with all that it takes from the kinds that it is like.
pub struct Draft<'a> {
    /// Its own name, then its ancestors'.
    pub lineage: Vec<&'a str>,
    pub node: Node,
    before: Option<&'a Node>,
}

pub fn inherit<'a>(name: &'a str, own: &'a Node, written: &[(&'a str, &'a Node)]) -> Result<Draft<'a>, Diagnostic> {
    let present = |node: &'a Node, key| node.get(key).filter(|value| !matches!(value.data, Data::None));
    let mut line = vec![(name, own)];
    while let Some(like) = present(line[line.len() - 1].1, "like") {
        let parent = like.text()?;
        if line.iter().any(|&(name, _)| name == parent) || line.len() > limits::EXTENDS_DEPTH {
            return Err(like.span.error(format!("`like` leads in a cycle, or past {} kinds", limits::EXTENDS_DEPTH)));
        }
        let found = written.iter().find(|&&(name, _)| name == parent);
        line.push(*found.ok_or_else(|| like.span.error(unknown("kind", parent, written.iter().map(|kind| kind.0))))?);
    }
    let mut node = Node { data: Data::Table(Vec::new()), span: own.span.clone(), layer: own.layer };
    for (_, ancestor) in line.iter().rev() {
        merge(&mut node, ancestor, "", &mut |_, _, _| {});
    }
    Ok(Draft { lineage: line.iter().map(|&(name, _)| name).collect(), node, before: present(own, "before") })
}

/// Kinds act in the order written, except that `before` moves one ahead of another.
pub fn in_acting_order<'a>(mut drafts: Vec<Draft<'a>>, ruleset: &Fields) -> Vec<Draft<'a>> {
    let names: Vec<&str> = drafts.iter().map(|draft| draft.lineage[0]).collect();
    let place = |drafts: &[Draft], name: &str| drafts.iter().position(|draft| draft.lineage[0] == name);
    for name in &names {
        let Some(from) = place(&drafts, name) else { continue };
        let Some((node, other)) = drafts[from].before.and_then(|node| Some((node, node.text().ok()?))) else {
            continue;
        };
        match place(&drafts, other) {
            Some(to) if to < from => drafts[to..=from].rotate_right(1),
            Some(_) => {}
            None => ruleset.report(node.span.error(unknown("kind", other, names.iter().copied()))),
        }
    }
    drafts
}
