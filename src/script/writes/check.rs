//! Checks each mutation in the scripts, and reports those that would be lost.

use rhai::{Expr, Stmt};
use rustc_hash::FxHashSet;

use super::methods::{MethodEffect, effect_of};
use super::misused_results::ResultCheck;
use super::mutations::{Mutation, MutationFinder, MutationTarget, WriteStyle};
use super::origins::{Origin, OriginAnalysis};
use super::reads::{LaterUse, ReadAnalysis};
use super::this_mutations::ThisMutations;
use crate::script::api::GUARD;
use crate::script::context::is_collection;
use crate::script::inference::{Memo, ScriptModel, TypeInference, UsageAnalysis};
use crate::script::syntax::{Chain, ChainLink, Insertions, LocalVariable, SyntaxNode};
use crate::script::value::MAX_FINDINGS;
use crate::source::Diagnostic;

/// Returns an error for each write that would be lost, and a warning for a change without effect that may be intended.
/// Where only running the script can tell, this inserts a guard that fails at run time if the write is lost.
pub fn check_writes<'a>(model: &ScriptModel<'a>, insertions: &mut Insertions) -> Vec<Diagnostic> {
    let types = TypeInference::new(model);
    let usages = UsageAnalysis::new(model);
    let mutations = MutationFinder { model, types: &types };
    let all: Vec<Mutation> = model.nodes().flat_map(|node| mutations.at(node)).collect();
    let only_writes = all.iter().filter_map(|mutation| match mutation.target {
        MutationTarget::Variable(mention) if !mutation.uses_removed_items(&usages) => Some(mention),
        _ => None,
    });
    let reads = ReadAnalysis::new(&usages, only_writes.collect());
    let variable_if_read = |mutation: &Mutation<'a>| {
        mutation.variable(model).filter(|&variable| reads.use_after(mutation.site, variable) > LaterUse::Tested)
    };
    let check = WriteCheck {
        model,
        usages: &usages,
        origins: OriginAnalysis::new(&types),
        reads: &reads,
        working_copies: all.iter().filter_map(variable_if_read).collect(),
        stored_arguments: Memo::default(),
    };

    let mut report = WriteReport { model, insertions, reported: FxHashSet::default(), diagnostics: Vec::new() };
    let results = ResultCheck::new(&types, &usages);
    for (node, diagnostic) in model.nodes().filter_map(|node| Some((node, results.find_misused_result(node)?))) {
        report.add(node, diagnostic);
    }
    let this_mutations = ThisMutations { mutations: &mutations, usages: &usages, reads: &reads };
    for mutation in this_mutations.attribute_to_callers(all) {
        if !report.is_full()
            && let Some(diagnostic) = check.check_mutation(&mutation)
        {
            report.add_lost(&mutation, diagnostic);
        }
    }
    report.diagnostics
}

struct WriteCheck<'m, 'a> {
    model: &'m ScriptModel<'a>,
    usages: &'m UsageAnalysis<'m, 'a>,
    origins: OriginAnalysis<'m, 'a>,
    reads: &'m ReadAnalysis<'m, 'a>,
    /// The variables that have at least one change that is used. An unused change to one of these is only a warning.
    working_copies: FxHashSet<LocalVariable<'a>>,
    /// For a function and a parameter's index, the location of a call that passes stored data for that parameter.
    stored_arguments: Memo<(SyntaxNode<'a>, usize), Option<String>>,
}

impl<'a> WriteCheck<'_, 'a> {
    fn check_mutation(&self, mutation: &Mutation<'a>) -> Option<Diagnostic> {
        match mutation.target {
            MutationTarget::Stored => None,
            MutationTarget::Temporary { chain, index } => self.check_temporary(mutation, &Chain::at(chain)?, index),
            MutationTarget::Variable(mention) => self.check_variable(mutation, mention),
        }
    }

