//! Finds calls that are used as if they worked the other way: a method that changes its value in place and is taken
//! to return it, or one that returns a copy and is taken to change the original.

use rhai::{Expr, Stmt};

use super::methods::{COMPUTING, COPYING, Effect, effect_of};
use crate::script::inference::{Memo, ScriptModel, Types, Usage, Usages, callback_of, results_of_body};
use crate::script::syntax::{Call, Chain, Link, Node, Variable};
use crate::script::value::ScriptType;
use crate::source::Diagnostic;
use crate::world::Value;

pub struct ResultCheck<'m, 'a> {
    model: &'m ScriptModel<'a>,
    types: &'m Types<'m, 'a>,
    usages: &'m Usages<'m, 'a>,
    callers: Memo<Node<'a>, ResultUse>,
}

/// What the callers of a function do with its result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ResultUse {
    None,
    /// One uses it, and the function has other results too.
    OneOfSeveral,
    /// One uses it, and the function has only this result.
    TheOnlyResult,
}

/// A call, seen the same way whether it is written as a function or as a method.
struct CallSite<'a> {
    call: Call<'a>,
    node: Node<'a>,
    /// The expression whose value is the call's result. `None` when more links of a chain follow.
    whole: Option<Node<'a>>,
    /// The first argument, or the root of the chain.
    subject: Node<'a>,
    owner: Option<ScriptType>,
}

impl<'m, 'a> ResultCheck<'m, 'a> {
    pub fn new(
        model: &'m ScriptModel<'a>,
        types: &'m Types<'m, 'a>,
        usages: &'m Usages<'m, 'a>,
    ) -> ResultCheck<'m, 'a> {
        ResultCheck { model, types, usages, callers: Memo::default() }
    }

    pub fn check(&self, node: Node<'a>) -> Option<Diagnostic> {
        let call = node.call()?;
        if call.is_operator() {
            return self.dropped_operator(call, node);
        }
        let site = self.site_of(call, node).filter(|_| self.model.is_native_call(node))?;
        let effect = effect_of(self.model, node, site.owner);
        let is_for_each = call.name() == "for_each";
        let changes_items = || {
            is_for_each
                && node.descendants().any(|it| matches!(it.expr(), Some(Expr::ThisPtr(_))) && is_assigned_to(it))
        };
        if (effect.is_some() || changes_items()) && !call.is_method && self.gets_only_a_copy(site.subject) {
            let name = call.name();
            let message =
                format!("`{name}(..)` changes only a copy of its first argument; write it as a method, `.{name}(..)`");
            return Some(Diagnostic::error(message));
        }
        if matches!(effect, Some(Effect::Changes | Effect::Rearranges)) || is_for_each {
            return self.stored_nothing(&site);
        }
        stored_removed_items(&site).or_else(|| self.dropped_copy(&site))
    }

