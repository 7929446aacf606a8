//! Turns a change of `this` into a change of whatever the method or callback is called on.

use rhai::Stmt;
use rustc_hash::FxHashSet;

use super::methods::Effect;
use super::mutations::{Mutation, Mutations, Style};
use super::reads::{LaterUse, Reads};
use crate::script::inference::{Usages, callback_of};
use crate::script::syntax::{Chain, Node, Variable};

/// A closure in a variable is followed to this many of its uses.
const MAX_CLOSURE_USES: usize = 64;

pub struct Callers<'m, 'a> {
    pub mutations: &'m Mutations<'m, 'a>,
    pub usages: &'m Usages<'m, 'a>,
    pub reads: &'m Reads<'m, 'a>,
}

impl<'a> Callers<'_, 'a> {
    /// Any change that is not one of `this` stays as it is.
    pub fn follow(&self, mut pending: Vec<Mutation<'a>>) -> Vec<Mutation<'a>> {
        let model = self.mutations.model;
        let mut followed = FxHashSet::default();
        let mut found = Vec::new();
        while let Some(inner) = pending.pop() {
            let Some(this @ Variable::This(body)) = inner.variable(model) else {
                found.push(inner);
                continue;
            };
            // All changes in a function that are alike in these two respects look the same to its callers.
            let likeness = (body, inner.unsure_links.is_empty(), inner.is_read_too(self.usages));
            if self.reads.after(inner.site, this) != LaterUse::Kept && (body.is_closure() || followed.insert(likeness))
            {
                pending.extend(self.uses_of(body).into_iter().filter_map(|node| self.at_caller(node, body, &inner)));
            }
        }
        found.sort_by_key(|mutation| mutation.marked.position());
        found
    }

    fn uses_of(&self, body: Node<'a>) -> Vec<Node<'a>> {
        let model = self.mutations.model;
        match (model.symbol_of(body), body.parent()) {
            (Some(symbol), _) => model.references(symbol).to_vec(),
            (_, Some(statement)) if matches!(statement.statement(), Some(Stmt::Var(..))) => {
                // A use inside another closure is left out, since closures in variables could then multiply each other.
                let mentions = model.bindings.mentions(Variable::Let(statement)).iter().copied();
                mentions.filter(|it| it.enclosing_body() == statement.enclosing_body()).take(MAX_CLOSURE_USES).collect()
            }
            _ => vec![body],
        }
    }

    /// `node` is a method call of `body`, or else passes it on as a callback.
    fn at_caller(&self, node: Node<'a>, body: Node<'a>, inner: &Mutation<'a>) -> Option<Mutation<'a>> {
        let is_call_of = |name: &str, outer: &Node| outer.call().is_some_and(|call| call.name() == name);
        let function = node.parent().filter(|outer| is_call_of("Fn", outer)).unwrap_or(node);
        let method = match function.parent().filter(|outer| is_call_of("call", outer)) {
            _ if node.call().is_some_and(|call| call.is_method) => Some(node),
            call => call.filter(|_| function.is_first_child()),
        };
        let (chain, index) = if let Some(method) = method { Chain::around(method)? } else { callback_of(function)? };
        let is_a_read = inner.is_read_too(self.usages) && self.usages.is_used(chain.node);
        let style = if is_a_read { inner.style } else { Style::Method(Effect::Changes) };
        let mut outer = self.mutations.through(&chain, index, style)?;
        if body == node {
            outer.unsure_links.extend(&inner.unsure_links);
        } else if !inner.unsure_links.is_empty() {
            // A guard inside a function would also fail for the callers that do keep the change, so it goes here.
            outer.unsure_links.push(method?);
        }
        Some(outer)
    }
}
