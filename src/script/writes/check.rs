//! Judges each change that a script makes, and reports those that would be lost.

use rhai::{Expr, Stmt};
use rustc_hash::FxHashSet;

use super::callers::Callers;
use super::findings::Findings;
use super::methods::{Effect, effect_of};
use super::mutations::{Mutation, Mutations, Style, Target};
use super::origins::{Origin, Origins};
use super::reads::{LaterUse, Reads};
use super::results::ResultCheck;
use crate::script::inference::{Memo, ScriptModel, Types, Usages};
use crate::script::syntax::{Chain, Insertions, Link, Node, Variable};
use crate::source::Diagnostic;

/// An error is a write that would vanish. A warning is a change that has no effect, but may not have been meant to.
/// Where only running the script can tell, this inserts a guard that fails then.
pub fn check_writes<'a>(model: &ScriptModel<'a>, insertions: &mut Insertions) -> Vec<Diagnostic> {
    let types = Types::new(model);
    let usages = Usages::new(model);
    let mutations = Mutations { model, types: &types };
    let all: Vec<Mutation> = model.nodes().flat_map(|node| mutations.at(node)).collect();
    let only_writes = all.iter().filter_map(|mutation| match mutation.target {
        Target::Variable(mention) if !mutation.is_read_too(&usages) => Some(mention),
        _ => None,
    });
    let reads = Reads::new(model, &usages, only_writes.collect());
    let variable_if_read = |mutation: &Mutation<'a>| {
        mutation.variable(model).filter(|&variable| reads.after(mutation.site, variable) > LaterUse::Tested)
    };
    let check = WriteCheck {
        model,
        usages: &usages,
        origins: Origins::new(model, &types),
        reads: &reads,
        working_copies: all.iter().filter_map(variable_if_read).collect(),
        stored_arguments: Memo::default(),
    };

    let mut findings = Findings::new(model, insertions);
    let results = ResultCheck::new(model, &types, &usages);
    for (node, diagnostic) in model.nodes().filter_map(|node| Some((node, results.check(node)?))) {
        findings.add(node, diagnostic);
    }
    for mutation in (Callers { mutations: &mutations, usages: &usages, reads: &reads }).follow(all) {
        if !findings.is_full()
            && let Some(diagnostic) = check.judge(&mutation)
        {
            findings.add_lost(&mutation, diagnostic);
        }
    }
    findings.diagnostics
}

struct WriteCheck<'m, 'a> {
    model: &'m ScriptModel<'a>,
    usages: &'m Usages<'m, 'a>,
    origins: Origins<'m, 'a>,
    reads: &'m Reads<'m, 'a>,
    /// The variables of which some change is used. A further change that is not used is only a warning.
    working_copies: FxHashSet<Variable<'a>>,
    /// By a function and the index of its parameter, the file and line of a call that passes stored data.
    stored_arguments: Memo<(Node<'a>, usize), Option<String>>,
}

impl<'a> WriteCheck<'_, 'a> {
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
        if is_harmless || mutation.is_read_too(self.usages) && origin <= Origin::StoredItems {
            return None;
        }
        let source = match index.checked_sub(1).map(|last| chain.links[last]) {
            Some(Link::Property(name, _)) if origin == Origin::Fixed => {
                return Some(Diagnostic::error(format!(
                    "`{name}` is fixed by the ruleset, so this change would be lost; work on `let own = copy(..)`, \
                    or keep the values in one of the ruleset's `variables`"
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
        let origin = self.origins.of_variable(variable);
        let is_a_copy = origin != Origin::Other;
        let is_borrowed = !matches!(variable, Variable::Let(_));
        let is_working_copy = self.working_copies.contains(&variable);
        let is_a_read = mutation.is_read_too(self.usages);
        let is_error = match (self.reads.after(mutation.site, variable), mutation.style) {
            (LaterUse::Kept, _) => return None,
            (LaterUse::Unread, Style::Whole) if is_a_copy && !is_working_copy => true,
            (_, Style::Whole) => return None,
            (LaterUse::Unread, _) if is_a_read && origin <= Origin::StoredItems => return None,
            (LaterUse::Unread, _) => (is_a_copy || is_borrowed) && !is_working_copy,
            (LaterUse::Tested, Style::Field) if is_a_copy => {
                !is_working_copy && !self.answers_a_question(mutation.site)
            }
            (_, Style::Field | Style::Item) if is_a_copy => false,
            (_, Style::Method(Effect::Changes | Effect::Takes)) if origin > Origin::StoredItems => false,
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
            Variable::Parameter(function, index) => self.with_caller(diagnostic, function, index),
            _ => diagnostic,
        };
        Some(if is_error { diagnostic } else { diagnostic.into_warning() })
    }

    /// Whether the node is in a function whose result a script uses, such as one that tests whether a hit would kill.
    fn answers_a_question(&self, node: Node<'a>) -> bool {
        node.enclosing_body()
            .is_some_and(|body| self.model.calls_of(body).next().is_some() && self.usages.is_result_used(body))
    }

    /// Names a call that passes stored data for this parameter. It may be in another layer than the function.
    fn with_caller(&self, diagnostic: Diagnostic, function: Node<'a>, index: usize) -> Diagnostic {
        let span = self.stored_arguments.get((function, index), None, || {
            let mut arguments = self.model.calls_of(function).filter_map(|call| call.child(index));
            let stored = arguments.find(|&argument| self.origins.of(argument) != Origin::Other)?;
            Some(self.model.span(stored)?.to_string())
        });
        let Some(span) = span else { return diagnostic };
        diagnostic.note(format!("it gets stored data at {span}; if a copy is what you want, pass `copy(..)` there"))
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
