//! Finds calls that are used as if they worked the other way: a method that changes its value in place and is taken
//! to return it, or one that returns a copy and is taken to change the original.

use rhai::{Expr, Stmt};

use super::methods::{COPYING, Effect, effect_of};
use crate::script::inference::{Model, Types, Usage, Usages};
use crate::script::syntax::{Call, Chain, Link, Node, Variable};
use crate::script::types::ScriptType;
use crate::source::Diagnostic;
use crate::world::Value;

pub struct ResultCheck<'m, 'a> {
    pub model: &'m Model<'a>,
    pub types: &'m Types<'m, 'a>,
    pub usages: &'m Usages<'m, 'a>,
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

impl<'a> ResultCheck<'_, 'a> {
    pub fn check(&self, node: Node<'a>) -> Option<Diagnostic> {
        let call = node.call()?;
        if call.is_operator() {
            return dropped_operator(call, node);
        }
        let site = self.site_of(call, node).filter(|_| self.model.is_native_call(node))?;
        let effect = effect_of(self.model, node, site.owner);
        if effect.is_some() && !call.is_method && self.gets_only_a_copy(site.subject) {
            let name = call.name();
            let message =
                format!("`{name}(..)` changes only a copy of its first argument; write it as a method, `.{name}(..)`");
            return Some(Diagnostic::error(message));
        }
        if effect == Some(Effect::Changes) || call.name() == "for_each" {
            return self.stored_nothing(&site);
        }
        self.dropped_copy(&site)
    }

    fn site_of(&self, call: Call<'a>, node: Node<'a>) -> Option<CallSite<'a>> {
        if !call.is_method {
            let subject = node.child(0)?;
            return Some(CallSite { call, node, whole: Some(node), subject, owner: self.types.type_of(subject) });
        }
        let (chain, index) = Chain::around(node)?;
        let starts_as_text = |name: &str| {
            self.model.rules.variables.iter().any(|it| it.name.name == name && matches!(it.first, Value::Text(_)))
        };
        let owner = match chain.links[..index] {
            [.., Link::Property(name, _)] if starts_as_text(name) && is_assigned_to(name, chain.node) => {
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
            Some(variable) => bindings.mentions(variable).iter().any(|&mention| variable.is_captured_at(mention)),
            None => Chain::at(argument).is_some(),
        }
    }

    fn stored_nothing(&self, site: &CallSite<'a>) -> Option<Diagnostic> {
        let is_stored = match site.whole.map(Usage::of) {
            None => true,
            Some(Usage::Discarded) => false,
            Some(Usage::UsedBy(_)) => !self.ends_in_semicolon(site),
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

    /// Whether a function ends by changing a variable of its own, and a caller takes its result.
    fn is_meant_as_result(&self, site: &CallSite<'a>, body: Node<'a>) -> bool {
        let is_plain = Chain::starting_with(site.subject).is_none_or(|chain| chain.links.len() == 1);
        let is_own =
            |variable: Variable| !matches!(variable, Variable::This(_)) && !variable.is_captured_at(site.subject);
        is_plain
            && self.model.bindings.variable(site.subject).is_some_and(is_own)
            && self.model.calls_of(body).any(|call| matches!(Usage::of(call), Usage::UsedBy(_)))
    }

    fn dropped_copy(&self, site: &CallSite<'a>) -> Option<Diagnostic> {
        let name = site.call.name();
        if !COPYING.contains(&name) || self.usages.is_used(site.whole?) || name == "map" && may_have_effects(site.node)
        {
            return None;
        }
        Some(Diagnostic::error(match name {
            "act" => {
                "`act(..)` does nothing unless a decision returns it; in a hook, call the function itself".to_owned()
            }
            "filter" => "`filter` returns a new array, which is dropped here; assign it, or write `retain`".to_owned(),
            _ => format!(
                "`{name}` changes nothing, and its result is dropped here; assign it, as in `value = ..{name}(..)`"
            ),
        }))
    }
}

fn dropped_operator(call: Call, node: Node) -> Option<Diagnostic> {
    let operator = call.name();
    let advice = match operator {
        "==" => "`=`".to_owned(),
        "+" | "-" | "*" | "/" | "%" | "|" | "&" | "^" if call.arguments() == 2 => format!("`{operator}=`"),
        _ => return None,
    };
    let is_dropped = Usage::of(node) == Usage::Discarded;
    is_dropped
        .then(|| Diagnostic::warning(format!("the result of `{operator}` is dropped here; did you mean {advice}?")))
}

/// Whether this is the right side of `thing.name = ..`.
fn is_assigned_to(name: &str, value: Node) -> bool {
    let assignment = value.parent().filter(|parent| matches!(parent.statement(), Some(Stmt::Assignment(_))));
    let target = assignment.and_then(|assignment| Chain::at(assignment.child(0)?));
    target.is_some_and(|target| matches!(target.links.last(), Some(Link::Property(last, _)) if *last == name))
}

/// Whether a call's arguments may do anything besides giving a value.
fn may_have_effects(call: Node) -> bool {
    let is_function_by_name = |argument: Node| matches!(argument.expr(), Some(Expr::Variable(..)));
    let has_effect = |node: Node| {
        matches!(node.statement(), Some(Stmt::Assignment(_))) || node.call().is_some_and(|call| !call.is_operator())
    };
    call.children().any(is_function_by_name) || call.descendants().any(has_effect)
}
