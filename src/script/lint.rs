//! Finds misspelt names without running anything, so that rare branches are checked too.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{ASTNode, Engine, Expr, FnCallExpr, Position, Stmt};

use super::convert::way_named;
use super::errors::{missing_below, missing_function, natives, spelling, unknown_property};
use super::hooks::{self, GameHook};
use super::overrides::{self, Usage};
use super::program::{BELOW, Program};
use super::sandbox::Names;
use crate::pack::{Diagnostic, Report, Rules, Setup, unknown, words_used_elsewhere};

/// Calls that Rhai handles itself.
const KEYWORDS: [&str; 9] =
    ["print", "debug", "type_of", "Fn", "call", "curry", "is_shared", "is_def_fn", "is_def_var"];

pub fn lint(program: &Program, engine: &Engine, names: &Names, setup: &Setup) -> Report {
    let rules = &*setup.rules;
    let named = hooks::named_by(rules).into_iter().map(|(hook, _)| hook.name.clone());
    let mut linter = Linter {
        program,
        engine,
        names,
        rules,
        natives: natives(engine),
        map_keys: BTreeSet::new(),
        tested_for: BTreeSet::new(),
        usage: Usage { mentioned: named.chain(GameHook::NAMES.map(str::to_owned)).collect(), ..Usage::default() },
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
    linter.usage.mentioned.extend(words_used_elsewhere(&setup.files, rules));
    overrides::check(program, &linter.usage, rules, &mut linter.report);
    linter.report
}

struct Linter<'a> {
    program: &'a Program,
    engine: &'a Engine,
    names: &'a Names,
    rules: &'a Rules,
    natives: BTreeMap<String, BTreeSet<usize>>,
    map_keys: BTreeSet<String>,
    /// Functions that a script asks `is_def_fn` about, and so knows may be missing.
    tested_for: BTreeSet<String>,
    usage: Usage,
    layer: usize,
    /// Suggestions are slow, so a file full of faults is given up on.
    budget: usize,
    report: Report,
}

impl Linter<'_> {
    fn gather(&mut self, expr: &Expr) {
        match expr {
            Expr::FnCall(call, _) if call.is_qualified() => {
                _ = self.usage.called_below.insert((self.layer, call.name.to_string()))
            }
            Expr::FnCall(call, _) if call.name == "is_def_fn" => {
                self.tested_for.extend(call.args.first().and_then(literal).map(|(name, _)| name.to_string()))
            }
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => _ = self.usage.mentioned.insert(call.name.to_string()),
            Expr::StringConstant(text, _) => _ = self.usage.mentioned.insert(text.to_string()),
            Expr::Variable(variable, ..) => _ = self.usage.mentioned.insert(variable.1.to_string()),
            Expr::Map(map, _) => self.map_keys.extend(map.0.iter().map(|(key, _)| key.name.to_string())),
            _ => {}
        }
    }

    fn check(&mut self, expr: &Expr) {
        match expr {
            Expr::FnCall(call, position) if call.is_qualified() => self.check_call_below(call, *position),
            Expr::FnCall(call, position) => self.check_call(call, call.args.len(), *position),
            Expr::MethodCall(call, position) => self.check_call(call, call.args.len() + 1, *position),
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

    fn check_call_below(&mut self, call: &FnCallExpr, position: Position) {
        let lower = self.program.files.iter().filter(|(layer, _)| *layer < self.layer);
        let defined = lower.flat_map(|(_, ast)| ast.iter_fn_def()).map(|function| function.name.as_str());
        let is_there =
            defined.chain(hooks::optional_below(self.rules).map(|(name, _)| name)).any(|name| name == call.name);
        if call.namespace.root().starts_with(BELOW) && !is_there {
            self.fault(position, Diagnostic::error(missing_below(&call.name)));
        }
    }

    /// `native_arguments` counts the value that a method is called on, which a script's own functions get as `this`.
    fn check_call(&mut self, call: &FnCallExpr, native_arguments: usize, position: Position) {
        let (name, functions) = (call.name.as_str(), &self.program.functions);
        if functions.get(name, call.args.len()).is_some()
            || KEYWORDS.contains(&name)
            || self.map_keys.contains(name)
            || self.tested_for.contains(name)
        {
            return;
        }
        let counts = self.natives.get(name);
        let is_named = call.op_token.is_none() && name.starts_with(char::is_alphabetic);
        if is_named && !counts.is_some_and(|counts| counts.contains(&native_arguments)) {
            let message = match counts.is_some() || functions.arities(name).next().is_some() {
                true => format!("`{name}` has the wrong number of arguments{}", spelling(name, functions)),
                false => missing_function(name, self.engine, functions),
            };
            return self.fault(position, Diagnostic::error(message));
        }
        let Some((text, at)) = call.args.iter().find_map(literal) else { return };
        let is_of_kind = || call.args.iter().any(|argument| last_property(argument) == Some("kind"));
        let verdict = match name {
            "has" | "is_a" | "is_next_to" | "first" | "benched" | "count" | "entity" | "entities" | "area" | "all" => {
                self.rules.kinds.group(text).map(drop)
            }
            "create" | "scatter" | "fill" | "kind" => self.rules.kinds.named(text).map(drop),
            "==" | "!=" if is_of_kind() && !self.map_keys.contains("kind") => self.rules.kinds.named(text).map(drop),
            "emit" => self.rules.presentation.event(text).map(drop),
            "pressed" | "holds" => self.rules.action(text).map(drop),
            "kind_on" => self.rules.kinds.layer(text).map(drop),
            "refuse_setting" => self.rules.setting(text).map(drop),
            "act" | "start_timer" | "stop_timer" | "pause_timer" | "resume_timer" | "time_left" => {
                functions.arities(text).next().map(drop).ok_or_else(|| unknown("hook", text, functions.names()))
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
        if !self.natives.contains_key(&format!("get${name}")) && !self.map_keys.contains(name) {
            self.fault(*position, Diagnostic::error(unknown_property(name, owner, self.engine)));
        }
    }

    fn fault(&mut self, position: Position, diagnostic: Diagnostic) {
        self.budget = self.budget.saturating_sub(1);
        self.report.add(diagnostic.at(self.program.functions.span(position).as_ref()));
    }
}

fn literal(expr: &Expr) -> Option<(&str, Position)> {
    if let Expr::StringConstant(text, at) = expr { Some((text, *at)) } else { None }
}

fn last_property(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Dot(dot, ..) => last_property(&dot.rhs),
        Expr::Property(property, _) => Some(&property.2),
        _ => None,
    }
}
