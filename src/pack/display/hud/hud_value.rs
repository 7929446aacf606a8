//! Reads the *values* of HUD items, which fill fields such as `when`, `bar` and `enabled`.

use crate::pack::display::names::{Placeholders, TextPiece};
use crate::pack::looks::Condition;
use crate::source::{Diagnostic, Named, Node, NodeData, identifier};

/// Where an item gets a number, a condition or a list from.
#[derive(Debug)]
pub enum HudValue {
    Number(i64),
    Placeholder(TextPiece),
    Function(Named),
    /// True while all of these hold.
    Conditions(Vec<Condition<HudValue>>),
}

impl HudValue {
    pub fn read(node: &Node, placeholders: Placeholders) -> Result<HudValue, Diagnostic> {
        let placeholders = placeholders.for_layer(node.layer);
        match &node.data {
            NodeData::Int(number) => Ok(HudValue::Number(*number)),
            NodeData::Bool(is_true) => Ok(HudValue::Number((*is_true).into())),
            NodeData::Text(_) => HudValue::named(node.named()?, node, placeholders),
            NodeData::Table(_) => {
                let resolve = |name: Named| HudValue::named(name, node, placeholders);
                Condition::read_table(node, &resolve).map(HudValue::Conditions)
            }
            _ => Err(node.expected("a number, the name of a variable or function in quotes, or a table of conditions")),
        }
    }

    /// A name is a placeholder without braces if there is one of that name, and otherwise a script function.
    fn named(named: Named, node: &Node, placeholders: Placeholders) -> Result<HudValue, Diagnostic> {
        let name = named.name.as_str();
        let could_be_function = identifier(name.trim_start_matches('_'), node).is_ok();
        match placeholders.quantity(name) {
            // A mod's new variable must not take the place of a function that a lower layer names.
            Ok(TextPiece::Variable(_) | TextPiece::Setting(_)) if placeholders.means_function(name) => {
                Ok(HudValue::Function(named))
            }
            Ok(piece) => Ok(HudValue::Placeholder(piece)),
            Err(_) if could_be_function => Ok(HudValue::Function(named)),
            Err(_) if name.is_empty() || name.contains([' ', '{', '!', '<', '>', '=']) => Err(named
                .span
                .error(format!("`{name}` is not a name"))
                .note("write the name of a variable without braces, or of a function that works the value out")
                .note("to compare a variable, write a table such as `(health: (below: 3))`")),
            Err(cause) => Err(named.span.error(cause)),
        }
    }

    /// The script functions that the value calls.
    pub fn functions(&self) -> Vec<&Named> {
        match self {
            HudValue::Number(_) | HudValue::Placeholder(_) => Vec::new(),
            HudValue::Function(function) => vec![function],
            HudValue::Conditions(conditions) => {
                conditions.iter().flat_map(Condition::variables).flat_map(HudValue::functions).collect()
            }
        }
    }
}
