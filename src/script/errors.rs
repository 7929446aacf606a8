//! Rhai's errors as diagnostics, with the right file and a suggestion where there is one.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{Engine, EvalAltResult, ParseError, ParseErrorType};

use super::DEFINITIONS;
use super::meter::{Limit, Meter};
use super::program::{BELOW, Functions};
use super::sandbox::DISABLED;
use crate::limits;
use crate::pack::{Diagnostic, suggestion, unknown};

const MOST_FRAMES: usize = 12;

pub fn syntax(error: &ParseError, functions: &Functions) -> Diagnostic {
    let span = functions.span(error.position());
    let here = span.as_ref().map_or("", |span| &span.source.text[span.range.start..]);
    let word = here.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    let message = match (error.err_type(), DISABLED.iter().find(|(keyword, _)| *keyword == word)) {
        (_, Some((keyword, advice))) => format!("`{keyword}` is not available: {advice}"),
        (ParseErrorType::ExprTooDeep, _) => format!("past the expression depth limit of {}", limits::EXPRESSION_DEPTH),
        (ParseErrorType::LiteralTooLarge(what, limit), _) => format!("{what} is past the limit of {limit}"),
        (ParseErrorType::AssignmentToInvalidLHS(_), _) => {
            "syntax error: this cannot be assigned to; put the entity in a variable first, as in `let it = game.first(..); it.x = 1;`".into()
        }
        (other, _) => format!("syntax error: {other}"),
    };
    Diagnostic::error(message).at(span.as_ref())
}

/// What came of running a script. A tripped limit outranks whatever the script made of it.
pub fn outcome<T>(
    ran: Result<Result<T, Box<EvalAltResult>>, String>,
    meter: &Meter,
    engine: &Engine,
    functions: &Functions,
) -> Result<T, Diagnostic> {
    match (meter.tripped(), ran) {
        // Where the tick's allowance runs out says nothing, and would depend on whether decisions are reused.
        (Some(limit), Ok(Err(error))) if limit != Limit::TickOperations && !error.is_system_exception() => {
            Err(Diagnostic { message: limit.message(), ..explain(&error, engine, functions) })
        }
        (Some(limit), _) => Err(Diagnostic::error(limit.message())),
        (None, Ok(result)) => result.map_err(|error| explain(&error, engine, functions)),
        (None, Err(cause)) => Err(Diagnostic::error(format!("a built-in function failed: {cause}"))),
    }
}

fn explain(mut error: &EvalAltResult, engine: &Engine, functions: &Functions) -> Diagnostic {
    let mut calls = Vec::new();
    while let EvalAltResult::ErrorInFunctionCall(name, _, inner, position) = error {
        calls.push((name, *position));
        error = inner;
    }
    let mut positions = std::iter::once(error.position()).chain(calls.iter().rev().map(|&(_, position)| position));
    let span = positions.find_map(|position| functions.span(position));
    let mut diagnostic = Diagnostic::error(message(error, engine, functions)).at(span.as_ref());
    for (name, position) in calls.into_iter().rev().take(MOST_FRAMES) {
        let name = if name.contains('$') { "a closure".to_owned() } else { format!("`{name}`") };
        let place = functions.span(position).map(|span| format!(", called at {span}")).unwrap_or_default();
        diagnostic.notes.push(format!("in {name}{place}"));
    }
    diagnostic
}

fn message(error: &EvalAltResult, engine: &Engine, functions: &Functions) -> String {
    match error {
        EvalAltResult::ErrorRuntime(value, _) if value.is_string() || value.is_int() => value.to_string(),
        EvalAltResult::ErrorRuntime(..) => "the script threw an error".to_owned(),
        EvalAltResult::ErrorStackOverflow(_) => format!("past the call depth limit of {}", limits::CALL_DEPTH),
        EvalAltResult::ErrorTooManyVariables(_) => format!("past the limit of {} variables", limits::SCRIPT_VARIABLES),
        EvalAltResult::ErrorDataTooLarge(what, _) => match what.to_lowercase() {
            what if what.contains("string") => format!("past the string size limit of {} bytes", limits::STRING_BYTES),
            what if what.contains("map") => format!("past the map size limit of {} entries", limits::MAP_ENTRIES),
            _ => format!("past the array size limit of {} items", limits::ARRAY_ITEMS),
        },
        EvalAltResult::ErrorVariableNotFound(name, _) => format!("unknown variable or constant `{name}`"),
        EvalAltResult::ErrorPropertyNotFound(name, _) => format!("this map has no property `{name}`"),
        EvalAltResult::ErrorFunctionNotFound(text, _) if text.ends_with("cannot be sorted") => text.clone(),
        EvalAltResult::ErrorFunctionNotFound(signature, _) => missing_function(signature, engine, functions),
        EvalAltResult::ErrorDotExpr(text, _)
            if text.contains("is not registered") || text.starts_with("No writable") =>
        {
            missing_property(text, engine)
        }
        EvalAltResult::ErrorDataRace(name, _) => {
            format!("{name} is captured by a closure while its own method runs; copy it to a new variable first")
        }
        other => other.to_string().split(" (line ").next().unwrap_or_default().to_owned(),
    }
}