    fn site_of(&self, call: Call<'a>, node: Node<'a>) -> Option<CallSite<'a>> {
        if !call.is_method {
            let subject = node.child(0)?;
            return Some(CallSite { call, node, whole: Some(node), subject, owner: self.types.type_of(subject) });
        }
        let (chain, index) = Chain::around(node)?;
        let starts_as_text = |name: &str| self.model.first_values(name).any(|value| matches!(value, Value::Text(_)));
        let owner = match chain.links[..index] {
            [.., Link::Property(name, _)] if starts_as_text(name) && !self.model.keys.is_possible(name) => {
                Some(ScriptType::Text)
            }
            _ => self.types.owners(&chain)[index],
        };
        let whole = (index + 1 == chain.links.len()).then_some(chain.node);
        Some(CallSite { call, node, whole, subject: chain.root, owner })
    }

    /// Rhai passes a function's first argument by reference only if it is a variable that no closure captures.
    fn gets_only_a_copy(&self, argument: Node<'a>) -> bool {
        let bindings = self.model.bindings;
        match bindings.variable(argument) {
            Some(variable) => bindings.is_captured(variable),
            None => Chain::at(argument).is_some(),
        }
    }

    fn stored_nothing(&self, site: &CallSite<'a>) -> Option<Diagnostic> {
        let is_stored = match site.whole.map(Usage::of) {
            None => true,
            Some(Usage::Discarded) => false,
            Some(Usage::UsedBy(user)) => user.child(0).is_some_and(is_a_stored_target) || !self.ends_in_semicolon(site),
            Some(Usage::Returned(body)) => self.is_meant_as_result(site, body) && !self.ends_in_semicolon(site),
        };
        let name = site.call.name();
        is_stored.then(|| {
            Diagnostic::error(format!(
                "`{name}` changes its value in place and returns (), which is then used; write `.{name}(..);` as a \
                statement of its own, and use the changed value after it"
            ))
        })
    }

    /// A semicolon shows that the author expects no value, though Rhai passes it on all the same.
    fn ends_in_semicolon(&self, site: &CallSite<'a>) -> bool {
        let is_statement = site.whole.is_some_and(|whole| {
            whole.statement().is_some() || matches!(whole.parent().and_then(Node::statement), Some(Stmt::Expr(_)))
        });
        let tokens = self.model.file_of(site.node).filter(|_| is_statement).map(|file| &file.tokens);
        tokens.is_some_and(|tokens| tokens.has_semicolon_after_call(site.node.position()))
    }

    /// Whether a caller takes the result of a function that ends in this call, and must expect the changed value.
    /// A function that returns a reason when it fails may well end in `game.pack.push(item)` when it succeeds.
    fn is_meant_as_result(&self, site: &CallSite<'a>, body: Node<'a>) -> bool {
        let is_plain = Chain::starting_with(site.subject).is_none_or(|chain| chain.links.len() == 1);
        let is_own =
            |variable: Variable| !matches!(variable, Variable::This(_)) && !variable.is_captured_at(site.subject);
        let result_use = self.callers.get(body, ResultUse::None, || {
            if callback_of(body).is_some() && self.usages.is_result_used(body) {
                return ResultUse::OneOfSeveral;
            }
            let has_no_other_definition = self.model.symbol_of(body).is_some_and(|it| it.definitions.len() == 1);
            match self.model.calls_of(body).any(|call| matches!(Usage::of(call), Usage::UsedBy(user) if stores(user))) {
                false => ResultUse::None,
                true if has_no_other_definition && results_of_body(body).len() == 1 => ResultUse::TheOnlyResult,
                true => ResultUse::OneOfSeveral,
            }
        });
        match result_use {
            ResultUse::None => false,
            ResultUse::OneOfSeveral => is_plain && self.model.bindings.variable(site.subject).is_some_and(is_own),
            ResultUse::TheOnlyResult => true,
        }
    }

    fn dropped_copy(&self, site: &CallSite<'a>) -> Option<Diagnostic> {
        let name = site.call.name();
        let whole = site.whole?;
        // A function may end in `max(health, 0)` for the sake of callers that it does not have yet.
        let is_computed_in_vain =
            COMPUTING.contains(&name) && (Usage::of(whole) == Usage::Discarded || self.ends_in_semicolon(site));
        let is_run_for_its_effects = site.node.descendants().any(|node| is_an_assignment(node) || node.is_loop())
            || name == "map" && calls_anything(site.node);
        if !(COPYING.contains(&name) || is_computed_in_vain) || self.usages.is_used(whole) || is_run_for_its_effects {
            return None;
        }
        let diagnostic = Diagnostic::error(match name {
            "act" => "`act(..)` does nothing unless a decision returns it; in a hook, call the function itself".into(),
            "filter" => {
                "`filter` returns a new array, which is dropped here; assign it, or write `.retain(..);` in its place"
                    .into()
            }
            _ => format!("`{name}` changes nothing, and its result is dropped here; assign it to a variable"),
        });
        // Nobody expects `max(a, b)` or a method of `[1, 2]` to change anything, so no write is lost there.
        let is_on_a_literal = matches!(site.subject.expr(), Some(Expr::Array(..)));
        Some(if is_computed_in_vain || is_on_a_literal { diagnostic.into_warning() } else { diagnostic })
    }

    fn dropped_operator(&self, call: Call, node: Node<'a>) -> Option<Diagnostic> {
        let operator = call.name();
        let advice = match operator {
            "==" => "`=`".to_owned(),
            "+" | "-" | "*" | "/" | "%" | "|" | "&" | "^" if call.arguments() == 2 => format!("`{operator}=`"),
            _ => return None,
        };
        let is_dropped = match Usage::of(node) {
            Usage::Returned(body) => self.model.calls_of(body).next().is_none() && !self.usages.is_result_used(body),
            usage => usage == Usage::Discarded,
        };
        let message = format!("the result of `{operator}` is dropped here; did you mean {advice}?");
        is_dropped.then(|| Diagnostic::warning(message))
    }
}

/// For `list = list.retain(..)`, which keeps exactly the items that it was meant to drop.
fn stored_removed_items(site: &CallSite) -> Option<Diagnostic> {
    let assignment = site.whole?.parent().filter(|&parent| site.call.name() == "retain" && is_an_assignment(parent))?;
    let names_in = |node: Node| -> Vec<Option<String>> {
        let parts = Chain::at(node).map_or(vec![node], |chain| {
            std::iter::once(chain.root).chain(chain.links.iter().map(|link| link.node())).collect()
        });
        parts.into_iter().map(|part| part.variable_name().or(part.property_name()).map(str::to_owned)).collect()
    };
    let is_same_list = names_in(site.whole?).split_last()?.1 == names_in(assignment.child(0)?);
    let message = "`retain` changes the array in place and returns the items that it removed, which this then stores; \
        write `.retain(..);` as a statement of its own";
    is_same_list.then(|| Diagnostic::error(message))
}

fn is_an_assignment(node: Node) -> bool {
    matches!(node.statement(), Some(Stmt::Assignment(_)))
}

fn stores(node: Node) -> bool {
    is_an_assignment(node) || matches!(node.statement(), Some(Stmt::Var(..)))
}

/// Whether this is the `thing.name` of `thing.name = ..`.
fn is_a_stored_target(node: Node) -> bool {
    Chain::at(node).is_some() && node.parent().is_some_and(is_an_assignment)
}

/// Whether this variable, or a part of it, is on the left of an assignment.
fn is_assigned_to(variable: Node) -> bool {
    let target = Chain::starting_with(variable).map_or(variable, |chain| chain.node);
    target.is_first_child() && target.parent().is_some_and(is_an_assignment)
}

/// Whether the callback of this call may call a function.
fn calls_anything(call: Node) -> bool {
    let is_function_by_name = |argument: Node| matches!(argument.expr(), Some(Expr::Variable(..)));
    let is_a_call = |node: Node| node.call().is_some_and(|call| !call.is_operator());
    call.children().any(is_function_by_name) || call.descendants().any(is_a_call)
}
