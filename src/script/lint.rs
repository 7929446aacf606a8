//! Finds misspelt names without running anything, so that rare branches are checked too.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{ASTNode, Engine, Expr, FnCallExpr, Position, Stmt};

use super::convert::way_named;
use super::errors::{missing_function, native_names, properties_of, unknown_property};
use super::program::{BELOW, Program};
use super::sandbox::Names;
use crate::pack::{Diagnostic, Named, Report, Rules, suggestion, unknown};

/// Calls that Rhai handles itself.
const KEYWORDS: [&str; 9] =
    ["print", "debug", "type_of", "Fn", "call", "curry", "is_shared", "is_def_fn", "is_def_var"];

/// Every function that a ruleset names, with the arguments that it gets.
pub fn hooks(rules: &Rules) -> Vec<(&Named, &'static [&'static str])> {
    let of_game = [&rules.hooks.validate, &rules.hooks.start, &rules.hooks.end_tick, &rules.hooks.overlay];
    let hud = rules.presentation.hud.iter().filter_map(|item| item.content.script());
    let mut hooks: Vec<(&Named, &[&str])> =
        of_game.into_iter().flatten().chain(hud).map(|hook| (hook, &["game"][..])).collect();
    for (_, kind) in rules.kinds.iter() {
        let own = [&kind.decide, &kind.on_press, &kind.pick_look].into_iter().flatten();
        hooks.extend(
            own.chain(kind.on_enter.iter().map(|reaction| &reaction.hook)).map(|hook| (hook, &["me", "game"][..])),
        );
        hooks.extend(kind.on_contact.iter().map(|reaction| (&reaction.hook, &["me", "other", "game"][..])));
    }
    hooks
}

pub fn lint(program: &Program, engine: &Engine, names: &Names, rules: &Rules) -> Report {
    let mut linter = Linter {
        program,
        engine,
        names,
        rules,
        natives: native_names(engine).into_iter().collect(),
        map_keys: BTreeSet::new(),
        mentioned: hooks(rules).into_iter().map(|(hook, _)| hook.name.clone()).collect(),
        called_below: BTreeSet::new(),
        layer: 0,
        budget: 40,
        report: Report::default(),
    };
    for visit in [Linter::gather, Linter::check] {
        for (layer, ast) in &program.files {
            linter.layer = *layer;
            ast.walk(&mut |path| {
                match path.last() {
                    Some(ASTNode::Expr(expr)) => visit(&mut linter, expr),
                    Some(ASTNode::Stmt(Stmt::FnCall(call, position))) => {
                        visit(&mut linter, &Expr::FnCall(call.clone(), *position))
                    }
                    Some(ASTNode::Stmt(Stmt::Switch(switch, _))) => linter.check_switch(&switch.0),
                    _ => {}
                }
                linter.budget > 0
            });
        }
    }
    linter.check_overrides();
    linter.report
}

struct Linter<'a> {
    program: &'a Program,
    engine: &'a Engine,
    names: &'a Names,
    rules: &'a Rules,
    natives: BTreeSet<String>,
    map_keys: BTreeSet<String>,
    /// Every word that could be the name of a function.
    mentioned: BTreeSet<String>,
    /// The functions that each layer calls through `super::`.
    called_below: BTreeSet<(usize, String)>,
    layer: usize,
    /// Suggestions are slow, so a file full of faults is given up on.
    budget: usize,
    report: Report,
}

