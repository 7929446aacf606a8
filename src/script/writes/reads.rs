//! Tells whether anything looks at a local variable after it has been changed.

use std::rc::Rc;

use rhai::Stmt;
use rustc_hash::FxHashSet;

use crate::script::inference::{Memo, Model, Usage, Usages};
use crate::script::syntax::{Chain, Link, Node, Variable};

/// Only this many of a variable's last reads are judged, so that a long function takes no longer than a short one.
const MAX_READS: usize = 64;

/// How much of a change goes anywhere. Of several reads, the last in this list counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Unread,
    /// A part of the variable is tested in a condition, or printed.
    Tested,
    /// A part of the variable is used.
    LookedInto,
    /// The whole variable is stored, passed on or returned.
    Kept,
}

pub struct Reads<'m, 'a> {
    model: &'m Model<'a>,
    usages: &'m Usages<'m, 'a>,
    /// The mentions that only change their variable.
    writes: FxHashSet<Node<'a>>,
    of_variables: Memo<Variable<'a>, Rc<[Node<'a>]>>,
}

impl<'m, 'a> Reads<'m, 'a> {
    pub fn new(model: &'m Model<'a>, usages: &'m Usages<'m, 'a>, writes: FxHashSet<Node<'a>>) -> Reads<'m, 'a> {
        Reads { model, usages, writes, of_variables: Memo::default() }
    }

    /// What becomes of the change that `site` makes to a variable.
    pub fn after(&self, site: Node<'a>, variable: Variable<'a>) -> Fate {
        let reads = self.of_variables.get(variable, Rc::default(), || {
            let is_read = |mention: &Node<'a>| !self.writes.contains(mention) && self.is_used(*mention);
            self.model.bindings.mentions(variable).iter().copied().filter(is_read).collect()
        });
        // The outermost loop or closure that the variable outlives brings earlier reads round again.
        let inside_scope = site.ancestors().take_while(|outer| !outer.contains(variable.declaration()));
        let repeated = inside_scope.filter(|outer| outer.is_loop() || outer.is_closure()).last();
        let may_come_later = |read: &&Node<'a>| {
            variable.is_captured_at(**read)
                || repeated.is_some_and(|outer| outer.is_closure() || outer.contains(**read))
                || site.is_before(**read) && !are_alternatives(site, **read)
        };
        let fate = reads.iter().rev().take(MAX_READS).filter(may_come_later).map(|&read| fate_at(read)).max();
        if reads.len() > MAX_READS { Fate::Kept } else { fate.unwrap_or(Fate::Unread) }
    }

    fn is_used(&self, mention: Node<'a>) -> bool {
        Chain::starting_with(mention).is_some() || self.usages.is_used(mention)
    }
}

fn fate_at(read: Node) -> Fate {
    let Some(chain) = Chain::starting_with(read) else {
        return if is_printed(read) { Fate::Tested } else { Fate::Kept };
    };
    let has_method = chain.links.iter().any(|link| matches!(link, Link::Method(..)));
    if !has_method && (is_printed(chain.node) || is_in_a_condition(chain.node)) {
        Fate::Tested
    } else {
        Fate::LookedInto
    }
}

fn is_printed(node: Node) -> bool {
    node.ancestors().any(|outer| outer.call().is_some_and(|call| matches!(call.name(), "print" | "debug")))
}

/// Whether only operators lie between the node and an `if` that it decides.
fn is_in_a_condition(node: Node) -> bool {
    let Usage::UsedBy(user) = Usage::of(node) else { return false };
    match (user.statement(), user.expr()) {
        (Some(Stmt::If(..)), _) => true,
        (_, Some(rhai::Expr::And(..) | rhai::Expr::Or(..))) => is_in_a_condition(user),
        _ => user.call().is_some_and(|call| call.is_operator()) && is_in_a_condition(user),
    }
}

/// Whether the nodes lie in different branches of one `if` or `switch`.
fn are_alternatives(first: Node, second: Node) -> bool {
    let Some(common) = first.ancestors().find(|outer| outer.contains(second)) else { return false };
    let index = common.children().position(|child| child.contains(first)).unwrap_or(0);
    match common.statement() {
        Some(Stmt::If(..)) => index == 1,
        // The children of a `switch` are its subject, and then a guard and a value for each case.
        Some(Stmt::Switch(..)) => index > 0 && index % 2 == 0,
        _ => false,
    }
}
