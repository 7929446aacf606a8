//! The variables that a ruleset declares, for the game or for a kind.

use index_vec::IndexVec;

use crate::limits;
use crate::source::{Data, Diagnostic, Fields, Named, Node, identifier, place_among};
use crate::world::{Value, VariableId};

pub type Variables = IndexVec<VariableId, Variable>;

#[derive(Debug)]
pub struct Variable {
    pub name: Named,
    pub first: Value,
}

pub(super) fn read_variable(_: &Fields, name: &str, node: &Node) -> Result<Variable, Diagnostic> {
    let first = match &node.data {
        Data::Table(entries) if entries.is_empty() => Value::Nothing,
        Data::Bool(value) => Value::Bool(*value),
        Data::Text(text) if text.len() <= limits::TEXT_VALUE_BYTES => Value::Text(text.into()),
        Data::Int(number) => Value::Int(*number),
        Data::Float(_) => Value::Int(node.whole(i64::MIN..=i64::MAX)?),
        _ => return Err(node.expected("a whole number, true, false, short text or ()")),
    };
    Ok(Variable { name: Named { name: identifier(name, node)?, span: node.key_span(name) }, first })
}

pub(super) fn variable_among(name: &str, variables: &Variables) -> Result<VariableId, String> {
    place_among("variable", name, variables.iter().map(|variable| variable.name.name.as_str())).map(VariableId::new)
}