impl Linter<'_> {
    fn gather(&mut self, expr: &Expr) {
        match expr {
            Expr::FnCall(call, _) if call.is_qualified() => {
                _ = self.called_below.insert((self.layer, call.name.to_string()))
            }
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => _ = self.mentioned.insert(call.name.to_string()),
            Expr::StringConstant(text, _) => _ = self.mentioned.insert(text.to_string()),
            Expr::Variable(variable, ..) => _ = self.mentioned.insert(variable.1.to_string()),
            Expr::Map(map, _) => self.map_keys.extend(map.0.iter().map(|(key, _)| key.name.to_string())),
            _ => {}
        }
    }

    fn check(&mut self, expr: &Expr) {
        match expr {
            Expr::FnCall(call, position) | Expr::MethodCall(call, position) => self.check_call(call, *position),
            Expr::Dot(dot, ..) => self.check_chain(&dot.lhs, &dot.rhs),
            Expr::Variable(variable, None, position) if variable.0.is_none() => {
                let name = variable.1.as_str();
                if name.len() > 1 && name == name.to_uppercase() && !self.names.constants.contains_key(name) {
                    let message = unknown("constant", name, self.names.constants.keys().map(String::as_str));
                    self.fault(*position, Diagnostic::warning(message));
                }
            }
            _ => {}
        }
    }

    fn check_call(&mut self, call: &FnCallExpr, position: Position) {
        let (name, functions) = (call.name.as_str(), &self.program.functions);
        if call.is_qualified() {
            let mut below = self
                .program
                .files
                .iter()
                .filter(|(layer, _)| *layer < self.layer)
                .flat_map(|(_, ast)| ast.iter_fn_def());
            if call.namespace.root().starts_with(BELOW) && !below.any(|function| function.name == name) {
                self.fault(
                    position,
                    Diagnostic::error(missing_function(&format!("{BELOW}::{name}"), self.engine, functions)),
                );
            }
            return;
        }
        if functions.arities(name).next().is_some() || KEYWORDS.contains(&name) || self.map_keys.contains(name) {
            return;
        }
        if call.op_token.is_none() && name.starts_with(char::is_alphabetic) && !self.natives.contains(name) {
            return self.fault(position, Diagnostic::error(missing_function(name, self.engine, functions)));
        }
        let literal = |argument: &Expr| {
            if let Expr::StringConstant(text, at) = argument { Some((text.clone(), *at)) } else { None }
        };
        let Some((text, at)) = call.args.iter().find_map(literal) else { return };
        let is_of_kind = || call.args.iter().any(|argument| last_property(argument) == Some("kind"));
        let verdict = match name {
            "has" | "is_a" | "is_next_to" | "first" | "benched" | "count" | "entity" | "entities" | "area" | "all" => {
                self.rules.kinds.group(&text).map(drop)
            }
            "create" | "scatter" | "fill" | "kind" => self.rules.kinds.named(&text).map(drop),
            "==" | "!=" if is_of_kind() && !self.map_keys.contains("kind") => self.rules.kinds.named(&text).map(drop),
            "emit" => self.rules.presentation.event(&text).map(drop),
            "pressed" | "holds" => self.rules.action(&text).map(drop),
            "kind_on" => self.rules.kinds.layer(&text).map(drop),
            "refuse_setting" => self.rules.setting(&text).map(drop),
            "act" | "start_timer" | "stop_timer" | "pause_timer" | "resume_timer" | "time_left" => {
                functions.arities(&text).next().map(drop).ok_or_else(|| unknown("hook", &text, functions.names()))
            }
            _ => Ok(()),
        };
        if let Err(message) = verdict {
            self.fault(at, Diagnostic::error(message));
        }
    }

    /// Going by the usual names of what is switched on. Other switches are checked when they run.
    fn check_switch(&mut self, subject: &Expr) {
        let Expr::FnCall(operator, position) = subject else { return };
        let property = operator.args.first().and_then(last_property).filter(|name| !self.map_keys.contains(*name));
        let check = |name: &str| match property {
            Some("kind") => self.rules.kinds.named(name).map(drop),
            Some("heading" | "pressed_way") => way_named(name).map(drop),
            _ => Ok(()),
        };
        if let Some((cause, case)) = self.program.functions.cases.misspelt(*position, check) {
            self.fault(case, Diagnostic::error(cause));
        }
    }

    /// Checks `game.x`, `me.x` and `settings.x`, going by the usual names.
    fn check_chain(&mut self, owner: &Expr, rest: &Expr) {
        let owner = match owner {
            Expr::Variable(variable, ..) if variable.1 == "game" => "Game",
            Expr::Variable(variable, ..) if variable.1 == "me" => "Entity",
            Expr::Property(property, _) if property.2 == "settings" => "Settings",
            _ => return,
        };
        let first = if let Expr::Dot(next, ..) | Expr::Index(next, ..) = rest { &next.lhs } else { rest };
        let Expr::Property(property, position) = first else { return };
        let name = property.2.as_str();
        if !self.natives.contains(&format!("get${name}")) && !self.map_keys.contains(name) {
            self.fault(*position, Diagnostic::error(unknown_property(name, owner, &properties_of(self.engine, owner))));
        }
    }

    /// Finds patch functions that replace nothing and that nothing calls, and those that silence another patch's.
    fn check_overrides(&mut self) {
        let mut below: BTreeMap<(&str, usize), usize> = BTreeMap::new();
        for (number, ast) in &self.program.files {
            let Some(layer) = self.rules.layers.get(*number) else { continue };
            for function in ast.iter_fn_def().filter(|function| !function.name.contains('$')) {
                let (name, count) = (function.name.as_str(), function.params.len());
                let replaced = below.insert((name, count), *number).map(|number| &self.rules.layers[number]);
                let lower = || below.iter().filter(|&(_, layer)| layer < number).map(|(key, _)| *key);
                let message = match replaced {
                    Some(other)
                        if other.is_patch
                            && layer.is_patch
                            && other.origin != layer.origin
                            && !self.called_below.contains(&(*number, name.to_owned())) =>
                    {
                        format!(
                            "{} and {} collide on `{name}`; call `super::{name}` to keep both",
                            other.origin, layer.origin
                        )
                    }
                    None if *number > 0 && self.budget > 0 => match lower().find(|&(other, _)| other == name) {
                        Some((_, other)) => {
                            format!("`{name}` overrides nothing: the one below has {other} parameters, not {count}")
                        }
                        None if self.mentioned.contains(name) => continue,
                        None => {
                            let hint = suggestion(name, lower().map(|(name, _)| name));
                            format!("`{name}` overrides nothing, and nothing calls it{hint}")
                        }
                    },
                    _ => continue,
                };
                self.budget = self.budget.saturating_sub(1);
                let span = self.program.functions.header(name, function.body.start_position());
                self.report.add(Diagnostic::warning(message).at(span.as_ref()));
            }
        }
    }

    fn fault(&mut self, position: Position, diagnostic: Diagnostic) {
        self.budget = self.budget.saturating_sub(1);
        self.report.add(diagnostic.at(self.program.functions.span(position).as_ref()));
    }
}

fn last_property(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Dot(dot, ..) => last_property(&dot.rhs),
        Expr::Property(property, _) => Some(&property.2),
        _ => None,
    }
}
