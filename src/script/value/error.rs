//! The errors that API functions report to a script's author.

use rhai::{Dynamic, EvalAltResult};

use crate::limits;
use crate::script::meter::ExceededLimit;

/// A check of the scripts stops after this many errors or warnings. More would bury the first, and are slow to format.
pub const MAX_FINDINGS: usize = 40;

pub type ScriptResult<T> = Result<T, ScriptError>;

/// The result of a function that calls back into a script, whose errors must keep their location and call chain.
pub type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

/// An error in a script. It is boxed, so that a `ScriptResult` is no larger than its value.
#[derive(Clone, Debug)]
pub struct ScriptError(pub Box<ErrorDetails>);

#[derive(Clone, Debug)]
pub struct ErrorDetails {
    pub message: String,
    /// The name that was not found, if any. It may have come from the ruleset and not from the script.
    pub unknown_name: Option<String>,
}

/// Looks a name up with `find`. If that fails, the error records the name.
pub fn look_up<T>(name: &str, find: impl FnOnce(&str) -> Result<T, String>) -> ScriptResult<T> {
    find(name).map_err(|message| ScriptError::unknown(name, message))
}

/// The error of Rhai's own size checks, which no script can catch. `what` is Rhai's wording, such as "Size of map".
pub fn too_large(what: &str) -> Box<EvalAltResult> {
    EvalAltResult::ErrorDataTooLarge(what.to_owned(), rhai::Position::NONE).into()
}

pub fn call_depth_message() -> String {
    format!("past the call depth limit of {}", limits::MAX_CALL_DEPTH)
}

/// The message for a variable that Rhai has locked because one of its methods is running.
pub fn locked_variable_message(variable: &str) -> String {
    format!("a closure uses `{variable}` while a method of `{variable}` runs; copy it to a new variable first")
}

impl ScriptError {
    pub fn unknown(name: &str, message: String) -> ScriptError {
        ScriptError(Box::new(ErrorDetails { message, unknown_name: Some(name.to_owned()) }))
    }

    pub fn at(self, position: rhai::Position) -> Box<EvalAltResult> {
        EvalAltResult::ErrorRuntime(Dynamic::from(self), position).into()
    }
}

impl From<String> for ScriptError {
    #[cold]
    fn from(message: String) -> ScriptError {
        ScriptError(Box::new(ErrorDetails { message, unknown_name: None }))
    }
}

impl From<&str> for ScriptError {
    #[cold]
    fn from(message: &str) -> ScriptError {
        message.to_owned().into()
    }
}

impl From<ExceededLimit> for ScriptError {
    fn from(limit: ExceededLimit) -> ScriptError {
        limit.message().into()
    }
}

/// The error has no position yet. Rhai fills in that of the call.
impl From<ScriptError> for Box<EvalAltResult> {
    fn from(error: ScriptError) -> Box<EvalAltResult> {
        error.at(rhai::Position::NONE)
    }
}
