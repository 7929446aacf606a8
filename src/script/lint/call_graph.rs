//! Which functions call which, and what each of them reads.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{Stmt, Token};

use crate::pack::Rules;
use crate::script::api::NameRole;
use crate::script::inference::{ScriptModel, results_of};
use crate::script::link::{GameHook, hooks};
use crate::script::syntax::{Chain, Node};

/// Functions go by their names alone, and a closure is part of the function that it is written in.
#[derive(Default)]
pub struct CallGraph {
    /// What stands outside any function is under the empty name.
    bodies: BTreeMap<String, Body>,
    /// Every text that is spelt out, since any could name a hook.
    texts: BTreeSet<String>,
}

#[derive(Default)]
struct Body {
    /// Each word that could be a function that it calls.
    calls: BTreeSet<String>,
    /// The properties and methods that it uses, other than by assigning to them.
    reads: BTreeSet<String>,
    /// Whether it names a function by a text that it works out, and so may lead to any function.
    has_computed_name: bool,
}

impl CallGraph {
    /// Without a bot's script.
    pub fn of(model: &ScriptModel) -> CallGraph {
        let mut graph = CallGraph::default();
        for node in model.nodes().filter(|node| node.layer() < model.rules.layers.len()) {
            let body =
                graph.bodies.entry(node.function().map_or("", |function| function.name()).to_owned()).or_default();
            let called = node.call().map(|call| call.name());
            body.calls.extend(called.or(node.variable_name()).map(str::to_owned));
            body.reads.extend(called.or(node.property_name().filter(|_| !is_only_written(node))).map(str::to_owned));
            body.has_computed_name |= has_computed_name(model, node);
            graph.texts.extend(node.text().map(str::to_owned));
        }
        graph
    }

    /// The properties and methods that a tick may read. Those that only drawing or a search's help reads are left out.
    pub fn read_in_ticks(&self, rules: &Rules) -> BTreeSet<String> {
        let help = rules.solver.written.functions();
        let onlookers = hooks::onlookers(rules).chain(help).map(|(function, _)| function.name.as_str());
        let of_ticks = hooks::of_ticks(rules).map(|(function, _)| function.name.as_str());
        let aside = self.serving_only(onlookers.chain([GameHook::Overlay.name()]), of_ticks.chain(GameHook::OF_TICKS));
        let in_ticks = |(name, _): &(&String, &Body)| !aside.contains(name.as_str());
        let reaches_all = self.bodies.iter().filter(in_ticks).any(|(_, body)| body.has_computed_name);
        let reached = self.bodies.iter().filter(|entry| reaches_all || in_ticks(entry));
        reached.flat_map(|(_, body)| body.reads.iter().cloned()).collect()
    }

    /// The functions that nothing calls any more, with those that only they call.
    pub fn idle(&self, rules: &Rules) -> BTreeSet<&str> {
        let called: BTreeSet<&String> = self.bodies.values().flat_map(|body| &body.calls).collect();
        let uncalled = self.bodies.keys().filter(|name| !name.is_empty() && !called.contains(name));
        let named = hooks::named_by(rules).into_iter().map(|(function, _)| function.name.as_str());
        self.serving_only(uncalled.map(String::as_str), named.chain(GameHook::NAMES))
    }

    /// The functions that are reached from `roots` and in no other way. The engine calls `others` too.
    fn serving_only<'a>(
        &self,
        roots: impl Iterator<Item = &'a str>,
        others: impl Iterator<Item = &'a str>,
    ) -> BTreeSet<&str> {
        let reached = self.reached_from(roots.collect());
        let mut rest: Vec<&str> =
            self.bodies.keys().map(String::as_str).filter(|name| !reached.contains(name)).collect();
        rest.extend(self.texts.iter().map(String::as_str));
        rest.extend(Vec::from_iter(others));
        &reached - &self.reached_from(rest)
    }

    fn reached_from(&self, roots: Vec<&str>) -> BTreeSet<&str> {
        let mut reached = BTreeSet::new();
        let mut pending: Vec<_> = roots.into_iter().filter_map(|name| self.bodies.get_key_value(name)).collect();
        while let Some((name, body)) = pending.pop() {
            if reached.insert(name.as_str()) {
                pending.extend(body.calls.iter().filter_map(|name| self.bodies.get_key_value(name)));
            }
        }
        reached
    }
}

/// Whether it is the `b` of `a.b = ..`, `a.b += ..` or `a.b -= ..`, which leads the old value nowhere else.
fn is_only_written(property: Node) -> bool {
    let Some((chain, index)) = Chain::around(property) else { return false };
    let Some(Stmt::Assignment(assignment)) = chain.node.parent().and_then(Node::statement) else { return false };
    let operator = assignment.0.get_op_assignment_info().map(|(_, _, token, ..)| token);
    chain.node.is_first_child()
        && index + 1 == chain.links.len()
        && matches!(operator, None | Some(Token::PlusAssign | Token::MinusAssign))
}

/// Whether it calls `Fn`, or passes a hook's name that is not written out.
fn has_computed_name(model: &ScriptModel, node: Node) -> bool {
    let Some(call) = node.call() else { return false };
    let is_computed = |parameter: usize| {
        let argument = parameter.checked_sub(call.is_method.into()).and_then(|index| node.child(index));
        argument.is_none_or(|argument| results_of(argument).iter().any(|value| value.text().is_none()))
    };
    let mut hook_parameters = model.declarations_at(node).filter_map(|declaration| {
        declaration.parameters.iter().position(|parameter| parameter.role == Some(NameRole::Hook))
    });
    call.name() == "Fn" || hook_parameters.any(is_computed)
}
