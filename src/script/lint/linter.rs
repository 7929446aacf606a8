//! Runs all lints, and checks each call, property and name in the scripts.

use std::collections::BTreeSet;

use rhai::{Expr, Position, Stmt};

use super::call_graph::{CallGraph, NamesInScripts};
use super::hovered::misplaced_read;
use super::needs::check_needs;
use super::overrides::check_overrides;
use crate::pack::{Setup, has_bundled_text};
use crate::script::api::{Form, NameRole};
use crate::script::debug::ErrorExplainer;
use crate::script::inference::{ScriptModel, TypeInference, ValueFlow, results_of, unanimous};
use crate::script::link::{Resolution, hooks};
use crate::script::syntax::{CallExpr, Chain, ChainLink, LocalVariable, Switch, Syntax, SyntaxNode, find_switches};
use crate::script::value::{MAX_FINDINGS, ScriptType};
use crate::source::{Diagnostic, Report, unknown_name};

pub fn lint(model: &ScriptModel, explainer: ErrorExplainer, setup: &Setup) -> Report {
    let optional_functions = &NamesInScripts::of(model.files).optional_functions;
    let calls = CallGraph::of(model);
    let (types, unused_functions) = (TypeInference::new(model), calls.unused(model.rules));
    // Rhai itself makes a map of a caught error, and of JSON.
    let makes_map = |node: SyntaxNode| {
        matches!(node.statement(), Some(Stmt::TryCatch(..)))
            || node.call().is_some_and(|call| call.name() == "parse_json")
    };
    let (flow, has_maps) = (ValueFlow::new(model), model.keys.has_maps || model.nodes().any(makes_map));
    let mut linter =
        Linter { model, types, flow, has_maps, explainer, optional_functions, unused_functions, findings: Vec::new() };
    for file in model.files {
        let switches = find_switches(&file.tree, &file.tokens);
        for node in file.tree.nodes() {
            if linter.findings.len() < MAX_FINDINGS {
                linter.check(node, &switches);
            }
        }
    }
    let mut report = Report::default();
    report.extend(Report { diagnostics: linter.findings });
    check_overrides(model, setup, &mut report);
    check_needs(model, setup, optional_functions, &mut report);
    report
}

struct Linter<'m, 'a> {
    model: &'m ScriptModel<'a>,
    types: TypeInference<'m, 'a>,
    flow: ValueFlow<'m, 'a>,
    /// Whether any value can be a map, which may have any property.
    has_maps: bool,
    explainer: ErrorExplainer<'m>,
    /// The functions that a script tests with `is_def_fn`, which may therefore be missing.
    optional_functions: &'m BTreeSet<&'a str>,
    unused_functions: BTreeSet<&'m str>,
    findings: Vec<Diagnostic>,
}

