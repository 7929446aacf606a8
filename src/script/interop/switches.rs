//! Lets `switch` match a kind or a direction by its name, as `==` does.
//!
//! Rhai never matches a custom type, and has no hook for it. So `switch a {` runs as `switch +(a) {`, and
//! that operator turns kinds and directions into their names. Rhai keeps only hashes of the cases, so
//! their text is taken from the tokens, to report a misspelt one.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, NativeCallContext, Position};

use crate::script::api::NameRole;
use crate::script::context::ScriptContext;
use crate::script::value::{RhaiResult, ScriptResult, ScriptValue, mismatch};

pub fn register(engine: &mut Engine, context: &Rc<RefCell<ScriptContext>>) {
    let context = context.clone();
    engine.register_fn("+", move |call: NativeCallContext, subject: Dynamic| -> RhaiResult<Dynamic> {
        Ok(prepare_subject(&(&subject).into(), call.call_position(), &context.borrow())?.to_dynamic())
    });
}

/// The operator, at its place in the script.
pub fn prepare_subject(subject: &ScriptValue, position: Position, context: &ScriptContext) -> RhaiResult<ScriptValue> {
    if let Some(role) = NameRole::of_values(subject.script_type()) {
        for (name, case) in context.cases.names_at(position) {
            role.check(name, context.rules()).map_err(|cause| cause.at(*case))?;
        }
    }
    Ok(by_name(subject, context)?)
}

/// Also refuses closures, which Rhai would hash together with all that they have captured.
fn by_name(subject: &ScriptValue, context: &ScriptContext) -> ScriptResult<ScriptValue> {
    let refusal =
        || mismatch("a number, text, true, false, a kind, a direction or an array of those to switch on", subject);
    match subject {
        ScriptValue::Map(_) | ScriptValue::Cell(_) | ScriptValue::Entity(_) => Err(refusal()),
        ScriptValue::Other(other) if other.is_fnptr() => Err(refusal()),
        ScriptValue::Array(list) => {
            let items = list.items().iter().map(|item| by_name(item, context));
            items.collect::<ScriptResult<Vec<_>>>().map(ScriptValue::from)
        }
        ScriptValue::Kind(kind) => Ok(context.rules().kinds[kind.get()].name.as_str().into()),
        ScriptValue::Way(way) => Ok(way.get().name().into()),
        other => Ok(other.clone()),
    }
}