/// All native functions, with the numbers of parameters that each can have. Properties are `get$name` and `set$name`.
pub fn natives(engine: &Engine) -> BTreeMap<String, BTreeSet<usize>> {
    let native = |function: rhai::FuncInfo| {
        function.script.is_none().then(|| (function.metadata.name.to_string(), function.metadata.num_params))
    };
    let mut natives: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (name, count) in engine.collect_fn_metadata(None, native, true) {
        natives.entry(name).or_default().insert(count);
    }
    natives
}

/// "; it is written `game.win(reason)`", for the API's functions and the scripts' own.
pub fn spelling(name: &str, functions: &Functions) -> String {
    let opening = format!("{name}(");
    let parameters = |header: &str| -> Option<Vec<String>> {
        let (list, _) = header.strip_prefix(&opening)?.split_once(')')?;
        Some(list.split(',').map(|parameter| parameter.trim().to_owned()).collect())
    };
    let of_api = DEFINITIONS.lines().filter_map(|line| parameters(line.strip_prefix("fn ")?));
    let places = functions.arities(name).filter_map(|count| functions.place(name, count));
    let of_scripts = places.filter_map(|place| parameters(&place.source.text[place.range.start..]));
    let spell = |parameters: Vec<String>| {
        let is_method = parameters[0].split_once(": ").is_some_and(|(_, owner)| super::api::type_id(owner).is_some());
        let names: Vec<&str> = parameters.iter().filter_map(|parameter| parameter.split(':').next()).collect();
        match is_method {
            true => format!("`{}.{name}({})`", names[0], names[1..].join(", ")),
            false => format!("`{name}({})`", names.join(", ")),
        }
    };
    let forms: Vec<String> = of_scripts.chain(of_api).map(spell).collect();
    if forms.is_empty() { String::new() } else { format!("; it is written {}", forms.join(" or ")) }
}

pub fn missing_below(name: &str) -> String {
    format!("`super::{name}` finds no function `{name}` with these arguments in a layer below")
}

pub fn missing_function(signature: &str, engine: &Engine, functions: &Functions) -> String {
    let (name, arguments) = signature.split_once(" (").unwrap_or((signature, ")"));
    let arguments = arguments.replace("&str | ImmutableString | String", "string");
    if let Some((_, name)) = name.strip_prefix(BELOW).and_then(|rest| rest.split_once("::")) {
        return missing_below(name);
    }
    let natives = natives(engine);
    let known = || natives.keys().map(String::as_str).filter(|name| !name.contains('$')).chain(functions.names());
    if known().any(|known| known == name) || !name.starts_with(char::is_alphabetic) {
        let forms = spelling(name, functions);
        let wants_cell = arguments.starts_with("Entity") && forms.contains("`cell.");
        let hint = if wants_cell { ", so use the entity's `.cell`" } else { "" };
        return format!("`{name}` cannot be used with ({arguments}{forms}{hint}");
    }
    if natives.contains_key(&format!("get${name}")) {
        return format!("`{name}` is a property; leave out the brackets");
    }
    format!("unknown function `{name}`{}", suggestion(name, known()))
}

/// The properties that can be read on the type that scripts know by this name.
fn properties_of(engine: &Engine, type_name: &str) -> Vec<String> {
    let wanted = super::api::type_id(type_name);
    let property = |function: rhai::FuncInfo| {
        let name = function.metadata.name.strip_prefix("get$")?;
        (function.metadata.param_types.first().copied() == wanted).then(|| name.to_owned())
    };
    engine.collect_fn_metadata(None, property, true)
}

/// Rhai's text names the property and then the type, each in single quotes.
fn missing_property(text: &str, engine: &Engine) -> String {
    let quoted: Vec<&str> = text.split('\'').skip(1).step_by(2).collect();
    let [name, owner, ..] = quoted[..] else { return text.to_owned() };
    let known = properties_of(engine, owner);
    match owner {
        "()" => format!("cannot use `.{name}` here: the value is (), which means that nothing was found"),
        _ if known.iter().any(|known| known == name) => format!("`{name}` can be read but not assigned"),
        _ if super::api::type_id(owner).is_none() => format!("a value of type {owner} has no property `{name}`"),
        _ => unknown_property(name, owner, engine),
    }
}

pub fn unknown_property(name: &str, owner: &str, engine: &Engine) -> String {
    let has = |owner: &str| properties_of(engine, owner).iter().any(|known| known == name);
    match owner {
        "Entity" if has("Kind") => return format!("`{name}` belongs to the entity's kind; write `.kind.{name}`"),
        "Game" if has("Settings") => return format!("`{name}` is a setting; write `.settings.{name}`"),
        _ => {}
    }
    let what = match owner {
        "Game" => "game variable",
        "Settings" => "setting",
        "Entity" => "entity variable",
        _ => "property",
    };
    unknown(what, name, properties_of(engine, owner).iter().map(String::as_str))
}