    fn check_temporary(&self, mutation: &Mutation<'a>, chain: &Chain<'a>, index: usize) -> Option<Diagnostic> {
        let changed = Chain::containing(mutation.error_node).map_or(chain.links.len(), |(_, method)| method);
        let origin = self.origins.before_link(chain, changed.min(chain.links.len()));
        // `[a, b].push(1)` only changes a new array, but `[a, b].for_each(|| this.push(1))` is meant for `a` and `b`.
        let is_literal = matches!(chain.root.expr(), Some(Expr::Array(..) | Expr::Map(..) | Expr::StringConstant(..)));
        let reaches_variables = (changed > 0 || effect_of(self.model, mutation.error_node, None).is_none())
            && chain.root.descendants().any(|item| self.model.bindings.variable(item).is_some());
        let is_harmless = is_literal && index == 0 && !reaches_variables;
        if is_harmless || mutation.uses_removed_items(self.usages) && origin <= Origin::StoredItems {
            return None;
        }
        let source = match index.checked_sub(1).map(|last| chain.links[last]) {
            Some(ChainLink::Property(name, _)) if origin == Origin::Fixed => {
                return Some(Diagnostic::error(format!(
                    "`{name}` is fixed by the ruleset, so this change would be lost; work on `let own = copy(..)`, \
                    or keep the values in one of the ruleset's `variables`"
                )));
            }
            Some(ChainLink::Property(name, _)) => format!("`{name}`"),
            Some(link) => format!("`{}`", link.node().call()?.name()),
            None => describe_root(chain.root),
        };
        Some(Diagnostic::error(format!(
            "this changes only the copy that {source} gives, so the change would be lost; change the original by its \
            name, as in `game.items[i].hp -= 1`, or put the copy in a variable, change that and assign it back"
        )))
    }

    fn check_variable(&self, mutation: &Mutation<'a>, mention: SyntaxNode<'a>) -> Option<Diagnostic> {
        let variable = self.model.bindings.variable(mention)?;
        let name = mention.variable_name()?;
        let origin = self.origins.of_variable(variable);
        let is_a_copy = origin != Origin::Other;
        let is_borrowed = !matches!(variable, LocalVariable::Let(_));
        let is_working_copy = self.working_copies.contains(&variable);
        let is_a_read = mutation.uses_removed_items(self.usages);
        let is_error = match (self.reads.use_after(mutation.site, variable), mutation.style) {
            (LaterUse::Escapes, _) => return None,
            (LaterUse::Unread, WriteStyle::Whole) if is_a_copy && !is_working_copy => true,
            (_, WriteStyle::Whole) => return None,
            (LaterUse::Unread, _) if is_a_read && origin <= Origin::StoredItems => return None,
            (LaterUse::Unread, _) => (is_a_copy || is_borrowed) && !is_working_copy,
            (LaterUse::Tested, WriteStyle::Field) if is_a_copy => {
                !is_working_copy && !self.is_in_query_function(mutation.site)
            }
            (_, WriteStyle::Field | WriteStyle::Item) if is_a_copy => false,
            (_, WriteStyle::Method(MethodEffect::Rearranges)) => return None,
            (_, WriteStyle::Method(_)) if origin > Origin::StoredItems => false,
            _ => return None,
        };
        let advice = match variable {
            LocalVariable::LoopItem(_) => {
                "a `for` loop gives copies, so loop over the indexes, as in `game.items[i].hp -= 1`"
            }
            LocalVariable::Parameter(closure, _) if closure.is_closure() => {
                "a closure gets copies, so write `for_each(|| this.hp -= 1)`, or return the changed value from `map`"
            }
            LocalVariable::Parameter(..) => {
                "a function gets copies, so return it, and assign the result where it is called"
            }
            _ => "assign it back, or change the original",
        };
        let error = Diagnostic::error(format!("this changes only the copy in `{name}`, which is then lost; {advice}"));
        let diagnostic = match variable {
            LocalVariable::Let(_) if is_a_copy => {
                error.note(format!("if a copy is what you want, write `let {name} = copy(..)`"))
            }
            LocalVariable::Parameter(function, index) => self.note_caller(error, function, index),
            _ => error,
        };
        Some(if is_error { diagnostic } else { diagnostic.into_warning() })
    }

