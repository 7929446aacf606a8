//! Finds misused results: using the result of a method that works in place, as in `list = list.sort()`, or dropping the
//! result of one that returns a copy, as in `list.filter(..);`.

use rhai::{Expr, Stmt};

use super::methods::{COPYING_METHODS, MethodEffect, PURE_FUNCTIONS, effect_of};
use crate::script::inference::{Memo, ScriptModel, TypeInference, Usage, UsageAnalysis, callback_of, results_of_body};
use crate::script::syntax::{CallExpr, Chain, ChainLink, LocalVariable, ParsedFile, SyntaxNode};
use crate::script::value::ScriptType;
use crate::source::Diagnostic;
use crate::world::Value;

pub struct ResultCheck<'m, 'a> {
    model: &'m ScriptModel<'a>,
    types: &'m TypeInference<'m, 'a>,
    usages: &'m UsageAnalysis<'m, 'a>,
    result_uses: Memo<SyntaxNode<'a>, ResultUse>,
}

/// What the callers of a function do with its result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ResultUse {
    None,
    /// A caller stores the result, and the function can also return other values.
    OneOfSeveral,
    /// A caller stores the result, and the function can return nothing else.
    TheOnlyResult,
}

/// A call, seen the same way whether it is written as a function or as a method.
struct CallSite<'a> {
    call: CallExpr<'a>,
    node: SyntaxNode<'a>,
    /// The expression whose value is the call's result, or `None` if more links of a chain follow the call.
    whole: Option<SyntaxNode<'a>>,
    /// The first argument, or the root of the chain.
    subject: SyntaxNode<'a>,
    owner: Option<ScriptType>,
}

impl<'m, 'a> ResultCheck<'m, 'a> {
    pub fn new(types: &'m TypeInference<'m, 'a>, usages: &'m UsageAnalysis<'m, 'a>) -> ResultCheck<'m, 'a> {
        ResultCheck { model: types.model, types, usages, result_uses: Memo::default() }
    }

    pub fn find_misused_result(&self, node: SyntaxNode<'a>) -> Option<Diagnostic> {
        let call = node.call()?;
        if call.is_operator() {
            return self.check_dropped_operator(call, node);
        }
        let site = self.site_of(call, node)?;
        if !self.model.is_native_call(node) {
            return None;
        }
        let effect = effect_of(self.model, node, site.owner);
        let is_for_each = call.name() == "for_each";
        let changes_items = || is_for_each && node.descendants().any(is_assignment_to_this);
        if (effect.is_some() || changes_items()) && !call.is_method && self.gets_only_a_copy(site.subject) {
            let name = call.name();
            let cause = format!("`{name}(..)` changes only a copy of its first argument");
            return Some(Diagnostic::error(format!("{cause}; write it as a method, `.{name}(..)`")));
        }
        if matches!(effect, Some(MethodEffect::Mutates | MethodEffect::Rearranges)) || is_for_each {
            return self.check_unit_result(&site);
        }
        if call.name() == "retain" { check_retain_result(&site) } else { self.check_dropped_copy(&site) }
    }

