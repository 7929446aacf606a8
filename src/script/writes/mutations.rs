//! Finds each mutation in a script: an assignment or a call that changes a value, and which value that is.

use rhai::{Expr, Stmt};

use super::methods::{MethodEffect, effect_of};
use crate::script::api::Form;
use crate::script::inference::{ScriptModel, TypeInference, UsageAnalysis};
use crate::script::syntax::{Chain, ChainLink, LocalVariable, SyntaxNode};
use crate::script::value::ScriptType;

#[derive(Clone)]
pub struct Mutation<'a> {
    /// The whole assignment, chain or call.
    pub site: SyntaxNode<'a>,
    /// The node that an error about this mutation points at.
    pub error_node: SyntaxNode<'a>,
    pub style: WriteStyle,
    pub target: MutationTarget<'a>,
    /// The properties in the chain that may be either a variable of an entity or cell, or a key of a table. If any
    /// turns out to be a variable, the change reaches the game, whatever `target` says.
    pub unsure_links: Vec<SyntaxNode<'a>>,
}

impl<'a> Mutation<'a> {
    pub fn variable(&self, model: &ScriptModel<'a>) -> Option<LocalVariable<'a>> {
        if let MutationTarget::Variable(mention) = self.target { model.bindings.variable(mention) } else { None }
    }

    /// Whether the mutation removes items and the script uses them, as in `let last = list.pop()`.
    pub fn uses_removed_items(&self, usages: &UsageAnalysis<'_, 'a>) -> bool {
        let chain_continues =
            || Chain::containing(self.error_node).is_some_and(|(chain, index)| index + 1 < chain.links.len());
        self.style == WriteStyle::Method(MethodEffect::Removes) && (usages.is_used(self.site) || chain_continues())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WriteStyle {
    /// `name = ..` or `name += ..`
    Whole,
    /// `name.key = ..`
    Field,
    /// `name[index] = ..`
    Item,
    Method(MethodEffect),
}

#[derive(Clone, Copy)]
pub enum MutationTarget<'a> {
    /// A variable of the game, of an entity or of a cell, which Rhai writes back.
    Stored,
    /// The local variable, parameter or `this` that this node mentions.
    Variable(SyntaxNode<'a>),
    /// A temporary value: the root of `chain` if `index` is 0, or else the result of the link before `index`.
    Temporary { chain: SyntaxNode<'a>, index: usize },
}

pub struct MutationFinder<'m, 'a> {
    pub model: &'m ScriptModel<'a>,
    pub types: &'m TypeInference<'m, 'a>,
}

impl<'a> MutationFinder<'_, 'a> {
    /// The mutations that this node makes itself, without those inside its operands.
    pub fn at(&self, node: SyntaxNode<'a>) -> Vec<Mutation<'a>> {
        match (Chain::at(node), node.statement(), node.call()) {
            (Some(chain), ..) => self.by_methods(&chain),
            (_, Some(Stmt::Assignment(_)), _) => Vec::from_iter(self.by_assignment(node)),
            (.., Some(call)) if !call.is_method => Vec::from_iter(self.by_function(node)),
            _ => Vec::new(),
        }
    }

    fn by_methods(&self, chain: &Chain<'a>) -> Vec<Mutation<'a>> {
        let links = chain.links.iter().zip(self.types.receiver_types(chain)).enumerate();
        let mutation = |(index, (link, owner)): (usize, (&ChainLink<'a>, Option<ScriptType>))| {
            let &ChainLink::Method(_, method) = link else { return None };
            let style = WriteStyle::Method(effect_of(self.model, method, owner)?);
            self.through(chain, index, style)
        };
        links.filter_map(mutation).collect()
    }

    fn by_assignment(&self, assignment: SyntaxNode<'a>) -> Option<Mutation<'a>> {
        let left = assignment.child(0)?;
        let Some(chain) = Chain::at(left) else { return Some(of_variable(left, assignment, WriteStyle::Whole)) };
        let style = if let ChainLink::Index(_) = chain.links.last()? { WriteStyle::Item } else { WriteStyle::Field };
        let mutation = self.through(&chain, chain.links.len(), style)?;
        // Assigning to a read-only property fails when it runs, so it needs no check here.
        let is_read_only =
            matches!(mutation.target, MutationTarget::Temporary { index, .. } if index == chain.links.len());
        if is_read_only { None } else { Some(Mutation { site: assignment, ..mutation }) }
    }

    /// The mutation in a call such as `push(list, item)`, which changes `list` as the method would.
    fn by_function(&self, call: SyntaxNode<'a>) -> Option<Mutation<'a>> {
        let first = call.child(0).filter(|&first| self.model.bindings.variable(first).is_some())?;
        let effect = effect_of(self.model, call, self.types.type_of(first))?;
        Some(of_variable(first, call, WriteStyle::Method(effect)))
    }

    /// A mutation of the value that the first `length` links of a chain lead to. Returns `None` if the chain starts at
    /// a constant or has an unknown property, since those fail when they run.
    pub fn through(&self, chain: &Chain<'a>, length: usize, style: WriteStyle) -> Option<Mutation<'a>> {
        let temporary = |index: usize| Some(MutationTarget::Temporary { chain: chain.node, index });
        let mut target = match (self.model.bindings.variable(chain.root), chain.root.expr()?) {
            (Some(_), _) => Some(MutationTarget::Variable(chain.root)),
            (None, Expr::Variable(..)) => None,
            (None, _) => temporary(0),
        };
        let mut unsure_links = Vec::new();
        for (index, (&link, owner)) in chain.links[..length].iter().zip(self.types.receiver_types(chain)).enumerate() {
            target = match link {
                ChainLink::Index(_) => continue,
                ChainLink::Method(..) => temporary(index + 1),
                ChainLink::Property(name, node) => match self.property_kind(name, owner, node) {
                    PropertyKind::Key => continue,
                    PropertyKind::Unsure => {
                        unsure_links.push(node);
                        continue;
                    }
                    PropertyKind::Variable => Some(MutationTarget::Stored),
                    PropertyKind::ReadOnly => temporary(index + 1),
                    PropertyKind::Unknown => None,
                },
            };
            unsure_links.clear();
        }
        let error_node = if let Some(method) = chain.links.get(length) { method.node() } else { chain.root };
        Some(Mutation { site: chain.node, error_node, style, target: target?, unsure_links })
    }

    fn property_kind(&self, name: &str, owner: Option<ScriptType>, node: SyntaxNode) -> PropertyKind {
        let api = self.model.api;
        let getters = || api.named(Form::Getter, name).filter(|getter| owner.is_none() || getter.owner() == owner);
        let is_readable = getters().next().is_some();
        let may_be_a_key = owner.is_none() && self.model.keys.is_possible(name);
        match (getters().any(|getter| api.can_assign(getter, node.layer())), may_be_a_key) {
            _ if owner == Some(ScriptType::Map) => PropertyKind::Key,
            (true, true) => PropertyKind::Unsure,
            (true, false) => PropertyKind::Variable,
            (false, true) if self.model.keys.is_declared(name) => PropertyKind::Key,
            // This may be a new key, or a misspelt variable of an entity.
            (false, true) => PropertyKind::Unsure,
            (false, false) if is_readable => PropertyKind::ReadOnly,
            // A script can also add a key under a computed name.
            (false, false) if owner.is_none() && self.model.keys.has_maps => PropertyKind::Unsure,
            (false, false) => PropertyKind::Unknown,
        }
    }
}

/// What the name after a dot refers to.
enum PropertyKind {
    Key,
    Variable,
    /// A key or a variable, depending on what stands before the dot when the script runs.
    Unsure,
    ReadOnly,
    Unknown,
}

fn of_variable<'a>(mention: SyntaxNode<'a>, site: SyntaxNode<'a>, style: WriteStyle) -> Mutation<'a> {
    Mutation { site, error_node: mention, style, target: MutationTarget::Variable(mention), unsure_links: Vec::new() }
}
