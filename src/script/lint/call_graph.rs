//! Summarises the scripts by name: which functions call which, what each reads, and which names occur at all.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{Position, Stmt, Token};

use crate::pack::{Rules, canvas_hud_texts};
use crate::script::api::NameRole;
use crate::script::inference::{ScriptModel, results_of};
use crate::script::link::{GameHook, hooks};
use crate::script::syntax::{Chain, ParsedFile, SyntaxNode};

/// A call graph that identifies functions only by name. A closure counts as part of the function that contains it.
#[derive(Default)]
pub struct CallGraph {
    /// The facts about each function. Top-level code is under the empty name.
    functions: BTreeMap<String, FunctionFacts>,
    /// Every string literal, since any of them could name a hook.
    texts: BTreeSet<String>,
}

#[derive(Default)]
struct FunctionFacts {
    /// Every name in the function that could refer to another function.
    calls: BTreeSet<String>,
    /// The properties that the function reads, and the functions and methods that it calls.
    reads: BTreeSet<String>,
    /// Whether the function computes the name of a function, and so may lead to any function.
    has_computed_name: bool,
}

impl CallGraph {
    /// Builds the graph of the rules' scripts, without a bot's.
    pub fn of(model: &ScriptModel) -> CallGraph {
        let mut graph = CallGraph::default();
        for node in model.nodes().filter(|node| node.layer() < model.rules.layers.len()) {
            let function = node.function().map_or("", |function| function.name());
            let facts = graph.functions.entry(function.to_owned()).or_default();
            let called = node.call().map(|call| call.name());
            facts.calls.extend(called.or(node.variable_name()).map(str::to_owned));
            let property = node.property_name();
            if property.is_none() || !is_only_written(node) {
                facts.reads.extend(called.or(property).map(str::to_owned));
            }
            facts.has_computed_name |= has_computed_name(model, node);
            graph.texts.extend(node.text().map(str::to_owned));
        }
        graph
    }

    /// The properties and methods that a tick may read. Those that only drawing or heuristics read are left out.
    pub fn read_in_ticks(&self, rules: &Rules) -> BTreeSet<String> {
        let read_only = hooks::read_only(rules).chain(rules.solver.all.functions()).map(|(hook, _)| &*hook.name);
        let of_ticks = hooks::called_in_ticks(rules).map(|(hook, _)| &*hook.name).chain(GameHook::CALLED_IN_TICKS);
        // The items of `canvas_hud` are read only while the game is on its canvas, but their functions always exist.
        let on_canvas: Vec<String> = canvas_hud_texts(&rules.layers).map(|text| text.name).collect();
        let read_only = read_only.chain(on_canvas.iter().map(String::as_str)).chain([GameHook::Overlay.name()]);
        let outside_ticks = self.reached_only_from(read_only.collect(), of_ticks.collect());
        let in_ticks = |(name, _): &(&String, &FunctionFacts)| !outside_ticks.contains(name.as_str());
        let reaches_all = self.functions.iter().filter(in_ticks).any(|(_, facts)| facts.has_computed_name);
        let reached = self.functions.iter().filter(|entry| reaches_all || in_ticks(entry));
        reached.flat_map(|(_, facts)| facts.reads.iter().cloned()).collect()
    }

    /// The functions that nothing calls, together with those that only they call.
    pub fn unused(&self, rules: &Rules) -> BTreeSet<&str> {
        let called: BTreeSet<&String> = self.functions.values().flat_map(|facts| &facts.calls).collect();
        let uncalled = self.functions.keys().filter(|name| !name.is_empty() && !called.contains(name));
        let named = hooks::named_by(rules).into_iter().map(|(function, _)| function.name.as_str());
        self.reached_only_from(uncalled.map(String::as_str).collect(), named.chain(GameHook::NAMES).collect())
    }

    /// The functions that are reached from `roots` and in no other way. `others` are the other entry points.
    fn reached_only_from(&self, roots: Vec<&str>, others: Vec<&str>) -> BTreeSet<&str> {
        let reached = self.reached_from(roots);
        let unreached = self.functions.keys().filter(|name| !reached.contains(name.as_str()));
        &reached - &self.reached_from(unreached.chain(&self.texts).map(String::as_str).chain(others).collect())
    }

    fn reached_from(&self, roots: Vec<&str>) -> BTreeSet<&str> {
        let mut reached = BTreeSet::new();
        let mut pending: Vec<_> = roots.into_iter().filter_map(|name| self.functions.get_key_value(name)).collect();
        while let Some((name, facts)) = pending.pop() {
            if reached.insert(name.as_str()) {
                pending.extend(facts.calls.iter().filter_map(|name| self.functions.get_key_value(name)));
            }
        }
        reached
    }
}

/// Whether the node is the `b` of `a.b = ..`, `a.b += ..` or `a.b -= ..`, whose old value goes nowhere else.
fn is_only_written(node: SyntaxNode) -> bool {
    let Some((chain, index)) = Chain::containing(node) else { return false };
    let Some(Stmt::Assignment(parts)) = chain.node.parent().and_then(SyntaxNode::statement) else { return false };
    let operator = parts.0.get_op_assignment_info().map(|(_, _, token, ..)| token);
    let is_target = chain.node.is_first_child() && index + 1 == chain.links.len();
    is_target && matches!(operator, None | Some(Token::PlusAssign | Token::MinusAssign))
}

/// Whether the node calls `Fn`, or passes the name of a hook that is not a string literal.
fn has_computed_name(model: &ScriptModel, node: SyntaxNode) -> bool {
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

/// The names and string literals that occur anywhere in the scripts.
#[derive(Default)]
pub struct NamesInScripts<'a> {
    /// Every name or string that could refer to a function or constant.
    pub words: BTreeSet<&'a str>,
    /// The functions that a script tests with `is_def_fn`, and so knows may be missing.
    pub optional_functions: BTreeSet<&'a str>,
    /// Each string literal, with the position of its first occurrence.
    pub texts: BTreeMap<&'a str, Position>,
}

impl<'a> NamesInScripts<'a> {
    pub fn of(files: &'a [ParsedFile]) -> NamesInScripts<'a> {
        let mut names = NamesInScripts::default();
        for node in files.iter().flat_map(|file| file.tree.nodes()) {
            let called = node.call().map(|call| call.name());
            names.words.extend(called.or(node.variable_name()).or(node.text()));
            if called == Some("is_def_fn") {
                names.optional_functions.extend(node.child(0).and_then(|name| name.text()));
            }
            if let Some(text) = node.text() {
                names.texts.entry(text).or_insert(node.position());
            }
        }
        names
    }
}
