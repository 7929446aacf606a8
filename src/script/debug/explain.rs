//! Turns Rhai's errors into diagnostics with a suggestion, and traces each to the file that probably caused it.

use std::cmp::Reverse;

use rhai::{Engine, EvalAltResult};

use crate::limits;
use crate::pack::Rules;
use crate::script::api::{Declaration, GUARD, ScriptApi};
use crate::script::interop::{
    unsortable, without_tags, wrong_arguments, wrong_index, wrong_key_argument, wrong_result, wrong_type,
};
use crate::script::link::{Symbol, Symbols};
use crate::script::meter::{ExceededLimit, Meter};
use crate::script::syntax::{SUPER_MODULE_PREFIX, is_closure};
use crate::script::value::{
    ErrorDetails, RhaiResult, ScriptError, ScriptType, call_depth_message, describe_type, downcast,
};
use crate::source::{Diagnostic, LayerId, Node, NodeData, Span, did_you_mean, unknown_name};
use crate::world::{EntityKey, Value};

const MAX_FRAMES: usize = 12;
const MAX_SUSPECTS: usize = 3;
const CHANGE_OF_A_COPY: &str = "this changes only a copy of a table, so the change would be lost; change the original, \
    as in `game.items[i].hp -= 1`, or assign the copy back; if a copy is what you want, make it with `copy(..)`";

/// A script's error, with the details that `blame` needs to find the file that caused it.
pub struct ScriptFailure {
    pub diagnostic: Diagnostic,
    pub unknown_name: Option<String>,
    /// The functions in the diagnostic's call chain, innermost first.
    pub calls: Vec<String>,
}

impl From<ScriptError> for ScriptFailure {
    fn from(error: ScriptError) -> ScriptFailure {
        let ErrorDetails { message, unknown_name } = *error.0;
        ScriptFailure { diagnostic: Diagnostic::error(message), unknown_name, calls: Vec::new() }
    }
}

/// Writes the messages for scripts' errors. It has the names of the API and of all scripts, to suggest the right one.
#[derive(Clone, Copy)]
pub struct ErrorExplainer<'a> {
    pub engine: &'a Engine,
    pub api: &'a ScriptApi,
    pub symbols: &'a Symbols,
}

