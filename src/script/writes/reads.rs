//! Finds out whether a local variable is read after it has been changed.

use std::rc::Rc;

use rhai::Stmt;
use rustc_hash::FxHashSet;

use crate::script::inference::{Memo, ScriptModel, Usage, UsageAnalysis};
use crate::script::syntax::{Chain, ChainLink, LocalVariable, SyntaxNode};

/// A change with more later reads than this counts as used, so that a very long function does not take minutes.
const MAX_READS: usize = 64;

/// How much a changed variable is used afterwards. Of several uses, the one that is listed last counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LaterUse {
    Unread,
    /// A part of the variable is tested in a condition, or printed.
    Tested,
    /// A part of the variable is used.
    PartlyUsed,
    /// The whole variable is stored or returned, or passed to a function that may do so.
    Escapes,
}

pub struct ReadAnalysis<'m, 'a> {
    model: &'m ScriptModel<'a>,
    usages: &'m UsageAnalysis<'m, 'a>,
    /// The mentions that only change their variable.
    writes: FxHashSet<SyntaxNode<'a>>,
    of_variables: Memo<LocalVariable<'a>, Rc<[SyntaxNode<'a>]>>,
    of_parameters: Memo<LocalVariable<'a>, LaterUse>,
}

impl<'m, 'a> ReadAnalysis<'m, 'a> {
    pub fn new(usages: &'m UsageAnalysis<'m, 'a>, writes: FxHashSet<SyntaxNode<'a>>) -> ReadAnalysis<'m, 'a> {
        let model = usages.model;
        ReadAnalysis { model, usages, writes, of_variables: Memo::default(), of_parameters: Memo::default() }
    }

    /// How the variable is used after the change that `site` makes to it.
    pub fn use_after(&self, site: SyntaxNode<'a>, variable: LocalVariable<'a>) -> LaterUse {
        let reads = self.reads_of(variable);
        // A loop or closure that the variable outlives can run earlier reads again. This is the outermost such one.
        let inside_scope = site.ancestors().take_while(|outer| !outer.contains(variable.declaration()));
        let repeater = inside_scope.filter(|outer| outer.is_loop() || outer.is_closure()).last();
        let first_affected = match repeater {
            _ if self.model.bindings.is_captured(variable) => 0,
            outer => reads.partition_point(|read| read.is_before(outer.unwrap_or(site))),
        };
        let reads = &reads[first_affected..];
        if reads.len() > MAX_READS {
            return LaterUse::Escapes;
        }
        let is_repeated = |read: SyntaxNode| match repeater.map(|outer| (outer, outer.statement())) {
            // A `for` loop evaluates its sequence only once.
            Some((outer, Some(Stmt::For(..)))) => outer.child(1).is_some_and(|body| body.contains(read)),
            Some((outer, _)) => outer.is_closure() || outer.contains(read),
            None => false,
        };
        let comes_later = |read: SyntaxNode| site.is_before(read) && !are_in_different_branches(site, read);
        let sees_change = |&read: &SyntaxNode| variable.is_captured_at(read) || is_repeated(read) || comes_later(read);
        // The second `n` of `n = n - 1` only feeds the change itself, but that of `n = step(game, n)` may do more.
        let has_calls = site.descendants().any(|node| node.call().is_some_and(|call| !call.is_operator()));
        let feeds_change = |read: SyntaxNode| {
            read.parent() == Some(site) && read.is_first_child() || site.contains(read) && !has_calls
        };
        let others = reads.iter().copied().filter(|&read| !feeds_change(read));
        others.filter(sees_change).map(|read| self.use_at(read)).max().unwrap_or(LaterUse::Unread)
    }

    fn reads_of(&self, variable: LocalVariable<'a>) -> Rc<[SyntaxNode<'a>]> {
        self.of_variables.get(variable, Rc::default(), || {
            let is_used = |mention| Chain::starting_with(mention).is_some() || self.usages.is_used(mention);
            let mentions = self.model.bindings.mentions(variable).iter().copied();
            mentions.filter(|&mention| !self.writes.contains(&mention) && is_used(mention)).collect()
        })
    }

    fn use_at(&self, read: SyntaxNode<'a>) -> LaterUse {
        let Some(chain) = Chain::starting_with(read) else {
            let parameters = self.parameters_for(read).into_iter();
            let passed_on = parameters.map(|parameter| self.use_of_parameter(parameter)).max();
            return if is_printed(read) { LaterUse::Tested } else { passed_on.unwrap_or(LaterUse::Escapes) };
        };
        let has_method = chain.links.iter().any(|link| matches!(link, ChainLink::Method(..)));
        let is_tested = !has_method && (is_printed(chain.node) || is_in_a_condition(chain.node));
        if is_tested { LaterUse::Tested } else { LaterUse::PartlyUsed }
    }

    /// The parameters of script functions that this argument may be passed as.
    fn parameters_for(&self, argument: SyntaxNode<'a>) -> Vec<LocalVariable<'a>> {
        let Some(call) = argument.parent().filter(|parent| parent.call().is_some()) else { return Vec::new() };
        let index = call.children().position(|child| child == argument).unwrap_or(0);
        self.model.bodies_at(call).map(|function| LocalVariable::Parameter(function, index)).collect()
    }

    /// How a function uses a parameter. Passing it on in a recursive call does not count as a read.
    fn use_of_parameter(&self, parameter: LocalVariable<'a>) -> LaterUse {
        self.of_parameters.get(parameter, LaterUse::Escapes, || {
            let reads = self.reads_of(parameter);
            let others = reads.iter().filter(|&&read| self.parameters_for(read) != [parameter]);
            others.map(|&read| self.use_at(read).max(LaterUse::PartlyUsed)).max().unwrap_or(LaterUse::Unread)
        })
    }
}

fn is_printed(node: SyntaxNode) -> bool {
    node.ancestors().any(|outer| outer.call().is_some_and(|call| matches!(call.name(), "print" | "debug")))
}

/// Whether the node is part of the condition of an `if`, with only operators in between.
fn is_in_a_condition(node: SyntaxNode) -> bool {
    let Usage::UsedBy(user) = Usage::of(node) else { return false };
    match (user.statement(), user.expr()) {
        (Some(Stmt::If(..)), _) => true,
        (_, Some(rhai::Expr::And(..) | rhai::Expr::Or(..))) => is_in_a_condition(user),
        _ => user.call().is_some_and(|call| call.is_operator()) && is_in_a_condition(user),
    }
}

/// Whether the nodes lie in different branches of one `if` or `switch`. `first` comes before `second`.
fn are_in_different_branches(first: SyntaxNode, second: SyntaxNode) -> bool {
    let leaves_second_out = |node: &SyntaxNode| !node.contains(second);
    let branch = std::iter::once(first).chain(first.ancestors()).take_while(leaves_second_out).last();
    branch.is_some_and(SyntaxNode::is_branch)
}
