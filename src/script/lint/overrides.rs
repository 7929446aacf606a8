//! Finds a layer's functions and constants that replace nothing and are never used, or that silence another mod's.

use std::collections::BTreeMap;

use rhai::{Position, Stmt};

use super::survey::Survey;
use crate::pack::{Layer, Rules};
use crate::script::functions::{Functions, is_closure};
use crate::script::hooks::GameHook;
use crate::script::program::Program;
use crate::source::{Diagnostic, LayerId, Report, nearest, suggestion};

/// Suggestions are slow, so a file full of faults is given up on.
const MOST_FINDINGS: usize = 40;
/// Higher than for a suggestion, since a function that is this like a hook is an error.
const SLIP_LIKENESS: f64 = 0.75;

struct Definition<'a> {
    name: &'a str,
    /// `None` for a constant.
    parameters: Option<usize>,
    position: Position,
    layer: LayerId,
    /// The mod that it comes from, unless it is the ruleset's own.
    author: Option<&'a str>,
}

pub fn check(program: &Program, survey: &Survey, rules: &Rules, report: &mut Report) {
    let mut earlier = BTreeMap::new();
    let mut found = 0;
    for definition in definitions(program, rules) {
        let finding = match earlier.get(&(definition.name, definition.parameters)) {
            Some(replaced) => collision(&definition, replaced, survey, rules),
            None => miss(&definition, earlier.values().filter(|other| other.layer < definition.layer), survey),
        };
        if let Some(finding) = finding {
            let span = match definition.parameters {
                Some(_) => program.functions.header(definition.name, definition.position),
                None => program.functions.span(definition.position),
            };
            report.add(finding.at(span.as_ref()));
            found += 1;
        }
        if found == MOST_FINDINGS {
            return;
        }
        earlier.insert((definition.name, definition.parameters), definition);
    }
}

/// Lowest first, and without a bot's.
fn definitions<'a>(program: &'a Program, rules: &'a Rules) -> Vec<Definition<'a>> {
    let mut all = Vec::new();
    for &(layer, ref ast) in program.files.iter().filter(|(layer, _)| *layer < rules.layers.len()) {
        let author = |start, end| author(&rules.layers[layer], &program.functions, start, end);
        for function in ast.iter_fn_def().filter(|function| !is_closure(&function.name)) {
            let position = function.body.start_position();
            let end = function.body.end_position();
            let parameters = Some(function.params.len());
            all.push(Definition { name: &function.name, parameters, position, layer, author: author(position, end) });
        }
        for statement in ast.statements() {
            let Stmt::Var(variable, _, position) = statement else { continue };
            let name = &variable.0.name;
            let position = *position;
            all.push(Definition { name, parameters: None, position, layer, author: author(position, position) });
        }
    }
    all
}

/// In a file that a mod replaced whole, only the lines that differ from the original are the mod's.
fn author<'a>(layer: &'a Layer, functions: &Functions, start: Position, end: Position) -> Option<&'a str> {
    if layer.is_patch {
        return Some(&layer.origin);
    }
    if layer.replacements.is_empty() {
        return None;
    }
    let start = functions.span(start)?;
    let replacement = layer.replacement_by(&start.file)?;
    let text = start.file.text.get(start.range.start..functions.span(end)?.line_range().end)?;
    if replacement.original.text.contains(text) { None } else { Some(&replacement.origin) }
}

fn collision(definition: &Definition, replaced: &Definition, survey: &Survey, rules: &Rules) -> Option<Diagnostic> {
    let name = definition.name;
    let layer = &rules.layers[definition.layer];
    let loser = replaced.author?;
    // A game that extends the patched one can silence a mod too.
    let winner = definition.author.map_or_else(|| format!("`{}`", layer.ruleset), str::to_owned);
    let advice = match definition.parameters {
        Some(_) => format!("call `super::{name}` to keep both"),
        None => "the later value counts for both".to_owned(),
    };
    let is_meant = loser == winner
        || !layer.is_stranger_to(loser)
        || survey.called_below.contains(&(definition.layer, name.to_owned()));
    if is_meant {
        return None;
    }
    Some(Diagnostic::warning(format!("{loser} and {winner} collide on `{name}`; {advice}")))
}

fn miss<'a>(
    definition: &Definition,
    lower: impl Iterator<Item = &'a Definition<'a>> + Clone,
    survey: &Survey,
) -> Option<Diagnostic> {
    let name = definition.name;
    let is_function = definition.parameters.is_some();
    let lower = lower.filter(|other| other.parameters.is_some() == is_function);
    let namesake = lower.clone().find(|other| other.name == name).and_then(|other| other.parameters);
    if let Some((theirs, own)) = namesake.zip(definition.parameters) {
        let message = format!("`{name}` overrides nothing: the one below has {theirs} parameters, not {own}");
        return Some(Diagnostic::warning(message));
    }
    if survey.mentioned.contains(name) {
        return None;
    }
    let is_slip = |&(_, likeness): &(&str, f64)| likeness >= SLIP_LIKENESS && definition.parameters == Some(1);
    if let Some((hook, _)) = nearest(name, GameHook::NAMES).filter(is_slip) {
        return Some(Diagnostic::error(format!("nothing calls `{name}`; did you mean `{hook}`?")));
    }
    // A game's own scripts may offer helpers to its bots and mods.
    if definition.layer == LayerId::default() {
        return None;
    }
    let verb = if is_function { "calls" } else { "uses" };
    let hint = suggestion(name, lower.map(|other| other.name));
    Some(Diagnostic::warning(format!("`{name}` overrides nothing, and nothing {verb} it{hint}")))
}
