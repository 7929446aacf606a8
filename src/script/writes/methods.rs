//! What the methods of arrays, maps and text do to the value that they are called on.

use crate::script::inference::ScriptModel;
use crate::script::syntax::SyntaxNode;
use crate::script::value::ScriptType;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MethodEffect {
    /// The method changes the value, and returns `()`.
    Mutates,
    /// The method reorders or shortens the value, and returns `()`. Scripts often do this to a copy that they read.
    Rearranges,
    /// The method removes items, and returns them.
    Removes,
}

#[rustfmt::skip]
const MUTATING: [&str; 12] = [
    "push", "append", "insert", "set", "pad", "clear", "splice", "mixin", "fill_with", "replace",
    "make_upper", "make_lower",
];
#[rustfmt::skip]
const REARRANGING: [&str; 9] = ["reverse", "sort", "sort_by", "sort_desc", "dedup", "truncate", "chop", "crop", "trim"];
const REMOVING: [&str; 5] = ["pop", "shift", "remove", "retain", "drain"];

/// Methods that are named like commands, but only return a changed copy of an array, a text or an area.
#[rustfmt::skip]
pub const COPYING_METHODS: [&str; 12] = [
    "shuffle", "filter", "map", "order", "order_by", "order_desc", "extract", "to_upper", "to_lower", "sub_string",
    "shifted", "act",
];
/// Functions that only compute a number, a cell or a text from another.
pub const PURE_FUNCTIONS: [&str; 10] =
    ["offset", "next", "clamp", "round", "floor", "ceiling", "abs", "min", "max", "escape_braces"];

/// How a native call changes its receiver in place, if it does. `on` is the receiver's type, where that is known.
pub fn effect_of<'a>(model: &ScriptModel<'a>, call: SyntaxNode<'a>, on: Option<ScriptType>) -> Option<MethodEffect> {
    let name = call.call()?.name();
    let effect = match name {
        "remove" if on == Some(ScriptType::Text) => MethodEffect::Mutates,
        _ if MUTATING.contains(&name) => MethodEffect::Mutates,
        "split" if on == Some(ScriptType::Array) => MethodEffect::Removes,
        _ if REARRANGING.contains(&name) => MethodEffect::Rearranges,
        _ if REMOVING.contains(&name) => MethodEffect::Removes,
        _ => return None,
    };
    // An entity's `remove()` and a cell's `clear(kinds)` change the game, and not the handle.
    let is_on_handle = model.declarations_at(call).any(|declaration| !declaration.changes_in_place());
    if model.is_native_call(call) && !is_on_handle { Some(effect) } else { None }
}
