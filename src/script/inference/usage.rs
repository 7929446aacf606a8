//! Finds where an expression's value ends up. In Rhai, the last statement of any block is that block's value.

use rhai::{ASTFlags, Expr, Stmt};

use super::memo::Memo;
use super::model::ScriptModel;
use super::types::callback_of;
use crate::script::api::NameRole;
use crate::script::link::hooks;
use crate::script::syntax::{Chain, ChainLink, Syntax, SyntaxNode};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage<'a> {
    Discarded,
    /// The value is the result of this function or closure.
    Returned(SyntaxNode<'a>),
    /// The value is an operand, an argument or the value of an assignment in this node.
    UsedBy(SyntaxNode<'a>),
}

impl<'a> Usage<'a> {
    /// Finds the usage of a node's value, looking through the blocks, branches and loops that only pass it on.
    pub fn of(node: SyntaxNode<'a>) -> Usage<'a> {
        let Some(parent) = node.parent() else { return Usage::Discarded };
        let is_block = matches!(node.syntax(), Syntax::Block(_));
        match parent.syntax() {
            Syntax::File => Usage::Discarded,
            Syntax::Function(_) | Syntax::Closure { .. } => Usage::Returned(parent),
            Syntax::Block(_) if !node.is_last_child() => Usage::Discarded,
            Syntax::Stmt(_) if is_block && parent.is_loop() => Usage::Discarded,
            Syntax::Block(_) | Syntax::Stmt(Stmt::Expr(_)) => Usage::of(parent),
            _ if is_block || node.is_branch() => Usage::of(parent),
            Syntax::Expr(Expr::Coalesce(..)) if node.is_last_child() => Usage::of(parent),
            Syntax::Stmt(Stmt::BreakLoop(..)) => {
                parent.ancestors().find(|outer| outer.is_loop()).map_or(Usage::Discarded, Usage::of)
            }
            Syntax::Stmt(Stmt::Return(_, flags, _)) if !flags.contains(ASTFlags::BREAK) => {
                parent.enclosing_body().map_or(Usage::Discarded, Usage::Returned)
            }
            _ => Usage::UsedBy(parent),
        }
    }
}

/// The expressions whose value may become this node's, such as the last statement in each branch of an `if`.
pub fn results_of(node: SyntaxNode<'_>) -> Vec<SyntaxNode<'_>> {
    let sources: Vec<SyntaxNode> = match node.syntax() {
        Syntax::Block(_) => Vec::from_iter(node.children().last()),
        Syntax::Stmt(Stmt::Expr(_) | Stmt::Block(_)) | Syntax::Expr(Expr::Stmt(_) | Expr::Coalesce(..)) => {
            node.children().collect()
        }
        Syntax::Stmt(Stmt::If(..) | Stmt::Switch(..)) => node.children().filter(|child| child.is_branch()).collect(),
        _ => return vec![node],
    };
    sources.into_iter().flat_map(results_of).collect()
}

/// The expressions whose value a function or closure may return.
pub fn results_of_body(body: SyntaxNode<'_>) -> Vec<SyntaxNode<'_>> {
    let is_own_return =
        |node: &SyntaxNode| matches!(node.statement(), Some(Stmt::Return(..))) && node.enclosing_body() == Some(body);
    let returned = body.descendants().filter(is_own_return).flat_map(SyntaxNode::children);
    body.children().chain(returned).flat_map(results_of).collect()
}

pub struct UsageAnalysis<'m, 'a> {
    pub model: &'m ScriptModel<'a>,
    used_results: Memo<SyntaxNode<'a>, bool>,
}

impl<'m, 'a> UsageAnalysis<'m, 'a> {
    pub fn new(model: &'m ScriptModel<'a>) -> UsageAnalysis<'m, 'a> {
        UsageAnalysis { model, used_results: Memo::default() }
    }

    /// Whether the node's value may be used. This is false only if it certainly is not.
    pub fn is_used(&self, node: SyntaxNode<'a>) -> bool {
        match Usage::of(node) {
            Usage::Discarded => false,
            Usage::Returned(body) => self.is_result_used(body),
            Usage::UsedBy(_) => true,
        }
    }

    /// Whether the result of this function or closure may be used.
    pub fn is_result_used(&self, body: SyntaxNode<'a>) -> bool {
        self.used_results.get(body, true, || {
            if body.is_closure() { self.is_closure_result_used(body) } else { self.is_function_result_used(body) }
        })
    }

    fn is_closure_result_used(&self, closure: SyntaxNode<'a>) -> bool {
        let Some((chain, index)) = callback_of(closure) else { return true };
        match chain.links[index..] {
            [ChainLink::Method(call, _), ..] if call.name() == "for_each" => false,
            [ChainLink::Method(call, _)] if call.name() == "map" => self.is_used(chain.node),
            _ => true,
        }
    }

    fn is_function_result_used(&self, function: SyntaxNode<'a>) -> bool {
        let model = self.model;
        let Some(symbol) = model.symbol_of(function) else { return true };
        let references = model.references(symbol);
        let is_called_by_engine = model.engine_parameters(symbol).is_some();
        let is_used_by_engine = || {
            let mut used = hooks::with_used_results(model.rules);
            used.any(|named| model.symbols.engine_name(named) == symbol.engine_name)
        };
        // A function that nothing calls may be meant for a bot or a mod, which could use its result.
        let is_never_called = references.is_empty() && !is_called_by_engine;
        is_never_called
            || is_called_by_engine && is_used_by_engine()
            || references.iter().any(|&reference| self.uses_result(reference))
    }

    /// Whether a reference to a function may lead to a call whose result is used.
    fn uses_result(&self, reference: SyntaxNode<'a>) -> bool {
        match reference.call() {
            Some(call) if call.is_method => Chain::containing(reference)
                .is_none_or(|(chain, index)| index + 1 < chain.links.len() || self.is_used(chain.node)),
            Some(_) => self.is_used(reference),
            None => {
                let mut declarations = reference.parent().into_iter().flat_map(|call| self.model.declarations_at(call));
                let is_hook_name = reference.text().is_some() && declarations.any(|api| api.takes(NameRole::Hook));
                !is_hook_name
            }
        }
    }
}
