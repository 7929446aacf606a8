//! Finds each place where a script changes a value, and what that value is.

use rhai::{Expr, Stmt};

use super::methods::{Effect, effect_of};
use crate::script::api::Form;
use crate::script::inference::{ScriptModel, Types, Usages};
use crate::script::syntax::{Chain, Link, Node, Variable};
use crate::script::value::ScriptType;

#[derive(Clone)]
pub struct Mutation<'a> {
    /// The whole assignment, chain or call.
    pub site: Node<'a>,
    /// What an error points at.
    pub marked: Node<'a>,
    pub style: Style,
    pub target: Target<'a>,
    /// The properties on the way that belong to an entity or cell, or else are keys of a table. If any is an
    /// entity's or cell's, the change reaches the game whatever `target` says.
    pub unsure_links: Vec<Node<'a>>,
}

impl<'a> Mutation<'a> {
    pub fn variable(&self, model: &ScriptModel<'a>) -> Option<Variable<'a>> {
        if let Target::Variable(mention) = self.target { model.bindings.variable(mention) } else { None }
    }

    /// Whether it takes items out in order to use them, as in `let last = list.pop()`.
    pub fn is_read_too(&self, usages: &Usages<'_, 'a>) -> bool {
        let goes_on = || Chain::around(self.marked).is_some_and(|(chain, index)| index + 1 < chain.links.len());
        self.style == Style::Method(Effect::Takes) && (usages.is_used(self.site) || goes_on())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// `name = ..` or `name += ..`
    Whole,
    /// `name.key = ..`
    Field,
    /// `name[index] = ..`
    Item,
    Method(Effect),
}

#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// A variable of the game, of an entity or of a cell, which Rhai writes back.
    Stored,
    /// The local variable, parameter or `this` that this node mentions.
    Variable(Node<'a>),
    /// A value that nothing holds. It is the root of this chain if the index is 0, or else the result of the link before.
    Temporary { chain: Node<'a>, index: usize },
}

pub struct Mutations<'m, 'a> {
    pub model: &'m ScriptModel<'a>,
    pub types: &'m Types<'m, 'a>,
}

impl<'a> Mutations<'_, 'a> {
    /// Those that this node makes itself, without those inside its operands.
    pub fn at(&self, node: Node<'a>) -> Vec<Mutation<'a>> {
        match (Chain::at(node), node.statement(), node.call()) {
            (Some(chain), ..) => self.by_methods(&chain),
            (_, Some(Stmt::Assignment(_)), _) => Vec::from_iter(self.by_assignment(node)),
            (.., Some(call)) if !call.is_method => Vec::from_iter(self.by_function(node)),
            _ => Vec::new(),
        }
    }

    fn by_methods(&self, chain: &Chain<'a>) -> Vec<Mutation<'a>> {
        let links = chain.links.iter().zip(self.types.owners(chain)).enumerate();
        let mutation = |(index, (link, owner)): (usize, (&Link<'a>, Option<ScriptType>))| {
            let &Link::Method(_, method) = link else { return None };
            let style = Style::Method(effect_of(self.model, method, owner)?);
            self.through(chain, index, style)
        };
        links.filter_map(mutation).collect()
    }

    fn by_assignment(&self, assignment: Node<'a>) -> Option<Mutation<'a>> {
        let left = assignment.child(0)?;
        let Some(chain) = Chain::at(left) else { return Some(of_variable(left, assignment, Style::Whole)) };
        let style = if let Link::Index(_) = chain.links.last()? { Style::Item } else { Style::Field };
        let mutation = self.through(&chain, chain.links.len(), style)?;
        // Assigning to a property that can only be read is an error when it runs.
        let is_read_only = matches!(mutation.target, Target::Temporary { index, .. } if index == chain.links.len());
        (!is_read_only).then_some(Mutation { site: assignment, ..mutation })
    }

    /// `push(list, item)` changes `list` as the method would.
    fn by_function(&self, call: Node<'a>) -> Option<Mutation<'a>> {
        let first = call.child(0).filter(|&first| self.model.bindings.variable(first).is_some())?;
        let effect = effect_of(self.model, call, self.types.type_of(first))?;
        Some(of_variable(first, call, Style::Method(effect)))
    }

    /// A change of the value that the first `length` links of a chain lead to.
    /// `None` if the chain is a constant's or has an unknown property, since those are errors when it runs.
    pub fn through(&self, chain: &Chain<'a>, length: usize, style: Style) -> Option<Mutation<'a>> {
        let temporary = |index: usize| Some(Target::Temporary { chain: chain.node, index });
        let mut target = match (self.model.bindings.variable(chain.root), chain.root.expr()?) {
            (Some(_), _) => Some(Target::Variable(chain.root)),
            (None, Expr::Variable(..)) => None,
            (None, _) => temporary(0),
        };
        let mut unsure_links = Vec::new();
        for (index, (&link, owner)) in chain.links[..length].iter().zip(self.types.owners(chain)).enumerate() {
            target = match link {
                Link::Index(_) => continue,
                Link::Method(..) => temporary(index + 1),
                Link::Property(name, node) => match self.meaning_of(name, owner, node) {
                    Meaning::Key => continue,
                    Meaning::Unsure => {
                        unsure_links.push(node);
                        continue;
                    }
                    Meaning::Variable => Some(Target::Stored),
                    Meaning::ReadOnly => temporary(index + 1),
                    Meaning::Unknown => None,
                },
            };
            unsure_links.clear();
        }
        let marked = if let Some(method) = chain.links.get(length) { method.node() } else { chain.root };
        Some(Mutation { site: chain.node, marked, style, target: target?, unsure_links })
    }

    fn meaning_of(&self, name: &str, owner: Option<ScriptType>, node: Node) -> Meaning {
        let api = self.model.api;
        let getters = || api.named(Form::Getter, name).filter(|getter| owner.is_none() || getter.owner() == owner);
        let is_readable = getters().next().is_some();
        let may_be_a_key = owner.is_none() && self.model.keys.is_possible(name);
        match (getters().any(|getter| api.can_assign(getter, node.layer())), may_be_a_key) {
            _ if owner == Some(ScriptType::Map) => Meaning::Key,
            (true, true) => Meaning::Unsure,
            (true, false) => Meaning::Variable,
            (false, true) if self.model.keys.is_written_out(name) => Meaning::Key,
            // This may be a new key, or else a misspelt variable of an entity.
            (false, true) => Meaning::Unsure,
            (false, false) if is_readable => Meaning::ReadOnly,
            // A key can also be added under a name that the script works out.
            (false, false) if owner.is_none() && self.model.keys.has_maps => Meaning::Unsure,
            (false, false) => Meaning::Unknown,
        }
    }
}

/// What the name after a dot is.
enum Meaning {
    Key,
    Variable,
    /// A key or a variable, depending on what stands before the dot when the script runs.
    Unsure,
    ReadOnly,
    Unknown,
}

fn of_variable<'a>(mention: Node<'a>, site: Node<'a>, style: Style) -> Mutation<'a> {
    Mutation { site, marked: mention, style, target: Target::Variable(mention), unsure_links: Vec::new() }
}
