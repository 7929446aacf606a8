//! Rewords Rhai's type errors, which name Rust's types, in the terms of the manual.

use crate::script::value::{ScriptType, describe_type};

/// The methods of a map that take a key. `key in map` calls `contains`.
const KEY_METHODS: [&str; 4] = ["contains", "get", "set", "remove"];

/// The message for a value of the wrong type. `line` is the text of the script's line that failed.
pub fn wrong_type(expected: &str, found: &str, line: &str) -> String {
    // Rhai requires text only for a map's key and for the arguments of these functions.
    let takes_a_name = line.contains("Fn(") || line.contains("is_def_");
    if ScriptType::named(expected) == Some(ScriptType::Text) && !takes_a_name {
        return wrong_key(found);
    }
    format!("expected {}, found {}", describe_type(expected), describe_type(found))
}

pub fn wrong_result(expected: &str, found: &str) -> String {
    format!("expected the function to return {}, found {}", describe_type(expected), describe_type(found))
}

/// The message for `[..]` on a type that has no index. Rhai's `signature` is like `Cell [i64]`.
pub fn wrong_index(signature: &str) -> String {
    let owner = signature.split(" [").next().unwrap_or_default();
    format!("`[..]` cannot be used on {}", describe_type(owner))
}

/// Rewords Rhai's "elements of TYPE cannot be sorted".
pub fn unsortable(text: &str) -> String {
    let name = text.trim_start_matches("elements of ").trim_end_matches(" cannot be sorted");
    let items = if name == "different types" { "items of different types" } else { describe_type(name) };
    format!("cannot compare {items}; give `sort` a function that compares two items")
}

/// The message for a call that no function matches. `types` are Rhai's names for the arguments' types.
pub fn wrong_arguments(function: &str, types: &[&str]) -> String {
    let described: Vec<&str> = types.iter().map(|name| describe_type(name)).collect();
    match &described[..] {
        [] => format!("`{function}` cannot be used without arguments"),
        ["()", other] if ["+", "-", "*", "/"].contains(&function) => {
            let hint = "is that a key that a map lacks, or an unset variable?";
            format!("`{function}` cannot be used with () and {other}; {hint}")
        }
        [only] => format!("`{function}` cannot be used with {only}"),
        [others @ .., last] => format!("`{function}` cannot be used with {} and {last}", others.join(", ")),
    }
}

/// The message for a map's method that was given a key other than text, or `None` if that is not the error.
pub fn wrong_key_argument(function: &str, types: &[&str]) -> Option<String> {
    let [owner, key, ..] = types else { return None };
    let takes_key = KEY_METHODS.contains(&function) && ScriptType::named(owner) == Some(ScriptType::Map);
    if takes_key && ScriptType::named(key) != Some(ScriptType::Text) { Some(wrong_key(key)) } else { None }
}

fn wrong_key(found: &str) -> String {
    let advice = match ScriptType::named(found) {
        Some(ScriptType::Cell) => "for a set of cells use an area, such as `game.area(cells)`, or else write",
        _ => "write",
    };
    format!("a map's key is text, not {}; {advice} `to_string(key)`", describe_type(found))
}
