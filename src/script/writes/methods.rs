//! What the methods of arrays, maps and text do to the value that they are called on.

use crate::script::inference::ScriptModel;
use crate::script::syntax::Node;
use crate::script::value::ScriptType;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// The method changes the value, and returns `()`.
    Changes,
    /// The method reorders or shortens the value, and returns `()`. Scripts often do that to a copy that they only read.
    Rearranges,
    /// The method removes items, and returns them.
    Takes,
}

#[rustfmt::skip]
const CHANGING: [&str; 12] = [
    "push", "append", "insert", "set", "pad", "clear", "splice", "mixin", "fill_with", "replace", "make_upper", "make_lower",
];
#[rustfmt::skip]
const REARRANGING: [&str; 9] = ["reverse", "sort", "sort_by", "sort_desc", "dedup", "truncate", "chop", "crop", "trim"];
const TAKING: [&str; 5] = ["pop", "shift", "remove", "retain", "drain"];

/// These are named like commands, but only return a changed copy of an array, a text or an area.
#[rustfmt::skip]
pub const COPYING: [&str; 12] = [
    "shuffle", "filter", "map", "order", "order_by", "order_desc", "extract", "to_upper", "to_lower", "sub_string",
    "shifted", "act",
];
/// These only work out a number, a cell or a text from another.
pub const COMPUTING: [&str; 10] =
    ["offset", "next", "clamp", "round", "floor", "ceiling", "abs", "min", "max", "escape_braces"];

/// `owner` is the type of what it is called on, if the script shows it.
pub fn effect_of<'a>(model: &ScriptModel<'a>, call: Node<'a>, owner: Option<ScriptType>) -> Option<Effect> {
    let name = call.call()?.name();
    let effect = match name {
        "remove" if owner == Some(ScriptType::Text) => Effect::Changes,
        _ if CHANGING.contains(&name) => Effect::Changes,
        "split" if owner == Some(ScriptType::Array) => Effect::Takes,
        _ if REARRANGING.contains(&name) => Effect::Rearranges,
        _ if TAKING.contains(&name) => Effect::Takes,
        _ => return None,
    };
    // An entity's `remove()` and a cell's `clear(kinds)` change the game, and not the handle.
    let is_of_a_handle = model.declarations_at(call).any(|declaration| !declaration.changes_in_place());
    (model.is_native_call(call) && !is_of_a_handle).then_some(effect)
}