    /// Whether the node is in a function whose result a script uses, such as one that tests whether a hit would kill.
    fn is_in_query_function(&self, node: SyntaxNode<'a>) -> bool {
        node.enclosing_body()
            .is_some_and(|body| self.model.calls_of(body).next().is_some() && self.usages.is_result_used(body))
    }

    /// Adds a note that names a call that passes stored data for this parameter, possibly in another layer.
    fn note_caller(&self, diagnostic: Diagnostic, function: SyntaxNode<'a>, index: usize) -> Diagnostic {
        let span = self.stored_arguments.get((function, index), None, || {
            let mut arguments = self.model.calls_of(function).filter_map(|call| call.child(index));
            let stored = arguments.find(|&argument| self.origins.of(argument) != Origin::Other)?;
            Some(self.model.span(stored)?.to_string())
        });
        let Some(span) = span else { return diagnostic };
        diagnostic.note(format!("stored data is passed at {span}; if a copy is what you want, pass `copy(..)` there"))
    }
}

/// Collects the diagnostics, and inserts the run-time guards.
struct WriteReport<'m, 'a> {
    model: &'m ScriptModel<'a>,
    insertions: &'m mut Insertions,
    /// The nodes that already have a diagnostic or a guard.
    reported: FxHashSet<SyntaxNode<'a>>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> WriteReport<'_, 'a> {
    fn is_full(&self) -> bool {
        self.diagnostics.iter().filter(|other| other.is_error).count() >= MAX_FINDINGS
    }

    fn add(&mut self, node: SyntaxNode<'a>, diagnostic: Diagnostic) {
        let same_severity = self.diagnostics.iter().filter(|other| other.is_error == diagnostic.is_error);
        if same_severity.count() < MAX_FINDINGS && self.reported.insert(node) {
            self.diagnostics.push(diagnostic.or_span(self.model.span(node).as_ref()));
        }
    }

    /// Reports a lost write. If it has unsure links, an error becomes a guard, since the write may reach the game.
    fn add_lost(&mut self, mutation: &Mutation<'a>, diagnostic: Diagnostic) {
        let unsure = &mutation.unsure_links;
        let is_key = |link: &SyntaxNode| link.property_name().is_some_and(|name| self.model.keys.is_declared(name));
        match unsure.last() {
            None => self.add(mutation.error_node, diagnostic),
            Some(last) if diagnostic.is_error => {
                // In `item.stats.hp`, where an entity's `stats` is a table, the entity can only be `item`.
                let holds_collection = |name| self.model.initial_values(name).any(is_collection);
                let first_collection = unsure.iter().find(|link| link.property_name().is_some_and(holds_collection));
                let link = *first_collection.unwrap_or(last);
                if self.reported.insert(link) {
                    self.insertions.insert_before(link.position(), &format!("{GUARD}."));
                }
            }
            Some(_) if unsure.iter().all(is_key) => {
                let note = "this applies if the value is a table; a change to an entity or cell is kept";
                self.add(mutation.error_node, diagnostic.note(note));
            }
            Some(_) => {}
        }
    }
}

/// Names the root of a chain for a message, as in "the `if`".
fn describe_root(root: SyntaxNode) -> String {
    match (root.call(), root.descendants().nth(1).and_then(SyntaxNode::statement)) {
        (Some(call), _) => format!("`{}`", call.name()),
        (_, Some(Stmt::If(..))) => "the `if`".to_owned(),
        (_, Some(Stmt::Switch(..))) => "the `switch`".to_owned(),
        _ => "the expression before it".to_owned(),
    }
}
