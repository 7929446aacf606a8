//! Finds reads of `game.hovered` in functions that may not know where the player points, such as hooks and bots.

use rustc_hash::FxHashSet;

use crate::script::context::HOVERED_IS_HIDDEN;
use crate::script::inference::ScriptModel;
use crate::script::link::{BOT_FUNCTION, Symbol, hooks};
use crate::script::syntax::SyntaxNode;
use crate::source::Diagnostic;

/// The error for `read`, which is a use of `game.hovered`, if the engine reaches it but never from a cue or the HUD. A
/// helper that both a hook and the HUD call may read it only for the HUD, so that is left to be found when it runs.
pub fn misplaced_read<'a>(read: SyntaxNode<'a>, model: &ScriptModel<'a>) -> Option<Diagnostic> {
    // A ruleset's own variable of this name may be read anywhere.
    if model.rules.variable("hovered").is_ok() {
        return None;
    }
    let callers = functions_that_reach(read, model);
    let is_for_display = |symbol: &&Symbol| {
        hooks::of_cues_and_hud(model.rules).any(|function| model.symbols.engine_name(function) == symbol.engine_name)
    };
    if callers.iter().any(is_for_display) {
        return None;
    }
    let entry =
        callers.iter().find(|symbol| model.engine_parameters(symbol).is_some() || symbol.name == BOT_FUNCTION)?;
    let note = format!("this runs as part of `{}`, which is not the function of a cue or a HUD item", entry.name);
    Some(Diagnostic::error(HOVERED_IS_HIDDEN).note(note))
}

/// The function that contains `node`, and every function that calls that one, directly or through others.
fn functions_that_reach<'a>(node: SyntaxNode<'a>, model: &ScriptModel<'a>) -> Vec<&'a Symbol> {
    let (mut functions, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![node]);
    while let Some(node) = pending.pop() {
        let function = node.ancestors().find_map(|ancestor| model.symbol_of(ancestor));
        if let Some(symbol) = function.filter(|symbol| seen.insert(symbol.id)) {
            functions.push(symbol);
            pending.extend(model.references(symbol).iter().filter(|reference| reference.call().is_some()));
        }
    }
    functions
}