impl ErrorExplainer<'_> {
    /// Converts the result of `guard::catch` around a script. An exceeded limit takes priority over any other result.
    pub fn to_result<T>(self, caught: Result<RhaiResult<T>, String>, meter: &Meter) -> Result<T, Box<ScriptFailure>> {
        let failure = match (meter.tripped(), caught) {
            (None, Ok(Ok(value))) => return Ok(value),
            (None, Ok(Err(error))) => self.explain(&error, None),
            (None, Err(cause)) => ScriptError::from(format!("a built-in function failed: {cause}")).into(),
            // Where the tick's budget runs out is arbitrary, and would depend on whether decisions are cached.
            (Some(limit), Ok(Err(error))) if limit != ExceededLimit::TickOperations && !error.is_system_exception() => {
                self.explain(&error, Some(limit))
            }
            (Some(limit), _) => ScriptError::from(limit).into(),
        };
        Err(Box::new(failure))
    }

    /// Describes an error with its call chain. If `limit` is given, its message replaces the error's own.
    pub fn explain(self, mut error: &EvalAltResult, limit: Option<ExceededLimit>) -> ScriptFailure {
        let mut calls = Vec::new();
        while let EvalAltResult::ErrorInFunctionCall(name, _, inner, position) = error {
            calls.push((without_tags(name), *position));
            error = inner;
        }
        let mut failure = ScriptFailure::from(limit.map_or_else(|| self.cause(error), ScriptError::from));
        let mut positions = std::iter::once(error.position()).chain(calls.iter().rev().map(|&(_, position)| position));
        failure.diagnostic.span = positions.find_map(|position| self.symbols.sources.running_span(position));
        for (name, position) in calls.into_iter().rev().take(MAX_FRAMES) {
            let shown = if is_closure(&name) { "a closure".to_owned() } else { format!("`{name}`") };
            let span = self.symbols.sources.running_span(position);
            let location = span.map(|span| format!(", called at {span}")).unwrap_or_default();
            let note = format!("in {shown}{location}");
            // Recursion would repeat the same note.
            if !failure.diagnostic.notes.contains(&note) {
                failure.diagnostic.notes.push(note);
            }
            failure.calls.push(name);
        }
        failure
    }

    fn cause(self, error: &EvalAltResult) -> ScriptError {
        let message = match error {
            EvalAltResult::ErrorRuntime(value, _) if value.is_string() || value.is_int() => value.to_string(),
            EvalAltResult::ErrorRuntime(value, _) => {
                return downcast(value).unwrap_or("the script threw an error".into());
            }
            EvalAltResult::ErrorStackOverflow(_) => call_depth_message(),
            EvalAltResult::ErrorTooManyVariables(_) => {
                format!("past the limit of {} variables", limits::MAX_SCRIPT_VARIABLES)
            }
            EvalAltResult::ErrorDataTooLarge(what, _) => {
                let (value, limit, unit) = match what.to_lowercase() {
                    what if what.contains("string") => ("string", limits::MAX_STRING_BYTES, "bytes"),
                    what if what.contains("map") => ("map", limits::MAX_MAP_ENTRIES, "entries"),
                    _ => ("array", limits::MAX_ARRAY_ITEMS, "items"),
                };
                format!("past the {value} size limit of {limit} {unit}")
            }
            EvalAltResult::ErrorVariableNotFound(name, position) => {
                let private = self.symbols.privacy_error(self.symbols.sources.layer_at(*position), &without_tags(name));
                private.unwrap_or_else(|| format!("unknown variable or constant `{name}`"))
            }
            EvalAltResult::ErrorPropertyNotFound(name, _) if name == GUARD => CHANGE_OF_A_COPY.to_owned(),
            EvalAltResult::ErrorPropertyNotFound(name, _) => format!("this map has no property `{name}`"),
            EvalAltResult::ErrorFunctionNotFound(text, _) if text.ends_with("cannot be sorted") => unsortable(text),
            EvalAltResult::ErrorFunctionNotFound(signature, position) => {
                return self.missing_function(&without_tags(signature), self.symbols.sources.layer_at(*position));
            }
            EvalAltResult::ErrorDotExpr(text, _)
                if text.contains("is not registered") || text.starts_with("No writable") =>
            {
                self.missing_property(text)
            }
            EvalAltResult::ErrorDataRace(..) => {
                "a closure uses a variable while a method of that variable runs; copy it to a new variable first"
                    .to_owned()
            }
            EvalAltResult::ErrorMismatchDataType(expected, found, position) => {
                let span = self.symbols.sources.running_span(*position);
                wrong_type(expected, found, span.as_ref().map_or("", Span::line_text))
            }
            EvalAltResult::ErrorMismatchOutputType(expected, found, _) => wrong_result(expected, found),
            EvalAltResult::ErrorIndexingType(signature, _) => wrong_index(signature),
            EvalAltResult::ErrorFor(_) => "`for` goes through an array, a range, text or an area".to_owned(),
            EvalAltResult::ErrorNonPureMethodCallOnConstant(name, _) => {
                let name = name.rsplit('$').next().unwrap_or_default();
                format!("`{name}` would change a constant; copy it to a variable with `let` first")
            }
            EvalAltResult::ErrorArithmetic(text, _) if text.starts_with("Modulo") && text.ends_with("% 0") => {
                "`%` cannot divide by zero".to_owned()
            }
            EvalAltResult::ErrorArithmetic(text, _) if text.contains("overflow") => {
                "overflow: the result is too large for a whole number".to_owned()
            }
            other => other.to_string().split(" (line ").next().unwrap_or_default().to_owned(),
        };
        without_tags(&message).into()
    }

    /// A hint such as "; it is written `game.win(reason)`", or nothing if no script or API function has this name.
    pub fn usage_hint(self, name: &str, layer: LayerId) -> String {
        let arities = self.symbols.named(name).filter_map(|symbol| symbol.arity);
        let in_scripts = arities.filter_map(|arity| self.symbols.resolve_hook(layer, name, arity).symbol());
        let in_scripts = in_scripts.map(|symbol| symbol.signature(symbol.active()));
        let mut forms: Vec<String> = in_scripts.chain(self.api.functions_named(name).map(Declaration::usage)).collect();
        forms.dedup();
        if forms.is_empty() { String::new() } else { format!("; it is written `{}`", forms.join("` or `")) }
    }

    /// The error for a call that no function matches. Rhai's `signature` is like `step (Entity, i64)`.
    pub fn missing_function(self, signature: &str, layer: LayerId) -> ScriptError {
        let (name, arguments) = signature.split_once(" (").unwrap_or((signature, ")"));
        let arguments = arguments.replace("&str | ImmutableString | String", "string");
        let arguments = arguments.trim_end().strip_suffix(')').unwrap_or(&arguments);
        let types: Vec<&str> = arguments.split_terminator(", ").collect();
        if is_closure(name) {
            return "a closure here has the wrong number of parameters".into();
        }
        if let Some(message) = wrong_key_argument(name, &types) {
            return message.into();
        }
        if let Some((_, name)) = name.strip_prefix(SUPER_MODULE_PREFIX).and_then(|rest| rest.split_once("::")) {
            return self.missing_super_function(name, layer).into();
        }
        let natives = self.symbols.natives.functions.keys().map(String::as_str);
        let is_hidden = |name: &str| name.contains('$') || without_tags(name) != name;
        let names = natives.filter(|name| !is_hidden(name)).chain(self.symbols.function_names(layer));
        if names.clone().any(|other| other == name) || !name.starts_with(char::is_alphabetic) {
            let is_of_cells = self.api.functions_named(name).any(|function| function.owner() == Some(ScriptType::Cell));
            let wants_cell = is_of_cells && types.first() == Some(&ScriptType::Entity.name());
            let hint = if wants_cell { ", so use the entity's `.cell`" } else { "" };
            return format!("{}{}{hint}", wrong_arguments(name, &types), self.usage_hint(name, layer)).into();
        }
        if let Some(message) = self.symbols.privacy_error(layer, name) {
            return message.into();
        }
        if self.symbols.natives.has_property(name) {
            return format!("`{name}` is a property; leave out the brackets").into();
        }
        let message = format!("unknown function `{name}`{}", did_you_mean(name, names));
        ScriptError::unknown(name, message)
    }

    /// Rewords Rhai's error for a missing getter or setter, which quotes the property and then the type.
    fn missing_property(self, text: &str) -> String {
        let quoted: Vec<&str> = text.split('\'').skip(1).step_by(2).collect();
        let [name, type_name, ..] = quoted[..] else { return text.to_owned() };
        match ScriptType::handle_named(type_name) {
            _ if name == GUARD && type_name == "()" => {
                "cannot change this: the value is (), which means that nothing was found".to_owned()
            }
            _ if name == GUARD => format!("{} has no property that can be changed", describe_type(type_name)),
            Some(owner) if self.api.has_property(owner, name) => format!("`{name}` can be read but not assigned"),
            Some(owner) => self.unknown_property(name, owner),
            None if type_name == "()" => {
                format!("cannot use `.{name}` here: the value is (), which means that nothing was found")
            }
            None => format!("{} has no property `{name}`", describe_type(type_name)),
        }
    }

    pub fn unknown_property(self, name: &str, owner: ScriptType) -> String {
        use ScriptType::{Cell, Entity, Game, Kind, LevelData, Settings};
        let is_of = |other| self.api.has_property(other, name);
        let unknown = |what| unknown_name(what, name, self.api.properties_of(owner));
        match owner {
            Entity if is_of(Kind) => format!("`{name}` belongs to the entity's kind; write `.kind.{name}`"),
            Entity if is_of(Cell) => format!("`{name}` belongs to the entity's cell; write `.cell.{name}`"),
            Entity => unknown("entity variable"),
            Game if is_of(Settings) => format!("`{name}` is a setting; write `.settings.{name}`"),
            Game if is_of(LevelData) => format!("`{name}` is level data; write `.level_data.{name}`"),
            Game => unknown("game variable"),
            LevelData if self.api.properties_of(owner).next().is_none() => {
                format!("the ruleset declares no level data; add `data: ({name}: 0)` to its `map`")
            }
            LevelData => unknown("level data"),
            Settings => unknown("setting"),
            _ => unknown("property"),
        }
    }

    /// The message for a `super::name(..)` that finds no function.
    pub fn missing_super_function(self, name: &str, layer: LayerId) -> String {
        let missing = || format!("`super::{name}` finds no function `{name}` with these arguments in a layer below");
        self.symbols.privacy_error(layer, name).unwrap_or_else(missing)
    }
}