    fn site_of(&self, call: CallExpr<'a>, node: SyntaxNode<'a>) -> Option<CallSite<'a>> {
        if !call.is_method {
            let subject = node.child(0)?;
            return Some(CallSite { call, node, whole: Some(node), subject, owner: self.types.type_of(subject) });
        }
        let (chain, index) = Chain::containing(node)?;
        let starts_as_text = |name: &str| self.model.initial_values(name).any(|value| matches!(value, Value::Text(_)));
        let owner = match chain.links[..index] {
            [.., ChainLink::Property(name, _)] if starts_as_text(name) && !self.model.keys.is_possible(name) => {
                Some(ScriptType::Text)
            }
            _ => self.types.receiver_types(&chain)[index],
        };
        let whole = if index + 1 == chain.links.len() { Some(chain.node) } else { None };
        Some(CallSite { call, node, whole, subject: chain.root, owner })
    }

    /// Whether a first argument is passed as a copy. Rhai passes only an uncaptured variable by reference.
    fn gets_only_a_copy(&self, argument: SyntaxNode<'a>) -> bool {
        match self.model.bindings.variable(argument) {
            Some(variable) => self.model.bindings.is_captured(variable),
            None => Chain::at(argument).is_some(),
        }
    }

    fn check_unit_result(&self, site: &CallSite<'a>) -> Option<Diagnostic> {
        let is_stored = match site.whole.map(Usage::of) {
            None => true,
            Some(Usage::Discarded) => false,
            Some(Usage::UsedBy(user)) => user.child(0).is_some_and(is_a_stored_target) || !self.ends_in_semicolon(site),
            Some(Usage::Returned(body)) => self.is_meant_as_result(site, body) && !self.ends_in_semicolon(site),
        };
        if !is_stored {
            return None;
        }
        let name = site.call.name();
        Some(Diagnostic::error(format!(
            "`{name}` changes its value in place and returns (), which is then used; write `.{name}(..);` as a \
            statement of its own, and use the changed value after it"
        )))
    }

    /// Whether a `;` follows the call. That shows that the author expects no value, although Rhai still passes it on.
    fn ends_in_semicolon(&self, site: &CallSite<'a>) -> bool {
        let is_statement = site.whole.is_some_and(|whole| {
            whole.statement().is_some() || matches!(whole.parent().and_then(SyntaxNode::statement), Some(Stmt::Expr(_)))
        });
        let has_semicolon = |file: &ParsedFile| file.tokens.has_semicolon_after_call(site.node.position());
        is_statement && self.model.file_of(site.node).is_some_and(has_semicolon)
    }

    /// Whether a function ends in this call, and a caller evidently expects the changed value as its result. That is
    /// not always so: a function that returns a reason when it fails may end in `game.pack.push(item)`.
    fn is_meant_as_result(&self, site: &CallSite<'a>, body: SyntaxNode<'a>) -> bool {
        let is_plain = Chain::starting_with(site.subject).is_none_or(|chain| chain.links.len() == 1);
        let is_local = |variable| !matches!(variable, LocalVariable::This(_)) && !variable.is_captured_at(site.subject);
        let result_use = self.result_uses.get(body, ResultUse::None, || {
            if callback_of(body).is_some() && self.usages.is_result_used(body) {
                return ResultUse::OneOfSeveral;
            }
            let is_defined_once = self.model.symbol_of(body).is_some_and(|symbol| symbol.definitions.len() == 1);
            let is_stored = |call| matches!(Usage::of(call), Usage::UsedBy(user) if is_assignment_or_let(user));
            match self.model.calls_of(body).any(is_stored) {
                false => ResultUse::None,
                true if is_defined_once && results_of_body(body).len() == 1 => ResultUse::TheOnlyResult,
                true => ResultUse::OneOfSeveral,
            }
        });
        match result_use {
            ResultUse::None => false,
            ResultUse::OneOfSeveral => is_plain && self.model.bindings.variable(site.subject).is_some_and(is_local),
            ResultUse::TheOnlyResult => true,
        }
    }

    fn check_dropped_copy(&self, site: &CallSite<'a>) -> Option<Diagnostic> {
        let name = site.call.name();
        let whole = site.whole?;
        // A function may end in `max(health, 0)` for future callers, so that is not reported.
        let is_unused_pure =
            PURE_FUNCTIONS.contains(&name) && (Usage::of(whole) == Usage::Discarded || self.ends_in_semicolon(site));
        let has_side_effects = site.node.descendants().any(|node| is_an_assignment(node) || node.is_loop())
            || name == "map" && calls_anything(site.node);
        if !(COPYING_METHODS.contains(&name) || is_unused_pure) || self.usages.is_used(whole) || has_side_effects {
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
        Some(if is_unused_pure || is_on_a_literal { diagnostic.into_warning() } else { diagnostic })
    }

    fn check_dropped_operator(&self, call: CallExpr, node: SyntaxNode<'a>) -> Option<Diagnostic> {
        let operator = call.name();
        let advice = match operator {
            "==" => "`=`".to_owned(),
            "+" | "-" | "*" | "/" | "%" | "|" | "&" | "^" if call.argument_count() == 2 => format!("`{operator}=`"),
            _ => return None,
        };
        let is_dropped = match Usage::of(node) {
            Usage::Returned(body) => self.model.calls_of(body).next().is_none() && !self.usages.is_result_used(body),
            usage => usage == Usage::Discarded,
        };
        if !is_dropped {
            return None;
        }
        Some(Diagnostic::warning(format!("the result of `{operator}` is dropped here; did you mean {advice}?")))
    }
}

/// Reports `list = list.retain(..)`, which keeps exactly the items that it was meant to drop.
fn check_retain_result(site: &CallSite) -> Option<Diagnostic> {
    let assignment = site.whole?.parent().filter(|&parent| is_an_assignment(parent))?;
    let names_in = |node: SyntaxNode| -> Vec<Option<String>> {
        let parts = Chain::at(node).map_or(vec![node], |chain| {
            std::iter::once(chain.root).chain(chain.links.iter().map(|link| link.node())).collect()
        });
        parts.into_iter().map(|part| part.variable_name().or(part.property_name()).map(str::to_owned)).collect()
    };
    let is_same_list = names_in(site.whole?).split_last()?.1 == names_in(assignment.child(0)?);
    let message = "`retain` changes the array in place and returns the items that it removed, which this then stores; \
        write `.retain(..);` as a statement of its own";
    if is_same_list { Some(Diagnostic::error(message)) } else { None }
}

fn is_an_assignment(node: SyntaxNode) -> bool {
    matches!(node.statement(), Some(Stmt::Assignment(_)))
}

fn is_assignment_or_let(node: SyntaxNode) -> bool {
    is_an_assignment(node) || matches!(node.statement(), Some(Stmt::Var(..)))
}

/// Whether the node is a chain in an assignment, such as the `thing.name` of `thing.name = ..`.
fn is_a_stored_target(node: SyntaxNode) -> bool {
    Chain::at(node).is_some() && node.parent().is_some_and(is_an_assignment)
}

/// Whether the node is a `this` that is assigned to, in whole or in part.
fn is_assignment_to_this(node: SyntaxNode) -> bool {
    let Some(Expr::ThisPtr(_)) = node.expr() else { return false };
    let target = Chain::starting_with(node).map_or(node, |chain| chain.node);
    target.is_first_child() && target.parent().is_some_and(is_an_assignment)
}

/// Whether the callback of this call may call a function.
fn calls_anything(call: SyntaxNode) -> bool {
    let is_function_by_name = |argument: SyntaxNode| matches!(argument.expr(), Some(Expr::Variable(..)));
    let is_a_call = |node: SyntaxNode| node.call().is_some_and(|call| !call.is_operator());
    call.children().any(is_function_by_name) || call.descendants().any(is_a_call)
}
