//! Rhai's errors as diagnostics, with the right file and a suggestion where there is one.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{Engine, EvalAltResult, ParseError, ParseErrorType};

use super::api::{Declaration, ScriptApi};
use super::dynamic::handle;
use super::error::{Cause, RhaiResult, ScriptError, too_deep};
use super::functions::{BELOW, Functions, is_closure};
use super::meter::{Limit, Meter};
use super::sandbox::DISABLED;
use super::types::{ScriptType, type_in_words};
use super::wrong_types::{unsortable, wrong_arguments, wrong_index, wrong_key_argument, wrong_result, wrong_type};
use crate::limits;
use crate::source::{Diagnostic, Span, suggestion, unknown};

const MOST_FRAMES: usize = 12;

pub fn syntax_error(error: &ParseError, functions: &Functions) -> Diagnostic {
    let span = functions.span(error.position());
    let here = span.as_ref().map_or("", |span| &span.file.text[span.range.start..]);
    let word = here.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    let message = match (error.err_type(), DISABLED.iter().find(|(keyword, _)| *keyword == word)) {
        (_, Some((keyword, advice))) => format!("`{keyword}` is not available: {advice}"),
        (ParseErrorType::ExprTooDeep, _) => format!("past the expression depth limit of {}", limits::EXPRESSION_DEPTH),
        (ParseErrorType::LiteralTooLarge(what, limit), _) => format!("{what} is past the limit of {limit}"),
        (ParseErrorType::AssignmentToInvalidLHS(_), _) => {
            "syntax error: this cannot be assigned to; put the entity or cell in a variable first, as in `let it = game.first(..); it.x = 1;`".into()
        }
        (ParseErrorType::PropertyExpected, _) => {
            "syntax error: expected a name; a property is a word, and a map's key is a word or text in quotes".into()
        }
        (other, _) => format!("syntax error: {other}"),
    };
    Diagnostic::error(message).at(span.as_ref())
}

/// A script's error, with what it takes to find the file that is at fault.
pub struct Failure {
    pub diagnostic: Diagnostic,
    pub unknown_name: Option<String>,
    /// The functions that the diagnostic lists as under way.
    pub calls: Vec<String>,
}

impl From<ScriptError> for Failure {
    fn from(error: ScriptError) -> Failure {
        let Cause { message, unknown_name } = *error.0;
        Failure { diagnostic: Diagnostic::error(message), unknown_name, calls: Vec::new() }
    }
}

/// Knows every name that a script could have meant.
#[derive(Clone, Copy)]
pub struct Explainer<'a> {
    pub engine: &'a Engine,
    pub api: &'a ScriptApi,
    pub functions: &'a Functions,
}

