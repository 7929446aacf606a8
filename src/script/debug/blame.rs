//! Traces a script's error to the file that probably caused it, which is often a mod's and not the one that failed.

use std::cmp::Reverse;

use super::explain::ScriptFailure;
use crate::pack::Rules;
use crate::script::link::{Symbol, Symbols};
use crate::source::{Data, Diagnostic, Node};
use crate::world::{EntityKey, Value};

const MAX_SUSPECTS: usize = 3;

/// The function that the engine called.
#[derive(Clone, Copy)]
pub struct CalledFunction<'a> {
    pub function: &'a str,
    pub parameters: usize,
    pub me: Option<EntityKey>,
}

/// Adds the called function to the error's call chain, and uses its location if the error has none.
pub fn blame(failure: ScriptFailure, called: CalledFunction, symbols: &Symbols, rules: &Rules) -> Diagnostic {
    let ScriptFailure { diagnostic, unknown_name, mut calls } = failure;
    let span = symbols.place_of(called.function, called.parameters);
    let location = span.as_ref().map(|span| format!(" at {span}")).unwrap_or_default();
    let subject = called.me.map(|key| format!(" for {}", rules.show(&Value::Entity(key)))).unwrap_or_default();
    let has_location = diagnostic.span.is_some();
    let mut error =
        diagnostic.at(span.as_ref()).note(format!("in `{}`{location}, called by the engine{subject}", called.function));
    calls.push(called.function.to_owned());

    let is_in_script = |name: &String| error.span.as_ref().is_some_and(|span| span.line_text().contains(name));
    match unknown_name.filter(|name| !is_in_script(name)).and_then(|name| data_holding(&name, rules)) {
        Some(node) => {
            if let Some(used_at) = error.span.replace(node.span.clone()) {
                error.notes.insert(0, format!("a script used it at {used_at}"));
            }
            error
        }
        None => name_suspects(error, &calls, has_location, symbols),
    }
}

/// Finds the entry of a kind's `data` that holds the text `name`.
fn data_holding<'a>(name: &str, rules: &'a Rules) -> Option<&'a Node> {
    fn find<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
        match &node.data {
            Data::Text(text) if text == name => Some(node),
            Data::List(items) => items.iter().find_map(|item| find(item, name)),
            Data::Table(entries) => entries.iter().find_map(|(_, entry)| find(entry, name)),
            _ => None,
        }
    }

    let mut data = rules.kinds.iter().flat_map(|(_, kind)| kind.data.values());
    data.find_map(|node| find(node, name))
}

/// Adds a note of later layers' functions that the failing script may have called, and that have already returned.
fn name_suspects(error: Diagnostic, calls: &[String], has_location: bool, symbols: &Symbols) -> Diagnostic {
    let Some(source) = error.span.as_ref().map(|span| span.file.clone()) else { return error };
    let is_in_chain = |name: &str| calls.iter().any(|called| called == name);
    let Some(failing) = symbols.sources.layer_of(&source) else { return error };
    let mut later: Vec<&Symbol> = symbols
        .all()
        .filter(|symbol| symbol.arity.is_some() && !symbol.is_private && symbol.in_force().layer > failing)
        .filter(|symbol| !is_in_chain(&symbol.name))
        .filter(|symbol| !has_location || source.text.contains(&format!("{}(", symbol.name)))
        .collect();
    later.sort_by_key(|symbol| (Reverse(symbol.in_force().layer), &symbol.name));
    let describe = |symbol: &&Symbol| format!("`{}`{}", symbol.name, symbols.place_in_words(symbol.in_force()));
    let suspects: Vec<String> = later.iter().take(MAX_SUSPECTS).map(describe).collect();
    if suspects.is_empty() {
        return error;
    }
    error.note(format!("it may have called a later layer's {}", suspects.join(", ")))
}
