//! Reads the variables that a ruleset declares: for the game, for a kind of entity, or for every cell.

use std::collections::BTreeMap;

use index_vec::IndexVec;

use crate::source::{Diagnostic, Fields, Named, Node, NodeData, identifier, index_of_name};
use crate::world::{Cell, CellVariableId, Value, ValueBudget, VariableId};

pub type Variables = IndexVec<VariableId, VariableDeclaration>;
pub type CellVariables = IndexVec<CellVariableId, CellVariable>;

#[derive(Debug)]
pub struct VariableDeclaration {
    pub name: Named,
    pub initial: Value,
}

pub fn read_variable(_: &Fields, name: &str, node: &Node) -> Result<VariableDeclaration, Diagnostic> {
    Ok(VariableDeclaration { initial: read_value(node)?, name: declared_name(name, node)? })
}

fn declared_name(name: &str, node: &Node) -> Result<Named, Diagnostic> {
    Ok(Named { name: identifier(name, node)?, span: node.key_span(name) })
}

/// Reads a variable's value from RON. The brackets matter: `(3, 4)` is a cell but `[3, 4]` a list, and `()` is nothing
/// but `{}` an empty table.
pub fn read_value(node: &Node) -> Result<Value, Diagnostic> {
    read_value_within(node, &mut ValueBudget::default())
}

fn read_value_within(node: &Node, budget: &mut ValueBudget) -> Result<Value, Diagnostic> {
    let located = |cause: String| node.span.error(cause);
    // The value may be wrapped in `Some(..)`, so its own closing bracket need not be the last character.
    let trimmed = node.span.text().trim_end_matches(|last: char| "),".contains(last) || last.is_whitespace());
    let is_in_round_brackets = !trimmed.ends_with([']', '}']);
    match &node.data {
        NodeData::Bool(value) => Ok(Value::Bool(*value)),
        NodeData::Text(text) => ValueBudget::check_text(text).map(Value::Text).map_err(located),
        NodeData::Int(_) | NodeData::Float(_) => node.integer(i64::MIN..=i64::MAX).map(Value::Int),
        NodeData::None => Ok(Value::Nothing),
        NodeData::Table(entries) if entries.is_empty() && is_in_round_brackets => Ok(Value::Nothing),
        NodeData::List(_) if is_in_round_brackets => read_cell(node).map(Value::Cell),
        NodeData::List(nodes) => {
            budget.enter(nodes.len()).map_err(located)?;
            let items = nodes.iter().map(|item| read_value_within(item, budget)).collect::<Result<_, _>>()?;
            budget.leave();
            Ok(Value::list(items))
        }
        NodeData::Table(entries) => {
            budget.enter(entries.len()).map_err(located)?;
            let mut items = BTreeMap::new();
            for (key, entry) in entries.iter().filter(|(_, entry)| !entry.is_none()) {
                items.insert(ValueBudget::check_text(key).map_err(located)?, read_value_within(entry, budget)?);
            }
            budget.leave();
            Ok(Value::table(items))
        }
    }
}

fn read_cell(node: &Node) -> Result<Cell, Diagnostic> {
    let not_a_cell = || node.span.error("expected a cell such as (3, 5), or a list in square brackets");
    let [x, y] = node.items() else { return Err(not_a_cell()) };
    let coordinate = |node: &Node| node.integer(i64::MIN..=i64::MAX).map_err(|_| not_a_cell());
    Cell::checked(coordinate(x)?, coordinate(y)?).ok_or_else(not_a_cell)
}

pub fn find_variable(name: &str, variables: &Variables) -> Result<VariableId, String> {
    index_of_name("variable", name, variables.iter().map(|variable| variable.name.name.as_str())).map(VariableId::new)
}

/// A variable with an `i32` in every cell. Its initial value decides whether it holds whole numbers or booleans.
#[derive(Debug)]
pub struct CellVariable {
    pub name: Named,
    pub initial: i32,
    pub is_bool: bool,
}

impl CellVariable {
    pub fn read(_: &Fields, name: &str, node: &Node) -> Result<CellVariable, Diagnostic> {
        let name = declared_name(name, node)?;
        match node.data {
            NodeData::Bool(flag) => Ok(CellVariable { name, initial: flag.into(), is_bool: true }),
            NodeData::Int(_) | NodeData::Float(_) => {
                let initial = node.integer(i32::MIN.into()..=i32::MAX.into())? as i32;
                Ok(CellVariable { name, initial, is_bool: false })
            }
            _ => Err(node.expected("a whole number, true or false, which is all that a cell variable can hold")),
        }
    }

    /// Converts a stored number to the value that scripts see.
    pub fn decode(&self, number: i32) -> Value {
        if self.is_bool { Value::Bool(number != 0) } else { Value::Int(number.into()) }
    }

    /// Converts a script's value to the number that is stored.
    pub fn encode(&self, value: &Value) -> Result<i32, String> {
        let number = match (value, self.is_bool) {
            (Value::Bool(flag), true) => Some(i32::from(*flag)),
            (Value::Int(number), false) => i32::try_from(*number).ok(),
            _ => None,
        };
        number.ok_or_else(|| self.type_error())
    }

    /// The message for a value that this variable cannot hold.
    pub fn type_error(&self) -> String {
        let name = &self.name.name;
        if self.is_bool {
            format!("the cell variable `{name}` holds only true or false")
        } else {
            format!("the cell variable `{name}` holds only whole numbers from {} to {}", i32::MIN, i32::MAX)
        }
    }
}

pub fn find_cell_variable(name: &str, variables: &CellVariables) -> Result<CellVariableId, String> {
    let names = variables.iter().map(|variable| variable.name.name.as_str());
    index_of_name("cell variable", name, names).map(CellVariableId::new)
}