impl<'a> Linter<'_, 'a> {
    fn check(&mut self, node: SyntaxNode<'a>, switches: &[Switch]) {
        match (node.call(), node.statement()) {
            (Some(call), _) if call.is_super() => self.check_super_call(call, node),
            (Some(call), _) if call.is_operator() || !call.name().starts_with(char::is_alphabetic) => {
                self.check_operands(call, node);
            }
            (Some(call), _) => self.check_call(call, node),
            (_, Some(Stmt::Switch(..))) => self.check_switch(node, switches),
            (_, Some(Stmt::Assignment(_))) => _ = self.check_assignment(node),
            _ if let Some(chain) = Chain::at(node) => self.check_properties(&chain),
            _ if let Some(name) = node.variable_name() => self.check_constant(name, node),
            _ if let Some(text) = node.text() => self.check_template_string(text, node),
            _ => {}
        }
    }

    fn check_constant(&mut self, name: &str, node: SyntaxNode<'a>) {
        let symbols = self.model.symbols;
        let looks_constant = name.len() > 1 && name == name.to_uppercase();
        if looks_constant
            && self.model.bindings.variable(node).is_none()
            && matches!(symbols.resolve_constant(node.layer(), name), Resolution::Missing)
        {
            let of_scripts = symbols.all().filter(|symbol| symbol.arity.is_none()).map(|symbol| &symbol.name);
            let names = of_scripts.chain(&symbols.natives.constants).map(String::as_str);
            self.add(node, Diagnostic::warning(unknown_name("constant", name, names)));
        }
    }

    fn check_call(&mut self, call: CallExpr, node: SyntaxNode<'a>) {
        self.check_exists(call, node);
        if call.name() == "for_each" && self.model.is_native_call(node) {
            node.children().for_each(|argument| self.check_for_each(argument));
        }
        for (parameter, argument) in (usize::from(call.is_method)..).zip(node.children()) {
            let role = unanimous(self.model.declarations_at(node).map(|function| function.parameters[parameter].role));
            self.check_names(argument, role.flatten());
        }
    }

    /// Warns of `for_each(|item| ..)`. In most languages that parameter is the item, but in Rhai it is the index.
    fn check_for_each(&mut self, closure: SyntaxNode<'a>) {
        if let Syntax::Closure { parameters: [name], .. } = closure.syntax()
            && self.model.bindings.mentions(LocalVariable::This(closure)).is_empty()
        {
            let message = format!("in `for_each`, `{name}` is the index or key, and not the item; the item is `this`");
            self.add(closure, Diagnostic::warning(message));
        }
    }

    fn check_exists(&mut self, call: CallExpr, node: SyntaxNode<'a>) {
        let (name, layer, symbols) = (call.name(), node.layer(), self.model.symbols);
        if !matches!(symbols.resolve_call(layer, call), Resolution::Missing)
            || self.model.keys.is_in_a_script(name)
            || self.optional_functions.contains(name)
        {
            return;
        }
        let exists = symbols.natives.functions.contains_key(name) || !symbols.overloads(layer, name).is_empty();
        let message = if exists {
            format!("`{name}` has the wrong number of arguments{}", self.explainer.usage_hint(name, layer))
        } else {
            self.explainer.missing_function(name, layer).0.message
        };
        self.add(node, Diagnostic::error(message));
    }

    fn check_super_call(&mut self, call: CallExpr, node: SyntaxNode<'a>) {
        let is_optional = hooks::optional_below(self.model.rules).any(|(name, _)| name == call.name());
        if !is_optional && self.model.symbols.below(node.layer(), call.name(), call.argument_count()).is_none() {
            self.add(node, Diagnostic::error(self.explainer.missing_super_function(call.name(), node.layer())));
        }
    }

    fn check_operands(&mut self, call: CallExpr, node: SyntaxNode<'a>) {
        let Some((left, right)) = node.child(0).zip(node.child(1)) else { return };
        if matches!(call.name(), "==" | "!=") {
            self.check_names(right, self.role_when_compared_with(left));
            self.check_names(left, self.role_when_compared_with(right));
        } else {
            let role = unanimous(self.types.operators(node).map(|operator| operator.parameters[1].role));
            self.check_names(right, role.flatten());
        }
    }

    /// Checks the string cases of a `switch`. If the subject's type is unknown, they are checked at run time.
    fn check_switch(&mut self, node: SyntaxNode<'a>, switches: &[Switch]) {
        let Some(role) = node.child(0).and_then(|subject| self.role_when_compared_with(subject)) else { return };
        let switch = switches.iter().filter(|switch| switch.keyword == node.position());
        let check_case = |(name, case): &(String, _)| Some((role.check(name, self.model.rules).err()?, *case));
        if let Some((cause, case)) = switch.flat_map(|switch| &switch.names).find_map(check_case) {
            self.add_at(node, case, Diagnostic::error(cause.0.message));
        }
    }

    /// Checks a name that is assigned to a property, as in `me.heading = "left"`.
    fn check_assignment(&mut self, assignment: SyntaxNode<'a>) -> Option<()> {
        let target = Chain::at(assignment.child(0)?)?;
        let ChainLink::Property(name, _) = target.links.last()? else { return None };
        let owner = *self.types.receiver_types(&target).last()?;
        let setter = self.model.api.named(Form::Setter, name).find(|setter| setter.owner() == owner)?;
        self.check_names(assignment.child(1)?, setter.parameters[1].role);
        Some(())
    }

    fn check_properties(&mut self, chain: &Chain<'a>) {
        for (index, (link, evident)) in chain.links.iter().zip(self.types.receiver_types(chain)).enumerate() {
            let &ChainLink::Property(name, node) = link else { continue };
            if (evident, name) == (Some(ScriptType::Game), "hovered")
                && let Some(error) = misplaced_read(node, self.model)
            {
                self.add(node, error);
            }
            let owner = match evident {
                Some(owner) if owner.is_built_in() || self.model.api.has_property(owner, name) => continue,
                // The type may be evident only from a name such as `me`, which a script can also give to a map.
                Some(owner) if !self.model.keys.is_in_a_script(name) => Some(owner),
                _ => self.possible_owner_without(name, chain, index),
            };
            let Some(owner) = owner else { continue };
            let error = Diagnostic::error(self.explainer.unknown_property(name, owner));
            let is_undeclared = owner == ScriptType::Entity && !self.model.symbols.natives.has_property(name);
            self.add(node, if is_undeclared { error.note(format!("no kind declares `{name}`")) } else { error });
            return;
        }
    }

    /// A type that the receiver of a chain's link may have, if none of the types that it may have has the property.
    fn possible_owner_without(&self, name: &str, chain: &Chain<'a>, index: usize) -> Option<ScriptType> {
        let exists = self.model.symbols.natives.has_property(name);
        let may_have_it = |owner: ScriptType| match owner {
            ScriptType::Map => true,
            ScriptType::Any => exists || self.has_maps,
            ScriptType::Nothing => false,
            _ if owner.is_built_in() => exists,
            _ => self.model.api.has_property(owner, name),
        };
        let owners = Vec::from_iter(self.flow.receiver_of(chain, index).outermost());
        if owners.iter().copied().any(may_have_it) {
            return None;
        }
        let is_unknown = owners.contains(&ScriptType::Any) || owners.is_empty() && !exists && !self.has_maps;
        let handle = owners.iter().copied().find(|owner| !owner.is_built_in());
        if owners.contains(&ScriptType::Entity) || is_unknown && handle.is_none() {
            Some(ScriptType::Entity)
        } else {
            handle
        }
    }

    fn check_template_string(&mut self, text: &str, node: SyntaxNode<'a>) {
        let is_between_backticks = || {
            matches!(node.parent().and_then(SyntaxNode::expr), Some(Expr::InterpolatedString(..)))
                || self.model.span(node).is_some_and(|span| span.text() == "`")
        };
        if !text.contains("\\n") || !is_between_backticks() {
            return;
        }
        let message = r#"between backticks, `\n` is two characters and not a line break; write `${"\n"}` for one"#;
        let escape = self.model.span(node).and_then(|span| {
            let rest = &span.file.text[span.range.start..];
            Some(span.file.span_of(&rest[rest.find("\\n")?..][..2]))
        });
        self.add(node, Diagnostic::warning(message).or_span(escape.as_ref()));
    }

    /// What a string must name, such as a kind or a way, when it is compared with this node.
    fn role_when_compared_with(&self, node: SyntaxNode<'a>) -> Option<NameRole> {
        self.types.type_of(node).and_then(NameRole::for_comparison_with)
    }

    /// Checks that the string literals in an argument name something of `role`, also in each branch of an `if`.
    fn check_names(&mut self, argument: SyntaxNode<'a>, role: Option<NameRole>) {
        let Some(role) = role else { return };
        for value in results_of(argument) {
            if self.findings.len() >= MAX_FINDINGS {
                return;
            }
            if let Some(cause) = value.text().and_then(|name| self.name_error(name, role, value)) {
                self.add(value, Diagnostic::error(cause));
            } else if role == NameRole::Kinds && matches!(value.expr(), Some(Expr::Array(..))) {
                value.children().for_each(|item| self.check_names(item, Some(role)));
            }
        }
    }

    fn name_error(&self, name: &str, role: NameRole, node: SyntaxNode<'a>) -> Option<String> {
        if role == NameRole::Hook && self.model.symbols_at(node).is_empty() {
            let symbols = self.model.symbols;
            let unknown_hook = || unknown_name("hook", name, symbols.function_names(node.layer()));
            return Some(symbols.privacy_error(node.layer(), name).unwrap_or_else(unknown_hook));
        }
        role.check(name, self.model.rules).err().map(|cause| cause.0.message)
    }

    fn add(&mut self, node: SyntaxNode, diagnostic: Diagnostic) {
        self.add_at(node, node.position(), diagnostic);
    }

    fn add_at(&mut self, node: SyntaxNode, position: Position, diagnostic: Diagnostic) {
        let span = self.model.symbols.sources.written_span(position);
        // A bundled function may refer to something that a mod has removed. That is harmless if nothing calls it.
        let is_unused = node.function().is_some_and(|function| self.unused_functions.contains(function.name()));
        if !(is_unused && span.as_ref().is_some_and(|span| has_bundled_text(&span.file))) {
            self.findings.push(diagnostic.or_span(span.as_ref()));
        }
    }
}