impl Explainer<'_> {
    /// What came of running a script, which may have panicked. A tripped limit outranks whatever the script made of it.
    pub fn outcome<T>(self, ran: Result<RhaiResult<T>, String>, meter: &Meter) -> Result<T, Box<Failure>> {
        let failure = match (meter.tripped(), ran) {
            (None, Ok(Ok(value))) => return Ok(value),
            (None, Ok(Err(error))) => self.explain(&error, None),
            (None, Err(cause)) => ScriptError::from(format!("a built-in function failed: {cause}")).into(),
            // Where the tick's allowance runs out says nothing, and would depend on whether decisions are reused.
            (Some(limit), Ok(Err(error))) if limit != Limit::TickOperations && !error.is_system_exception() => {
                self.explain(&error, Some(limit))
            }
            (Some(limit), _) => ScriptError::from(limit).into(),
        };
        Err(Box::new(failure))
    }

    pub fn explain(self, mut error: &EvalAltResult, limit: Option<Limit>) -> Failure {
        let mut calls = Vec::new();
        while let EvalAltResult::ErrorInFunctionCall(name, _, inner, position) = error {
            calls.push((name, *position));
            error = inner;
        }
        let mut failure = Failure::from(limit.map_or_else(|| self.cause(error), ScriptError::from));
        let mut positions = std::iter::once(error.position()).chain(calls.iter().rev().map(|&(_, position)| position));
        failure.diagnostic.span = positions.find_map(|position| self.functions.span(position));
        for (name, position) in calls.into_iter().rev().take(MOST_FRAMES) {
            let shown = if is_closure(name) { "a closure".to_owned() } else { format!("`{name}`") };
            let place = self.functions.span(position).map(|span| format!(", called at {span}")).unwrap_or_default();
            let note = format!("in {shown}{place}");
            // Recursion would repeat itself.
            if !failure.diagnostic.notes.contains(&note) {
                failure.diagnostic.notes.push(note);
            }
            failure.calls.push(name.clone());
        }
        failure
    }

    fn cause(self, error: &EvalAltResult) -> ScriptError {
        let message = match error {
            EvalAltResult::ErrorRuntime(value, _) if value.is_string() || value.is_int() => value.to_string(),
            EvalAltResult::ErrorRuntime(value, _) => {
                return handle(value).unwrap_or("the script threw an error".into());
            }
            EvalAltResult::ErrorStackOverflow(_) => too_deep(),
            EvalAltResult::ErrorTooManyVariables(_) => {
                format!("past the limit of {} variables", limits::SCRIPT_VARIABLES)
            }
            EvalAltResult::ErrorDataTooLarge(what, _) => match what.to_lowercase() {
                what if what.contains("string") => {
                    format!("past the string size limit of {} bytes", limits::STRING_BYTES)
                }
                what if what.contains("map") => format!("past the map size limit of {} entries", limits::MAP_ENTRIES),
                _ => format!("past the array size limit of {} items", limits::ARRAY_ITEMS),
            },
            EvalAltResult::ErrorVariableNotFound(name, _) => format!("unknown variable or constant `{name}`"),
            EvalAltResult::ErrorPropertyNotFound(name, _) => format!("this map has no property `{name}`"),
            EvalAltResult::ErrorFunctionNotFound(text, _) if text.ends_with("cannot be sorted") => unsortable(text),
            EvalAltResult::ErrorFunctionNotFound(signature, _) => return self.missing_function(signature),
            EvalAltResult::ErrorDotExpr(text, _)
                if text.contains("is not registered") || text.starts_with("No writable") =>
            {
                self.missing_property(text)
            }
            EvalAltResult::ErrorDataRace(name, _) => {
                format!("{name} is captured by a closure while its own method runs; copy it to a new variable first")
            }
            EvalAltResult::ErrorMismatchDataType(expected, found, position) => {
                let span = self.functions.span(*position);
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
        message.into()
    }

    /// The API's functions and Rhai's, with the numbers of parameters that each can have.
    /// Properties are `get$name` and `set$name`.
    pub fn natives(self) -> BTreeMap<String, BTreeSet<usize>> {
        let native = |function: rhai::FuncInfo| match function.script {
            None => Some((function.metadata.name.to_string(), function.metadata.num_params)),
            Some(_) => None,
        };
        let mut natives: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for (name, count) in self.engine.collect_fn_metadata(None, native, true) {
            natives.entry(name).or_default().insert(count);
        }
        natives
    }

    /// "; it is written `game.win(reason)`", for the scripts' own functions and the API's.
    pub fn spelling(self, name: &str) -> String {
        let own = self.functions.arities(name).filter_map(|count| self.functions.get(name, count));
        let own = own.map(|function| format!("{name}({})", function.parameters.join(", ")));
        let mut forms: Vec<String> = own.chain(self.api.functions_named(name).map(Declaration::usage)).collect();
        forms.dedup();
        if forms.is_empty() { String::new() } else { format!("; it is written `{}`", forms.join("` or `")) }
    }

    /// Rhai's `signature` is the name, and then the types of the arguments in brackets.
    pub fn missing_function(self, signature: &str) -> ScriptError {
        let (name, arguments) = signature.split_once(" (").unwrap_or((signature, ")"));
        let arguments = arguments.replace("&str | ImmutableString | String", "string");
        let types: Vec<&str> =
            arguments.trim_end().strip_suffix(')').unwrap_or(&arguments).split_terminator(", ").collect();
        if is_closure(name) {
            return "a closure here has the wrong number of parameters".into();
        }
        if let Some(message) = wrong_key_argument(name, &types) {
            return message.into();
        }
        if let Some((_, name)) = name.strip_prefix(BELOW).and_then(|rest| rest.split_once("::")) {
            return missing_below(name).into();
        }
        let natives = self.natives();
        let is_property = |name: &str| name.contains('$');
        let known =
            || natives.keys().map(String::as_str).filter(|name| !is_property(name)).chain(self.functions.names());
        if known().any(|known| known == name) || !name.starts_with(char::is_alphabetic) {
            let is_of_cells = self.api.functions_named(name).any(|function| function.owner() == Some(ScriptType::Cell));
            let wants_cell = is_of_cells && types.first() == Some(&ScriptType::Entity.name());
            let hint = if wants_cell { ", so use the entity's `.cell`" } else { "" };
            return format!("{}{}{hint}", wrong_arguments(name, &types), self.spelling(name)).into();
        }
        if natives.contains_key(&format!("get${name}")) {
            return format!("`{name}` is a property; leave out the brackets").into();
        }
        let message = format!("unknown function `{name}`{}", suggestion(name, known()));
        ScriptError::unknown(name, message)
    }

    /// Rhai's text names the property and then the type, each in single quotes.
    fn missing_property(self, text: &str) -> String {
        let quoted: Vec<&str> = text.split('\'').skip(1).step_by(2).collect();
        let [name, type_name, ..] = quoted[..] else { return text.to_owned() };
        match ScriptType::handle_named(type_name) {
            Some(owner) if self.api.has_property(owner, name) => format!("`{name}` can be read but not assigned"),
            Some(owner) => self.unknown_property(name, owner),
            None if type_name == "()" => {
                format!("cannot use `.{name}` here: the value is (), which means that nothing was found")
            }
            None => format!("{} has no property `{name}`", type_in_words(type_name)),
        }
    }

    pub fn unknown_property(self, name: &str, owner: ScriptType) -> String {
        let what = match owner {
            ScriptType::Entity if self.api.has_property(ScriptType::Kind, name) => {
                return format!("`{name}` belongs to the entity's kind; write `.kind.{name}`");
            }
            ScriptType::Game if self.api.has_property(ScriptType::Settings, name) => {
                return format!("`{name}` is a setting; write `.settings.{name}`");
            }
            ScriptType::Entity if self.api.has_property(ScriptType::Cell, name) => {
                return format!("`{name}` belongs to the entity's cell; write `.cell.{name}`");
            }
            ScriptType::Game => "game variable",
            ScriptType::Settings => "setting",
            ScriptType::Entity => "entity variable",
            _ => "property",
        };
        unknown(what, name, self.api.properties_of(owner))
    }
}

pub fn missing_below(name: &str) -> String {
    format!("`super::{name}` finds no function `{name}` with these arguments in a layer below")
}
