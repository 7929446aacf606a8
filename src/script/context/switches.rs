//! Evaluates the operator that is inserted into each `switch`, for compiled code.

use rhai::Position;

use super::context::ScriptContext;
use crate::script::value::{RhaiResult, ScriptValue};

pub fn prepare_subject(subject: &ScriptValue, position: Position, context: &ScriptContext) -> RhaiResult<ScriptValue> {
    context.cases.prepare_subject(subject, position, context.rules())
}
