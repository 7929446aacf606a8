//! Leads from where a script failed to the file that is likely at fault, which is often a mod's and not the game's.

use super::program::Functions;
use crate::pack::{Data, Diagnostic, Node, Rules};
use crate::world::{EntityKey, Value};

const MOST_SUSPECTS: usize = 3;

/// The function that the engine called.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub function: &'a str,
    pub parameters: usize,
    pub me: Option<EntityKey>,
}

/// Ends the call chain with the entry function, whose place stands in for a missing one.
pub fn blame(error: Diagnostic, entry: Entry, functions: &Functions, rules: &Rules) -> Diagnostic {
    let span = functions.place(entry.function, entry.parameters);
    let place = span.as_ref().map(|span| format!(" at {span}")).unwrap_or_default();
    let subject = entry.me.map(|key| format!(" for {}", rules.show(&Value::Entity(key)))).unwrap_or_default();
    let has_own_place = error.span.is_some();
    let error = error.at(span.as_ref()).note(format!("in `{}`{place}, called by the engine{subject}", entry.function));
    match misspelt_data(&error, rules) {
        Some(node) => {
            let met = error.span.iter().map(|span| format!("a script used it at {span}"));
            Diagnostic { span: Some(node.span.clone()), notes: met.chain(error.notes.clone()).collect(), ..error }
        }
        None => name_suspects(error, has_own_place, functions),
    }
}

/// The entry of a kind's `data` that holds the name which the error calls unknown.
fn misspelt_data<'a>(error: &Diagnostic, rules: &'a Rules) -> Option<&'a Node> {
    fn find<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
        match &node.data {
            Data::Text(text) if text == name => Some(node),
            Data::List(items) => items.iter().find_map(|item| find(item, name)),
            Data::Table(entries) => entries.iter().find_map(|(_, entry)| find(entry, name)),
            _ => None,
        }
    }
    let name = error.message.strip_prefix("unknown ")?.split('`').nth(1)?;
    let is_in_script = error.span.as_ref().is_some_and(|span| span.line_text().contains(name));
    let mut data = rules.kinds.iter().flat_map(|(_, kind)| kind.data.values());
    data.find_map(|node| find(node, name)).filter(|_| !is_in_script)
}

/// Names later layers' functions that the failing script may have called, since they are no longer in the call chain.
fn name_suspects(error: Diagnostic, has_own_place: bool, functions: &Functions) -> Diagnostic {
    let Some(source) = error.span.as_ref().map(|span| span.source.clone()) else { return error };
    let is_named = |name: &str| error.notes.iter().any(|note| note.starts_with(&format!("in `{name}`")));
    let suspects: Vec<String> = functions
        .above(&source)
        .filter(|(name, _)| !is_named(name) && (!has_own_place || source.text.contains(&format!("{name}("))))
        .filter_map(|(name, function)| Some(format!("`{name}` at {}", functions.header(name, function.position)?)))
        .take(MOST_SUSPECTS)
        .collect();
    if suspects.is_empty() {
        return error;
    }
    error.note(format!("it may have called a later layer's {}", suspects.join(", ")))
}