/// The function that the engine called.
#[derive(Clone, Copy)]
pub struct CalledFunction<'a> {
    pub function: &'a str,
    pub arity: usize,
    pub me: Option<EntityKey>,
}

/// Adds the called function to the error's call chain, and points to the file that probably caused the error. That is
/// often a mod's script or data, and not the script that failed.
pub fn blame(failure: ScriptFailure, called: CalledFunction, symbols: &Symbols, rules: &Rules) -> Diagnostic {
    let ScriptFailure { diagnostic, unknown_name, mut calls } = failure;
    let span = symbols.span_of(called.function, called.arity);
    let location = span.as_ref().map(|span| format!(" at {span}")).unwrap_or_default();
    let subject = called.me.map(|key| format!(" for {}", rules.format_value(&Value::Entity(key)))).unwrap_or_default();
    let has_location = diagnostic.span.is_some();
    let note = format!("in `{}`{location}, called by the engine{subject}", called.function);
    let mut error = diagnostic.or_span(span.as_ref()).note(note);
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
            NodeData::Text(text) if text == name => Some(node),
            NodeData::List(items) => items.iter().find_map(|item| find(item, name)),
            NodeData::Table(entries) => entries.iter().find_map(|(_, entry)| find(entry, name)),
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
        .filter(|symbol| symbol.arity.is_some() && !symbol.is_private && symbol.active().layer > failing)
        .filter(|symbol| !is_in_chain(&symbol.name))
        .filter(|symbol| !has_location || source.text.contains(&format!("{}(", symbol.name)))
        .collect();
    later.sort_by_key(|symbol| (Reverse(symbol.active().layer), &symbol.name));
    let describe = |symbol: &&Symbol| format!("`{}`{}", symbol.name, symbols.location_phrase(symbol.active()));
    let suspects: Vec<String> = later.iter().take(MAX_SUSPECTS).map(describe).collect();
    if suspects.is_empty() {
        return error;
    }
    error.note(format!("it may have called a later layer's {}", suspects.join(", ")))
}
