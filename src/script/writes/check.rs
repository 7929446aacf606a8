//! Judges each change that a script makes, and reports those that would be lost.

use rhai::{Expr, Stmt};
use rustc_hash::FxHashSet;

use super::methods::{Effect, effect_of};
use super::mutations::{Mutation, Mutations, Style, Target};
use super::origins::{Origin, Origins};
use super::reads::{Fate, Reads};
use super::results::ResultCheck;
use crate::script::api::GUARD;
use crate::script::inference::{Model, Types, Usages, callback_of};
use crate::script::syntax::{Chain, Insertions, Link, Node, Variable};
use crate::source::Diagnostic;

/// More would only bury the first.
const MAX_FINDINGS: usize = 40;
/// A change of `this` is followed to this many callers.
const MAX_CALLERS: usize = 64;

/// An error is a write that would vanish. A warning is a change that has no effect, but may not have been meant to.
/// Where only running the script can tell, this inserts a guard that fails then.
pub fn check_writes(model: &Model, insertions: &mut Insertions) -> Vec<Diagnostic> {
    let types = Types::new(model);
    let usages = Usages::new(model);
    let mutations = Mutations { model, types: &types };
    let all: Vec<Mutation> = model.nodes().flat_map(|node| mutations.at(node)).collect();
    let only_writes = all.iter().filter_map(|mutation| match mutation.target {
        Target::Variable(mention) if !is_read_too(mutation, &usages) => Some(mention),
        _ => None,
    });
    let mut check = WriteCheck {
        model,
        mutations: &mutations,
        usages: &usages,
        origins: Origins::new(model, &types),
        reads: Reads::new(model, &usages, only_writes.collect()),
        with_a_read_change: FxHashSet::default(),
    };
    check.with_a_read_change = all.iter().filter_map(|it| check.variable_if_read(it)).collect();

    let mut findings = Findings { model, insertions, seen: FxHashSet::default(), diagnostics: Vec::new() };
    let results = ResultCheck { model, types: &types, usages: &usages };
    for (node, diagnostic) in model.nodes().filter_map(|node| Some((node, results.check(node)?))) {
        findings.add(node, diagnostic);
    }
    for mutation in all.iter().flat_map(|mutation| check.with_callers(mutation)) {
        if let Some(diagnostic) = check.judge(&mutation) {
            findings.add_unless_unsure(&mutation, diagnostic);
        }
    }
    findings.diagnostics
}

/// Whether it takes items out in order to use them, as in `let last = list.pop()`.
fn is_read_too<'a>(mutation: &Mutation<'a>, usages: &Usages<'_, 'a>) -> bool {
    let goes_on = || Chain::around(mutation.marked).is_some_and(|(chain, index)| index + 1 < chain.links.len());
    mutation.style == Style::Method(Effect::Takes) && (usages.is_used(mutation.site) || goes_on())
}

struct WriteCheck<'m, 'a> {
    model: &'m Model<'a>,
    mutations: &'m Mutations<'m, 'a>,
    usages: &'m Usages<'m, 'a>,
    origins: Origins<'m, 'a>,
    reads: Reads<'m, 'a>,
    /// The variables of which some change is read. The script uses those as working copies.
    with_a_read_change: FxHashSet<Variable<'a>>,
}

