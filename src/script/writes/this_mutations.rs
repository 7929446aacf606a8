//! Turns a mutation of `this` into a mutation of the value that the method or callback is called on.

use rhai::Stmt;
use rustc_hash::FxHashSet;

use super::methods::MethodEffect;
use super::mutations::{Mutation, MutationFinder, WriteStyle};
use super::reads::{LaterUse, ReadAnalysis};
use crate::script::inference::{UsageAnalysis, callback_of};
use crate::script::syntax::{Chain, LocalVariable, SyntaxNode};

/// How many uses of a closure that is kept in a variable are followed.
const MAX_CLOSURE_USES: usize = 64;

pub struct ThisMutations<'m, 'a> {
    pub mutations: &'m MutationFinder<'m, 'a>,
    pub usages: &'m UsageAnalysis<'m, 'a>,
    pub reads: &'m ReadAnalysis<'m, 'a>,
}

impl<'a> ThisMutations<'_, 'a> {
    /// Replaces each mutation of `this` with one at each of its callers. Other mutations stay as they are.
    pub fn attribute_to_callers(&self, mut pending: Vec<Mutation<'a>>) -> Vec<Mutation<'a>> {
        let model = self.mutations.model;
        let mut followed = FxHashSet::default();
        let mut found = Vec::new();
        while let Some(inner) = pending.pop() {
            let Some(this @ LocalVariable::This(body)) = inner.variable(model) else {
                found.push(inner);
                continue;
            };
            // Two mutations of `this` with the same signature look the same to the callers, so one is enough.
            let signature = (body, inner.unsure_links.is_empty(), inner.uses_removed_items(self.usages));
            let escapes = self.reads.use_after(inner.site, this) == LaterUse::Escapes;
            if !escapes && (body.is_closure() || followed.insert(signature)) {
                pending.extend(self.uses_of(body).into_iter().filter_map(|node| self.at_caller(node, body, &inner)));
            }
        }
        found.sort_by_key(|mutation| mutation.error_node.position());
        found
    }

    fn uses_of(&self, body: SyntaxNode<'a>) -> Vec<SyntaxNode<'a>> {
        let model = self.mutations.model;
        match (model.symbol_of(body), body.parent()) {
            (Some(symbol), _) => model.references(symbol).to_vec(),
            (_, Some(statement)) if matches!(statement.statement(), Some(Stmt::Var(..))) => {
                // Uses inside other closures are skipped, since nested closures could multiply the work without bound.
                let mentions = model.bindings.mentions(LocalVariable::Let(statement)).iter().copied();
                let is_in_same_body = |mention: &SyntaxNode| mention.enclosing_body() == statement.enclosing_body();
                mentions.filter(is_in_same_body).take(MAX_CLOSURE_USES).collect()
            }
            _ => vec![body],
        }
    }

    /// The mutation that `inner` causes at `node`, which calls `body` as a method or passes it as a callback.
    fn at_caller(&self, node: SyntaxNode<'a>, body: SyntaxNode<'a>, inner: &Mutation<'a>) -> Option<Mutation<'a>> {
        let is_call_of = |name: &str, outer: &SyntaxNode| outer.call().is_some_and(|call| call.name() == name);
        let function = node.parent().filter(|outer| is_call_of("Fn", outer)).unwrap_or(node);
        let method = if node.call().is_some_and(|call| call.is_method) {
            Some(node)
        } else {
            function.parent().filter(|outer| is_call_of("call", outer) && outer.child(0) == Some(function))
        };
        let (chain, index) =
            if let Some(method) = method { Chain::containing(method)? } else { callback_of(function)? };
        let is_a_read = inner.uses_removed_items(self.usages) && self.usages.is_used(chain.node);
        let style = if is_a_read { inner.style } else { WriteStyle::Method(MethodEffect::Mutates) };
        let mut outer = self.mutations.through(&chain, index, style)?;
        if body == node {
            outer.unsure_links.extend(&inner.unsure_links);
        } else if !inner.unsure_links.is_empty() {
            // A guard inside the function would also fail for callers that keep the change, so it goes at this call.
            outer.unsure_links.push(method?);
        }
        Some(outer)
    }
}
