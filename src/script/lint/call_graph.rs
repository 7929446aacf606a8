//! Which functions call which, and what each of them reads.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{ASTNode, Expr, Position, Stmt};

use crate::pack::Rules;
use crate::script::functions::is_closure;
use crate::script::hooks::{self, GameHook};
use crate::script::program::Program;

/// Functions go by their names alone, and a closure is part of the function that it is written in.
#[derive(Default)]
pub struct CallGraph {
    names_by_start: BTreeMap<Position, String>,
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
}

impl CallGraph {
    /// Without a bot's script.
    pub fn of(program: &Program, rules: &Rules) -> CallGraph {
        let mut graph = CallGraph::default();
        let files = || program.files.iter().filter(|(layer, _)| *layer < rules.layers.len()).map(|(_, ast)| ast);
        for function in files().flat_map(|ast| ast.iter_fn_def()).filter(|function| !is_closure(&function.name)) {
            graph.names_by_start.insert(function.body.start_position(), function.name.to_string());
            graph.bodies.entry(function.name.to_string()).or_default();
        }
        for ast in files() {
            ast.walk(&mut |path| {
                graph.see(path);
                true
            });
        }
        graph
    }

    fn see(&mut self, path: &[ASTNode]) {
        match path.last() {
            Some(
                ASTNode::Stmt(Stmt::FnCall(call, at))
                | ASTNode::Expr(Expr::FnCall(call, at) | Expr::MethodCall(call, at)),
            ) => {
                let body = self.body_at(*at);
                body.calls.insert(call.name.to_string());
                body.reads.insert(call.name.to_string());
            }
            Some(ASTNode::Expr(Expr::Variable(variable, _, at))) => {
                _ = self.body_at(*at).calls.insert(variable.1.to_string())
            }
            Some(ASTNode::Expr(Expr::StringConstant(text, _))) => _ = self.texts.insert(text.to_string()),
            Some(ASTNode::Expr(expr @ Expr::Property(property, at))) if !is_assigned_to(expr, path) => {
                self.body_at(*at).reads.insert(property.2.to_string());
            }
            _ => {}
        }
    }

    fn body_at(&mut self, position: Position) -> &mut Body {
        let name = self.function_at(position).to_owned();
        self.bodies.entry(name).or_default()
    }

    pub fn function_at(&self, position: Position) -> &str {
        self.names_by_start.range(..=position).next_back().map_or("", |(_, name)| name)
    }

    /// The properties and methods that a tick may read. Those that only drawing or a search's help reads are left out.
    pub fn read_in_ticks(&self, rules: &Rules) -> BTreeSet<String> {
        let help = rules.solver.written.functions();
        let onlookers = hooks::onlookers(rules).chain(help).map(|(function, _)| function.name.as_str());
        let of_ticks = hooks::of_ticks(rules).map(|(function, _)| function.name.as_str());
        let aside = self.serving_only(onlookers.chain([GameHook::Overlay.name()]), of_ticks.chain(GameHook::OF_TICKS));
        let in_ticks = self.reads_outside(&aside);
        // It can call any function, by a name that is worked out.
        if in_ticks.contains("Fn") { self.reads_outside(&BTreeSet::new()) } else { in_ticks }
    }

    fn reads_outside(&self, functions: &BTreeSet<&str>) -> BTreeSet<String> {
        let others = self.bodies.iter().filter(|(name, _)| !functions.contains(name.as_str()));
        others.flat_map(|(_, body)| body.reads.iter().cloned()).collect()
    }

    /// The functions that nothing calls any more, with those that only they call.
    pub fn idle(&self, rules: &Rules) -> BTreeSet<&str> {
        let called: BTreeSet<&String> = self.bodies.values().flat_map(|body| &body.calls).collect();
        let uncalled = self.names_by_start.values().filter(|name| !called.contains(name));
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

/// Whether it is the `b` of `a.b = ..` or of `a.b += ..`, which leads the old value nowhere else.
fn is_assigned_to(property: &Expr, path: &[ASTNode]) -> bool {
    let statement = path.iter().rev().find_map(|node| if let ASTNode::Stmt(it) = node { Some(*it) } else { None });
    let Some(Stmt::Assignment(assignment)) = statement else { return false };
    let mut target = &assignment.1.lhs;
    while let Expr::Dot(chain, ..) = target {
        target = &chain.rhs;
    }
    std::ptr::eq(target, property)
}
