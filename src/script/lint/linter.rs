//! Checks each call, property and name in the scripts.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{ASTNode, BinaryExpr, Expr, FnCallExpr, Position, Stmt};

use super::call_graph::CallGraph;
use super::chains::Properties;
use super::copies::CopyCheck;
use super::inference::{Inference, agreed};
use super::needs::NeedsCheck;
use super::overrides;
use super::survey::Survey;
use crate::pack::{Rules, Setup, is_as_bundled};
use crate::script::api::{Form, NameRole};
use crate::script::explain::{Explainer, missing_below};
use crate::script::functions::BELOW;
use crate::script::hooks;
use crate::script::names::Names;
use crate::script::program::Program;
use crate::script::types::ScriptType;
use crate::source::{Diagnostic, LayerId, Report, Span, unknown};

/// Calls that Rhai handles itself.
const KEYWORDS: [&str; 9] =
    ["print", "debug", "type_of", "Fn", "call", "curry", "is_shared", "is_def_fn", "is_def_var"];
/// Suggestions are slow, so a file full of faults is given up on.
const MOST_FINDINGS: usize = 40;

pub fn lint(program: &Program, explainer: Explainer, names: &Names, setup: &Setup) -> Report {
    let survey = Survey::of(program, setup);
    let calls = CallGraph::of(program, &setup.rules);
    let mut linter = Linter {
        calls: &calls,
        idle: calls.idle(&setup.rules),
        program,
        explainer,
        names,
        rules: &setup.rules,
        survey: &survey,
        inference: Inference { api: explainer.api, functions: explainer.functions, survey: &survey },
        natives: explainer.natives(),
        layer: LayerId::default(),
        findings: Vec::new(),
    };
    for (layer, ast) in &program.files {
        linter.layer = *layer;
        ast.walk(&mut |path| {
            match path.last() {
                Some(ASTNode::Expr(expr)) => linter.check_expression(expr),
                Some(ASTNode::Stmt(statement)) => linter.check_statement(statement),
                _ => {}
            }
            linter.findings.len() < MOST_FINDINGS
        });
        let lost_changes =
            CopyCheck(Properties::new(explainer.api, &setup.rules, &survey.literal_keys)).lost_changes(ast);
        for lost in lost_changes.into_iter().take(MOST_FINDINGS.saturating_sub(linter.findings.len())) {
            linter.fault(lost.position, Diagnostic::warning(lost.message));
        }
    }
    let mut report = Report::default();
    report.extend(Report { diagnostics: linter.findings });
    overrides::check(program, &survey, &setup.rules, &mut report);
    NeedsCheck { program, explainer, names, survey: &survey, setup }.run(&mut report);
    report
}

struct Linter<'a> {
    program: &'a Program,
    explainer: Explainer<'a>,
    names: &'a Names,
    rules: &'a Rules,
    survey: &'a Survey,
    calls: &'a CallGraph,
    idle: BTreeSet<&'a str>,
    inference: Inference<'a>,
    natives: BTreeMap<String, BTreeSet<usize>>,
    layer: LayerId,
    findings: Vec<Diagnostic>,
}

