//! Lets `switch` match a kind or a direction by its name, as `==` does.
//!
//! Rhai never matches a custom type, and has no hook for it. So each `switch` gets a unary `+` in place of the space
//! after it, and that operator turns kinds and directions into their names. Rhai keeps only hashes of the cases, so
//! their text is taken from the tokens, to report a misspelt one.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, NativeCallContext};

use super::api::NameRole;
use super::context::ScriptContext;
use super::convert::handle;
use super::error::{RhaiResult, ScriptResult};
use super::reads::{CellRef, EntityRef};
use super::types::{ScriptType, mismatch};
use crate::world::{KindId, Way};

pub fn register(engine: &mut Engine, context: &Rc<RefCell<ScriptContext>>) {
    let context = context.clone();
    engine.register_fn("+", move |call: NativeCallContext, subject: Dynamic| -> RhaiResult<Dynamic> {
        let context = &*context.borrow();
        let role = ScriptType::of(&subject).and_then(NameRole::of_values);
        let check = |name: &str| role.map_or(Ok(()), |role| role.check(name, context.rules(), &context.functions));
        match context.functions.cases.misspelt(call.call_position(), check) {
            Some((cause, position)) => Err(cause.at(position)),
            None => Ok(by_name(subject, context)?),
        }
    });
}

/// Also refuses closures, which Rhai would hash together with all that they have captured.
fn by_name(subject: Dynamic, context: &ScriptContext) -> ScriptResult<Dynamic> {
    if subject.is_fnptr() || subject.is_map() || subject.is::<CellRef>() || subject.is::<EntityRef>() {
        return Err(mismatch(
            "a number, text, true, false, a kind, a direction or an array of those to switch on",
            &subject,
        ));
    }
    if subject.is_array() {
        let items = subject.into_array()?.into_iter().map(|item| by_name(item, context));
        return items.collect::<ScriptResult<Array>>().map(Dynamic::from);
    }
    let kind = handle::<KindId>(&subject).map(|kind| context.rules().kinds[kind].name.as_str());
    Ok(kind.or(handle(&subject).map(Way::name)).map_or(subject, |name| name.into()))
}