impl<'a> WriteCheck<'_, 'a> {
    fn variable_of(&self, mutation: &Mutation<'a>) -> Option<Variable<'a>> {
        if let Target::Variable(mention) = mutation.target { self.model.bindings.variable(mention) } else { None }
    }

    fn variable_if_read(&self, mutation: &Mutation<'a>) -> Option<Variable<'a>> {
        self.variable_of(mutation).filter(|&variable| self.reads.after(mutation.site, variable) > Fate::Tested)
    }

    /// A change of `this` is a change of whatever the method or callback is called on. Any other change stays as it is.
    fn with_callers(&self, mutation: &Mutation<'a>) -> Vec<Mutation<'a>> {
        let mut found = Vec::new();
        let mut pending = vec![mutation.clone()];
        for _ in 0..MAX_CALLERS {
            let Some(inner) = pending.pop() else { break };
            match self.variable_of(&inner) {
                Some(this @ Variable::This(_)) if self.reads.after(inner.site, this) == Fate::Kept => {}
                Some(Variable::This(body)) => pending.extend(self.at_callers(body, &inner)),
                _ => found.push(inner),
            }
        }
        found
    }

    fn at_callers(&self, body: Node<'a>, inner: &Mutation<'a>) -> Vec<Mutation<'a>> {
        let uses = match self.model.symbol_of(body) {
            // A guard in a function would also fail for the callers that do keep the change.
            Some(_) if !inner.unsure_properties.is_empty() => &[],
            Some(symbol) => self.model.references(symbol),
            None => std::slice::from_ref(&body),
        };
        let at_caller = |&node: &Node<'a>| {
            let is_method = node.call().is_some_and(|call| call.is_method);
            let (chain, index) = if is_method { Chain::around(node)? } else { callback_of(node)? };
            let is_a_read = is_read_too(inner, self.usages) && self.usages.is_used(chain.node);
            let style = if is_a_read { inner.style } else { Style::Method(Effect::Changes) };
            let mut outer = self.mutations.through(&chain, index, style)?;
            outer.unsure_properties.extend(&inner.unsure_properties);
            Some(outer)
        };
        uses.iter().take(MAX_CALLERS).filter_map(at_caller).collect()
    }

    fn judge(&self, mutation: &Mutation<'a>) -> Option<Diagnostic> {
        match mutation.target {
            Target::Stored => None,
            Target::Temporary { chain, index } => self.judge_temporary(mutation, &Chain::at(chain)?, index),
            Target::Variable(mention) => self.judge_variable(mutation, mention),
        }
    }

    fn judge_temporary(&self, mutation: &Mutation<'a>, chain: &Chain<'a>, index: usize) -> Option<Diagnostic> {
        let changed = Chain::around(mutation.marked).map_or(chain.links.len(), |(_, method)| method);
        let origin = self.origins.before_link(chain, changed.min(chain.links.len()));
        // `[a, b].push(1)` only changes a new array, but `[a, b].for_each(|| this.push(1))` is meant for `a` and `b`.
        let is_literal = matches!(chain.root.expr(), Some(Expr::Array(..) | Expr::Map(..) | Expr::StringConstant(..)));
        let reaches_variables = (changed > 0 || effect_of(self.model, mutation.marked, None).is_none())
            && chain.root.descendants().any(|item| self.model.bindings.variable(item).is_some());
        let is_harmless = is_literal && index == 0 && !reaches_variables;
        if is_harmless || is_read_too(mutation, self.usages) && origin <= Origin::StoredItems {
            return None;
        }
        let source = match index.checked_sub(1).map(|last| chain.links[last]) {
            Some(Link::Property(name, _)) if origin == Origin::Fixed => {
                return Some(Diagnostic::error(format!(
                    "`{name}` is fixed by the ruleset, so this change would be lost; copy it with `let` and change the \
                    copy, or keep the values in one of the ruleset's `variables`"
                )));
            }
            Some(Link::Property(name, _)) => format!("`{name}`"),
            Some(link) => format!("`{}`", link.node().call()?.name()),
            None => source_in_words(chain.root),
        };
        Some(Diagnostic::error(format!(
            "this changes only the copy that {source} gives, so the change would be lost; change the original by its \
            name, as in `game.items[i].hp -= 1`, or put the copy in a variable, change that and assign it back"
        )))
    }

    fn judge_variable(&self, mutation: &Mutation<'a>, mention: Node<'a>) -> Option<Diagnostic> {
        let variable = self.model.bindings.variable(mention)?;
        let name = mention.variable_name()?;
        let is_a_copy = self.origins.of_variable(variable) != Origin::Other;
        let is_borrowed = !matches!(variable, Variable::Let(_));
        let is_working_copy = self.with_a_read_change.contains(&variable);
        let is_a_read = is_read_too(mutation, self.usages);
        let is_error = match (self.reads.after(mutation.site, variable), mutation.style) {
            (Fate::Kept, _) => return None,
            (Fate::Unread, Style::Whole) if is_a_copy && !is_working_copy => true,
            (_, Style::Whole) => return None,
            (Fate::Unread, _) if is_a_read && self.origins.of_variable(variable) <= Origin::StoredItems => return None,
            (Fate::Unread, _) => (is_a_copy || is_borrowed) && !is_working_copy,
            (Fate::Tested, Style::Field) if is_a_copy => !is_working_copy,
            (_, Style::Field | Style::Item) if is_a_copy => false,
            _ => return None,
        };
        let advice = match variable {
            Variable::LoopItem(_) => {
                "a `for` loop gives copies, so loop over the indexes, as in `game.items[i].hp -= 1`"
            }
            Variable::Parameter(closure, _) if closure.is_closure() => {
                "a closure gets copies, so write `for_each(|| this.hp -= 1)`, or return the changed value from `map`"
            }
            Variable::Parameter(..) => "a function gets copies, so return it, and assign the result where it is called",
            _ => "assign it back, or change the original",
        };
        let diagnostic =
            Diagnostic::error(format!("this changes only the copy in `{name}`, which is then lost; {advice}"));
        let diagnostic = match variable {
            Variable::Let(_) if is_a_copy => {
                diagnostic.note(format!("if a copy is what you want, write `let {name} = copy(..)`"))
            }
            _ => diagnostic,
        };
        Some(if is_error { diagnostic } else { diagnostic.into_warning() })
    }
}

/// How a message speaks of the root of a chain.
fn source_in_words(root: Node) -> String {
    let statement = root.descendants().nth(1).and_then(Node::statement).filter(|_| root.call().is_none());
    match (root.call(), statement) {
        (Some(call), _) => format!("`{}`", call.name()),
        (_, Some(Stmt::If(..))) => "the `if`".to_owned(),
        (_, Some(Stmt::Switch(..))) => "the `switch`".to_owned(),
        _ => "the expression before it".to_owned(),
    }
}

struct Findings<'m, 'a> {
    model: &'m Model<'a>,
    insertions: &'m mut Insertions,
    /// The nodes that have a diagnostic or a guard.
    seen: FxHashSet<Node<'a>>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Findings<'_, 'a> {
    fn add(&mut self, node: Node<'a>, diagnostic: Diagnostic) {
        let alike = self.diagnostics.iter().filter(|known| known.is_error == diagnostic.is_error);
        if alike.count() < MAX_FINDINGS && self.seen.insert(node) {
            self.diagnostics.push(diagnostic.at(self.model.span(node).as_ref()));
        }
    }

    fn add_unless_unsure(&mut self, mutation: &Mutation<'a>, diagnostic: Diagnostic) {
        match mutation.unsure_properties[..] {
            [] => self.add(mutation.marked, diagnostic),
            [property] if diagnostic.is_error && self.seen.insert(property) => {
                self.insertions.before(property.position(), &format!("{GUARD}."));
            }
            _ => {}
        }
    }
}
