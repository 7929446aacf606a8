//! What players can do, and the keys that a ruleset gives it.

use super::keys::Key;
use crate::source::{Diagnostic, Fields, Node, Span, identifier};
use crate::world::Way;

#[derive(Debug)]
pub struct Action {
    pub name: String,
    /// Set when it is named after a direction.
    pub way: Option<Way>,
    /// For each player.
    pub keys: Vec<Vec<Key>>,
    pub span: Span,
}

impl Action {
    pub(super) fn read(fields: &Fields, name: &str, node: &Node, players: usize) -> Result<Action, Diagnostic> {
        let keys = fields.nested(node, |fields| {
            let names = ["keys", "keys_2", "keys_3", "keys_4"];
            names[..players].iter().map(|key| fields.or_default(key, Key::read_list)).collect()
        });
        Ok(Action { name: identifier(name, node)?, way: Way::named(name), keys, span: node.key_span(name) })
    }
}
