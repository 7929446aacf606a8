//! Lets `switch` match a kind or a direction by its name, as `==` does.
//!
//! Rhai never matches a custom type, and has no hook for it. So each `switch` gets a unary `+` in place of the space
//! after it, and that operator turns kinds and directions into their names.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, EvalAltResult, Position};

use super::convert::{handle, mismatch};
use super::reads::{Place, Who};
use super::stage::{Api, Stage};
use crate::world::{KindId, Way};

/// Adds the operator after the `switch` keywords at these positions, which are in the order of the text.
pub fn mark(text: &str, switches: &[Position]) -> String {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    for (line, column) in switches.iter().rev().filter_map(|position| position.line().zip(position.position())) {
        let Some(line) = lines.get_mut(line - 1) else { continue };
        let Some((at, _)) = line.char_indices().nth(column - 1).filter(|&(at, _)| line[at..].starts_with("switch"))
        else {
            continue;
        };
        let end = at + "switch".len();
        let is_spaced = line[end..].starts_with(' ') && !line[end + 1..].starts_with(['+', '=']);
        line.replace_range(end..end + usize::from(is_spaced), if is_spaced { "+" } else { "+ " });
    }
    lines.join("\n")
}

pub fn register(engine: &mut Engine, stage: &Rc<RefCell<Stage>>) {
    let stage = stage.clone();
    engine.register_fn("+", move |subject: Dynamic| -> Result<Dynamic, Box<EvalAltResult>> {
        Ok(by_name(subject, &stage.borrow())?)
    });
}

/// Also refuses closures, which Rhai would hash together with all that they have captured.
fn by_name(subject: Dynamic, stage: &Stage) -> Api<Dynamic> {
    if subject.is_fnptr() || subject.is_map() || subject.is::<Place>() || subject.is::<Who>() {
        return Err(mismatch(
            "a number, text, true, false, a kind, a direction or an array of those to switch on",
            &subject,
        ));
    }
    if subject.is_array() {
        let items = subject.into_array()?.into_iter().map(|item| by_name(item, stage));
        return items.collect::<Api<Array>>().map(Dynamic::from);
    }
    let kind = handle::<KindId>(&subject).map(|kind| stage.rules().kinds[kind].name.as_str());
    Ok(kind.or(handle(&subject).map(Way::name)).map_or(subject, |name| name.into()))
}