impl Linter<'_> {
    fn check_statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::FnCall(call, position) => self.check_call(call, call.args.len(), *position),
            Stmt::Switch(switch, _) => self.check_switch(&switch.0),
            Stmt::Assignment(assignment) => self.check_assignment(&assignment.1),
            _ => {}
        }
    }

    fn check_expression(&mut self, expr: &Expr) {
        match expr {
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

    /// `arguments` counts the value that a method is called on, which a script's own functions get as `this`.
    fn check_call(&mut self, call: &FnCallExpr, arguments: usize, position: Position) {
        if call.is_qualified() {
            return self.check_call_below(call, position);
        }
        if call.op_token.is_some() || !call.name.starts_with(char::is_alphabetic) {
            return self.check_operands(call);
        }
        self.check_exists(call, arguments, position);
        for (parameter, argument) in (arguments - call.args.len()..).zip(&call.args) {
            let role =
                agreed(self.inference.called(call, arguments).map(|function| function.parameters[parameter].role));
            self.check_names(argument, role.flatten());
        }
    }

    fn check_exists(&mut self, call: &FnCallExpr, arguments: usize, position: Position) {
        let name = call.name.as_str();
        let functions = &self.program.functions;
        let counts = self.natives.get(name);
        if counts.is_some_and(|counts| counts.contains(&arguments))
            || functions.get(name, call.args.len()).is_some()
            || KEYWORDS.contains(&name)
            || self.survey.literal_keys.contains(name)
            || self.survey.tested_for.contains(name)
        {
            return;
        }
        let message = if counts.is_some() || functions.arities(name).next().is_some() {
            format!("`{name}` has the wrong number of arguments{}", self.explainer.spelling(name))
        } else {
            self.explainer.missing_function(name).0.message
        };
        self.fault(position, Diagnostic::error(message));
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

    fn check_operands(&mut self, call: &FnCallExpr) {
        let [left, right] = &call.args[..] else { return };
        if call.name == "==" || call.name == "!=" {
            self.check_names(right, self.role_beside(left));
            self.check_names(left, self.role_beside(right));
        } else {
            let role = agreed(self.inference.operators(call).map(|operator| operator.parameters[1].role));
            self.check_names(right, role.flatten());
        }
    }

    /// Switches on anything whose type does not show are checked when they run.
    fn check_switch(&mut self, subject: &Expr) {
        let Expr::FnCall(operator, position) = subject else { return };
        let Some(role) = operator.args.first().and_then(|subject| self.role_beside(subject)) else { return };
        let functions = &self.program.functions;
        if let Some((cause, case)) = functions.cases.misspelt(*position, |name| role.check(name, self.rules, functions))
        {
            self.fault(case, Diagnostic::error(cause.0.message));
        }
    }

    /// Checks `me.heading = "left"` and its like.
    fn check_assignment(&mut self, assignment: &BinaryExpr) {
        let Expr::Dot(dot, ..) = &assignment.lhs else { return };
        let Expr::Property(property, _) = &dot.rhs else { return };
        let owner = self.inference.type_of(&dot.lhs);
        let setter = self.explainer.api.named(Form::Setter, &property.2).find(|setter| setter.owner() == owner);
        self.check_names(&assignment.rhs, setter.and_then(|setter| setter.parameters[1].role));
    }

    /// Checks `game.x`, `me.x` and `settings.x`, going by the usual names.
    fn check_chain(&mut self, owner: &Expr, rest: &Expr) {
        let owner = match owner {
            Expr::Variable(..) => self.inference.type_of(owner),
            Expr::Property(property, _) if property.2 == "settings" => Some(ScriptType::Settings),
            _ => None,
        };
        let first = if let Expr::Dot(next, ..) | Expr::Index(next, ..) = rest { &next.lhs } else { rest };
        let (Some(owner), Expr::Property(property, position)) = (owner, first) else { return };
        let name = property.2.as_str();
        if !self.natives.contains_key(&format!("get${name}")) && !self.survey.literal_keys.contains(name) {
            self.fault(*position, Diagnostic::error(self.explainer.unknown_property(name, owner)));
        }
    }

    /// What text names when it is compared with this.
    fn role_beside(&self, expr: &Expr) -> Option<NameRole> {
        self.inference.type_of(expr).and_then(NameRole::of_values)
    }

    /// Checks the names that are written out in an argument.
    fn check_names(&mut self, argument: &Expr, role: Option<NameRole>) {
        match (argument, role) {
            _ if self.findings.len() >= MOST_FINDINGS => {}
            (Expr::StringConstant(name, position), Some(role)) => {
                if let Err(cause) = role.check(name, self.rules, &self.program.functions) {
                    self.fault(*position, Diagnostic::error(cause.0.message));
                }
            }
            (Expr::Array(items, _), Some(NameRole::Kinds)) => {
                items.iter().for_each(|item| self.check_names(item, role))
            }
            (Expr::Coalesce(choices, _), _) => choices.iter().for_each(|choice| self.check_names(choice, role)),
            (Expr::Stmt(block), _) => self.check_names_in_result(block.statements(), role),
            _ => {}
        }
    }

    /// Checks what a block gives, on each side of an `if`.
    fn check_names_in_result(&mut self, block: &[Stmt], role: Option<NameRole>) {
        match block.last() {
            Some(Stmt::Expr(result)) => self.check_names(result, role),
            Some(Stmt::If(choice, _)) => {
                self.check_names_in_result(choice.body.statements(), role);
                self.check_names_in_result(choice.branch.statements(), role);
            }
            _ => {}
        }
    }

    fn fault(&mut self, position: Position, diagnostic: Diagnostic) {
        let span = self.program.functions.span(position);
        // A bundled function may speak of what a mod has taken away, which is no fault once nothing calls it.
        let is_bundled = |span: &Span| is_as_bundled(&span.file);
        if !(self.idle.contains(self.calls.function_at(position)) && span.as_ref().is_some_and(is_bundled)) {
            self.findings.push(diagnostic.at(span.as_ref()));
        }
    }
}
