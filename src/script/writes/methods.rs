//! What the methods of arrays, maps and text do to the value that they are called on.

use crate::script::inference::Model;
use crate::script::syntax::Node;
use crate::script::types::ScriptType;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It changes the value, and returns `()`.
    Changes,
    /// It removes items, and returns them.
    Takes,
}

const CHANGING: [&str; 20] = [
    "push",
    "append",
    "insert",
    "set",
    "pad",
    "clear",
    "truncate",
    "chop",
    "splice",
    "reverse",
    "sort",
    "sort_by",
    "sort_desc",
    "dedup",
    "mixin",
    "fill_with",
    "trim",
    "replace",
    "make_upper",
    "make_lower",
];
const TAKING: [&str; 5] = ["pop", "shift", "remove", "retain", "drain"];

/// These are named like commands, but only return a changed copy.
pub const COPYING: [&str; 22] = [
    "shuffle",
    "filter",
    "map",
    "order",
    "order_by",
    "order_desc",
    "extract",
    "to_upper",
    "to_lower",
    "sub_string",
    "shifted",
    "offset",
    "next",
    "clamp",
    "round",
    "floor",
    "ceiling",
    "abs",
    "min",
    "max",
    "escape_braces",
    "act",
];

/// `owner` is the type of what it is called on, if the script shows it.
pub fn effect_of<'a>(model: &Model<'a>, call: Node<'a>, owner: Option<ScriptType>) -> Option<Effect> {
    let name = call.call()?.name();
    let effect = match name {
        "crop" => Effect::Changes,
        "remove" if owner == Some(ScriptType::Text) => Effect::Changes,
        _ if CHANGING.contains(&name) => Effect::Changes,
        _ if TAKING.contains(&name) => Effect::Takes,
        _ => return None,
    };
    // An entity's `remove()` and a cell's `clear(kinds)` change the game, and not the handle.
    let is_of_a_handle = model.declarations_at(call).any(|declaration| !declaration.changes_in_place());
    (model.is_native_call(call) && !is_of_a_handle).then_some(effect)
}
